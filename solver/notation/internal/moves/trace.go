package moves

import (
	"slices"

	"puzzlebot/solver"
	"puzzlebot/solver/phrase"
)

// Step returns the tile whose move turns one board into the next, if any does.
func Step(from, to solver.Board) (solver.Tile, bool) {
	tile := to.At(from.Find(solver.Blank))
	moved, ok := from.Slide(tile)
	return tile, ok && moved == to
}

// Follow replays a sequence of boards of the puzzle's size, which may leave out
// the first. A board that is printed twice in a row counts once.
func Follow(boards []solver.Board, puzzle solver.Puzzle) (Replay, error) {
	path := slices.Compact(slices.Concat([]solver.Board{puzzle.Board}, boards))
	if len(path)-1 > Max {
		return Replay{}, errTooMany
	}
	r := follow(path)
	slices.Reverse(path[1:])
	if !r.reaches(puzzle.Goal) && follow(slices.Compact(path)).reaches(puzzle.Goal) {
		r.Findings = append(r.Findings, phrase.New("These boards are in reverse order: from the last to the first, they solve the puzzle."))
	}
	return r, nil
}

func follow(path []solver.Board) Replay {
	r := Replay{Style: Style{Numbered: true}, End: path[0], Written: len(path) - 1, Trace: true}
	for _, next := range path[1:] {
		tile, ok := Step(r.End, next)
		if !ok {
			r.Fault = phrase.New("no single move leads from %s to %s", r.End, next)
			break
		}
		r.Tiles = append(r.Tiles, tile)
		r.End = next
	}
	return r
}

// ReadWithBoards replays a text from which boards were cut out. They may be
// every step, with or without its move, or only a few stops on the way.
func ReadWithBoards(text string, boards []solver.Board, puzzle solver.Puzzle) (Replay, error) {
	written, err := Read(text, puzzle)
	if !slices.ContainsFunc(boards, func(b solver.Board) bool { return b != puzzle.Board }) {
		return written, err
	}
	missed := written.firstMissed(boards, puzzle.Board)
	if missed < 0 && written.reaches(puzzle.Goal) {
		written.Remarks = nil // the boards bear the reading out
		return written, nil
	}
	if written.Written > 0 && !mostlySteps(boards, puzzle.Board) {
		if missed >= 0 && written.Legal() {
			finding := phrase.New("The text shows %s, but the moves never reach that board.", boards[missed])
			written.Findings = append(written.Findings, finding)
		}
		return written, nil
	}
	r, err := Follow(boards, puzzle)
	// Arrows and a few numbers are ornaments. Many numbers are a faulty board.
	hasWords := written.Directed && !written.sample.isArrow()
	hasFaultyBoard := !written.Directed && written.Written >= puzzle.Board.Size().Cells()-1 && !r.Arrives(puzzle)
	if (hasWords || hasFaultyBoard) && r.Legal() && !slices.Equal(written.Tiles, r.Tiles) {
		r.Remarks = append(r.Remarks, phrase.New("I followed the boards, although the rest of the text does not match them."))
	}
	return r, err
}

// firstMissed returns the index of the first board that the moves never reach, or -1.
func (r Replay) firstMissed(boards []solver.Board, start solver.Board) int {
	visited := map[solver.Board]bool{start: true}
	for _, tile := range r.Tiles {
		start, _ = start.Slide(tile)
		visited[start] = true
	}
	return slices.IndexFunc(boards, func(b solver.Board) bool { return !visited[b] })
}

// mostlySteps reports whether most of the boards are a move from the one before.
func mostlySteps(boards []solver.Board, start solver.Board) bool {
	balance := 0
	for _, board := range boards {
		if _, ok := Step(start, board); ok {
			balance++
		} else if board != start {
			balance--
		}
		start = board
	}
	return balance > 0
}
