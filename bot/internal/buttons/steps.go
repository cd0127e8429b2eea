package buttons

import (
	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/payload"
	"puzzlebot/bot/internal/words"
)

// The controls of a walk, numbered as in their payloads.
const (
	stepFirst = iota
	stepBack
	stepNext
	stepLast
)

// Steps opens a walk.
func Steps(l *words.Language, w game.Walk) chat.Button {
	return button(l.Say("Steps"), writeWalk(OpenSteps, w))
}

// StepControls move through a walk.
func StepControls(l *words.Language, w game.Walk) [][]chat.Button {
	return Row(
		button(l.Say("First"), writeWalk(Step, w, stepFirst)), button(l.Say("Back"), writeWalk(Step, w, stepBack)),
		button(l.Say("Next"), writeWalk(Step, w, stepNext)), button(l.Say("Last"), writeWalk(Step, w, stepLast)),
	)
}

func readTarget(fields *payload.Reader, w game.Walk) int {
	last := len(w.Tiles)
	targets := [...]int{stepFirst: 0, stepBack: max(w.Position-1, 0), stepNext: min(w.Position+1, last), stepLast: last}
	return targets[fields.NumberUpTo(stepLast)]
}

// writeWalk ends with a 1 for an unproved solution, and with nothing for a shortest one.
func writeWalk(action payload.Action, w game.Walk, control ...int) payload.Writer {
	if w.Unproved {
		control = append(control, 1)
	}
	return payload.For(action).Puzzle(w.Puzzle).Path(w.Puzzle.Board, w.Tiles).Number(w.Position).Numbers(control...)
}

func readUnproved(fields *payload.Reader) bool {
	return fields.More() && fields.Require(fields.Number() == 1)
}

func readWalk(fields *payload.Reader) (w game.Walk) {
	w.Puzzle = fields.Puzzle()
	w.Tiles = fields.Path(w.Puzzle.Board)
	w.Position = fields.NumberUpTo(len(w.Tiles))
	fields.Require(game.Solved(w.At(len(w.Tiles))))
	return w
}
