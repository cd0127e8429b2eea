package buttons

import (
	"slices"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/payload"
	"puzzlebot/solver"
)

// New makes a button whose fields, if it has any, are numbers.
func New(label string, action payload.Action, numbers ...int) chat.Button {
	return button(label, payload.For(action).Numbers(numbers...))
}

// OnPuzzle makes a button whose fields are a puzzle and any numbers.
func OnPuzzle(label string, action payload.Action, puzzle solver.Puzzle, numbers ...int) chat.Button {
	return withState(label, action, newState().Puzzle(puzzle), numbers...)
}

// OnSolution makes a Hint, Path, PathAs or TryHarder button that also carries the
// solution above it, so that a press can show none that is longer.
func OnSolution(label string, action payload.Action, puzzle solver.Puzzle, shown solver.ShortSolution,
	numbers ...int,
) chat.Button {
	gap := len(shown.Tiles) - shown.AtLeast
	return withState(label, action, solutionState(puzzle, shown.Tiles), append([]int{gap}, numbers...)...)
}

// solutionState is the same for every button of a solution, so that they share what is stored.
func solutionState(puzzle solver.Puzzle, tiles []solver.Tile) payload.Writer {
	return newState().Puzzle(puzzle).Path(puzzle.Board, tiles)
}

func readSolution(fields *payload.Reader, puzzle solver.Puzzle) []solver.Tile {
	tiles := fields.Path(puzzle.Board)
	fields.Require(game.After(puzzle, tiles...).Solved())
	return tiles
}

func readShown(fields *payload.Reader, puzzle solver.Puzzle) solver.ShortSolution {
	tiles := readSolution(fields, puzzle)
	gap := fields.NumberUpTo(len(tiles))
	return solver.ShortSolution{Tiles: tiles, AtLeast: len(tiles) - gap}
}

func button(label string, state payload.Writer) chat.Button {
	return chat.Button{Label: label, Payload: state.String()}
}

// Both platforms take five rows of five buttons.
const rowLength, maxRows = 5, 5

// Add puts buttons in new rows under a reply, as far as there is room. It leaves
// out the zero Button and any repeat.
func Add(r *chat.Reply, buttons ...chat.Button) {
	taken := slices.Concat(r.Buttons...)
	had := len(taken)
	for _, b := range buttons {
		repeat := slices.ContainsFunc(taken, func(other chat.Button) bool { return other.Payload == b.Payload })
		if b.Payload != "" && !repeat {
			taken = append(taken, b)
		}
	}
	rows := slices.AppendSeq(slices.Clip(r.Buttons), slices.Chunk(taken[had:], rowLength))
	r.Buttons = rows[:min(len(rows), maxRows)]
}

// Row lays buttons out as Add does.
func Row(buttons ...chat.Button) [][]chat.Button {
	var r chat.Reply
	Add(&r, buttons...)
	return r.Buttons
}
