package grader

import (
	"fmt"
	"slices"
	"strings"

	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// A path is the way that the blank goes, in the letters u, d, l and r.
type path string

// pathLetters is in the order of solver.Direction.
const pathLetters = "udlr"

func pathOf(board solver.Board, tiles []solver.Tile) path {
	letters := make([]byte, len(tiles))
	for i, tile := range tiles {
		direction, _ := board.Direction(tile)
		letters[i] = pathLetters[direction.Opposite()]
		board, _ = board.Slide(tile)
	}
	return path(letters)
}

// replay makes as many moves as are legal.
func (p path) replay(board solver.Board) (end solver.Board, made int) {
	for made = range len(p) {
		direction := solver.Direction(strings.IndexByte(pathLetters, p[made]))
		tile, ok := board.Mover(direction.Opposite())
		if !ok {
			return board, made
		}
		board, _ = board.Slide(tile)
	}
	return board, len(p)
}

func (p path) leads(from, to solver.Board) bool {
	end, made := p.replay(from)
	return made == len(p) && end == to
}

// flaw says why a path does not solve a board, if it does not.
func (p path) flaw(board, goal solver.Board) string {
	end, made := p.replay(board)
	switch {
	case made < len(p):
		return fmt.Sprintf("move %d takes the blank off the board", made+1)
	case end != goal:
		return fmt.Sprintf("it ends at %s, not at the goal", end)
	default:
		return ""
	}
}

func (p path) reversed() path {
	letters := []byte(p)
	slices.Reverse(letters)
	return path(letters)
}

// respelt puts four other letters for u, d, l and r.
func (p path) respelt(letters string) path {
	return path(strings.Map(func(r rune) rune { return rune(letters[strings.IndexRune(pathLetters, r)]) }, string(p)))
}

func (p path) opposite() path { return p.respelt("durl") }

// A slip is a mistake in printing a path.
type slip struct {
	// explains reports whether the path would solve the board but for the slip.
	explains func(p path, board, goal solver.Board) bool
	advice   string
}

func slips() []slip {
	mendedBy := func(mends ...func(path) path) func(path, solver.Board, solver.Board) bool {
		return func(p path, board, goal solver.Board) bool {
			return slices.ContainsFunc(mends, func(mend func(path) path) bool { return mend(p).leads(board, goal) })
		}
	}
	respelling := func(letters string) func(path) path { return func(p path) path { return p.respelt(letters) } }
	otherAxes := []func(path) path{respelling("lrud"), respelling("rldu"), respelling("lrdu"), respelling("rlud")}
	var endings, beginnings []func(path) path
	for _, letter := range pathLetters {
		endings = append(endings, func(p path) path { return p + path(letter) })
		beginnings = append(beginnings, func(p path) path { return path(letter) + p })
	}
	return []slip{
		{mendedBy(path.reversed), "The path is printed backwards. Following the parents from the goal gives the last move first, so reverse it."},
		{mendedBy(path.opposite), "Each letter is the opposite of the right one. A letter names the way that the blank goes, not the tile."},
		{mendedBy(func(p path) path { return p.reversed().opposite() }), "The path leads from the goal to the board. Reverse it, and turn each letter into its opposite."},
		{mendedBy(respelling("dulr")), "Up and down are exchanged. Up takes the blank to the row before."},
		{mendedBy(respelling("udrl")), "Left and right are exchanged. Left takes the blank to the column before."},
		{mendedBy(otherAxes...), "The letters are for the wrong axis. Up and down change the blank's row, and left and right its column."},
		{mendedBy(endings...), "The last move is missing. Check where the loop that collects the path begins and ends."},
		{mendedBy(beginnings...), "The first move is missing. Check where the loop that collects the path begins and ends."},
		{endsAtAnotherGoal, "The paths are legal, but lead to another goal. Check the goal that the program compares with."},
	}
}

func endsAtAnotherGoal(p path, board, _ solver.Board) bool {
	end, made := p.replay(board)
	return made == len(p) && notation.GoalName(end) != ""
}
