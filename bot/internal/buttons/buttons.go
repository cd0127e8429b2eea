package buttons

import (
	"slices"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/payload"
	"puzzlebot/solver"
)

// New makes a button whose fields, if it has any, are numbers.
func New(label string, action payload.Action, numbers ...int) chat.Button {
	return button(label, payload.For(action).Numbers(numbers...))
}

// OnPuzzle makes a button whose fields are a puzzle and any numbers.
func OnPuzzle(label string, action payload.Action, puzzle solver.Puzzle, numbers ...int) chat.Button {
	return button(label, payload.For(action).Puzzle(puzzle).Numbers(numbers...))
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
		if b.Payload != "" && !repeat && r.Image == nil {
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
