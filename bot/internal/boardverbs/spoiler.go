package boardverbs

import (
	"context"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/question"
)

// AsSpoiler hides all that Path or MultiTile says of a solution, down to its length.
func AsSpoiler(run question.Func) question.Func {
	return func(ctx context.Context, q *question.Question) (chat.Reply, error) {
		reply, err := run(ctx, q)
		puzzle := q.Subject.Puzzle()
		if !puzzle.Solvable() || puzzle.Solved() {
			return reply, err
		}
		return reply.Amend(func(r *chat.Reply) {
			if r.Outcome != chat.Busy && !r.Silent() {
				hide(q, r)
			}
		}), err
	}
}

func hide(q *question.Question, r *chat.Reply) {
	secret := chat.Lines(r.Headline, r.Text)
	r.Headline = q.Say("The solution is hidden")
	r.Text = q.Say("Press Show to see it privately.")
	// The other buttons carry the moves. Those of a search under way only cancel it.
	if r.Later == nil {
		r.Buttons = nil
	}
	buttons.Add(r, revealButton(q, q.Say("Show")))
	if r.File == nil && r.Fits(secret) {
		r.Spoiler = secret
	} else {
		r.Text = q.Say("It is too long to hide here. Press Show to see it privately.")
	}
	r.File = nil
}

// revealButton answers the same question, for whoever presses it alone. It carries no moves.
func revealButton(q *question.Question, label string) chat.Button {
	if q.Action == buttons.MultiTile || q.Action == buttons.RevealMultiTile {
		return buttons.OnPuzzle(label, buttons.RevealMultiTile, q.Subject.Puzzle())
	}
	return buttons.OnPuzzle(label, buttons.Reveal, q.Subject.Puzzle(), int(q.Convention), int(viewOf(q)))
}
