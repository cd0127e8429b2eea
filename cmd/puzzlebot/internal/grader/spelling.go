package grader

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// A spelling is a way of printing a path among other output.
type spelling string

const (
	blankDirections spelling = "the directions that the blank goes"
	tileDirections  spelling = "the directions that the tiles go"
	boardsShown     spelling = "the boards after each move"
)

// caption is a line's words up to a colon, or else all of a line that has words.
var caption = regexp.MustCompile(`(?m)^.*\pL\pL.*: ?|^.*\pL\pL.*$`)

func (s spelling) pathIn(output string, board, goal solver.Board) path {
	switch s {
	case boardsShown:
		return pathThrough(boardsIn(output, goal), board)
	case tileDirections:
		return directionsIn(output).opposite()
	default:
		return directionsIn(output)
	}
}

// directionsIn gathers letters, words and arrows.
func directionsIn(output string) path {
	names := map[string]string{
		"up": "u", "down": "d", "left": "l", "right": "r", "↑": "u", "↓": "d", "←": "l", "→": "r",
	}
	var letters strings.Builder
	for _, word := range token.FindAllString(strings.ToLower(output), -1) {
		if word = cmp.Or(names[word], word); strings.Trim(word, pathLetters) == "" {
			letters.WriteString(word)
		}
	}
	return path(letters.String())
}

// boardsIn leaves out the words, since a prompt may give a board as an example.
func boardsIn(output string, goal solver.Board) (boards []solver.Board) {
	hints := notation.Hints{Goal: notation.GoalOf(solver.Puzzle{Board: goal, Goal: goal})}
	contents, _ := notation.Read(caption.ReplaceAllString(output, "\n"), hints)
	if len(contents.Trace) > 0 {
		return contents.Trace
	}
	for _, reading := range contents.Readings {
		boards = append(boards, reading.Puzzle.Board)
		if reading.GoalGiven {
			boards = append(boards, reading.Puzzle.Goal)
		}
	}
	return boards
}

// pathThrough follows boards from the start, for as long as each is a move from the last.
func pathThrough(boards []solver.Board, start solver.Board) path {
	var tiles []solver.Tile
	boards = slices.Compact(slices.Insert(boards, 0, start))
	for i := 1; i < len(boards); i++ {
		tile, ok := moveBetween(boards[i-1], boards[i])
		if !ok {
			break
		}
		tiles = append(tiles, tile)
	}
	return pathOf(start, tiles)
}

func moveBetween(before, after solver.Board) (solver.Tile, bool) {
	if before.Size() != after.Size() {
		return solver.Blank, false
	}
	tile := after.At(before.Find(solver.Blank))
	next, moved := before.Slide(tile)
	return tile, moved && next == after
}
