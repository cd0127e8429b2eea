// Package question holds what a verb knows of one request: the asker, their
// language, the settings, and the puzzle that they mean.
package question

import (
	"cmp"
	"context"
	"hash/crc32"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/intent"
	"puzzlebot/bot/internal/payload"
	"puzzlebot/bot/internal/settings"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// SampleBoard is the example in help and refusals.
const SampleBoard = "1 0 3 / 4 2 5 / 7 8 6"

// A Question is a request on its way to a verb. The router fills it in, and verbs only read it.
type Question struct {
	chat.Request
	*words.Language
	// Settings are those of the community, if there is one.
	Settings settings.Effective
	// Goal is for a board that names none. It is the community's, unless the asker's
	// own is GoalHeld. That is GoalSecret if nobody else has seen it.
	Goal                 notation.Goal
	GoalHeld, GoalSecret bool
	// Intent is set for a typed request, and Press for a button's.
	intent.Intent
	Press buttons.Press
	// TypedLabel says that the button was pressed by typing its label, so there is no message to replace.
	TypedLabel bool
	// WordsLost says that the press confirms an image, and no button can do what was asked with it.
	WordsLost bool
	// Action is that of the button that does what the question's verb does, if there is one.
	Action  payload.Action
	Subject Subject
	// Convention is how the asker wants moves written.
	Convention notation.Convention
}

// A Func answers a question.
type Func func(ctx context.Context, q *Question) (chat.Reply, error)

// Asker identifies a person across platforms.
func (q *Question) Asker() string { return q.Platform + ":" + q.User }

// AskerTag tells people apart in a payload, where an ID would take too much room.
func (q *Question) AskerTag() int { return int(crc32.ChecksumIEEE([]byte(q.Asker())) >> 1) }

// Typed writes a puzzle on one line, as it would be sent to the bot here.
func (q *Question) Typed(puzzle solver.Puzzle) string {
	board := puzzle.Labels.Write(puzzle.Board)
	if !puzzle.Labels.Numbered() {
		return board + " " + q.Tell(words.Command("to "+puzzle.Labels.Write(puzzle.Goal)))
	}
	if q.Goal == (notation.Goal{}) && puzzle.Goal == solver.Standard(puzzle.Goal.Size()) {
		return board
	}
	goal := cmp.Or(notation.GoalName(puzzle.Goal), puzzle.Goal.String())
	return board + " " + q.Tell(words.Command("to "+goal))
}

// GoalFor returns Goal, or none if that is a board of other tiles.
func (q *Question) GoalFor(labels solver.Labels) notation.Goal {
	if !q.Goal.Suits(labels) {
		return notation.Goal{}
	}
	return q.Goal
}

// TooBusy is the reply to a question whose work got no turn.
func (q *Question) TooBusy() chat.Reply {
	return chat.Reply{
		Headline: q.Say("I'm too busy for that just now"),
		Text:     q.Say("Please try again in a moment."),
		Outcome:  chat.Busy,
	}
}
