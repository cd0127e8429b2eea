package boardverbs

import (
	"context"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/question"
	"puzzlebot/solver"
)

// Daily is what the verbs that show moves need of the daily puzzle.
type Daily interface {
	// Spoils reports whether the solution of puzzle would give today's away.
	Spoils(ctx context.Context, puzzle solver.Puzzle) bool
	// Help is told of each puzzle whose moves are about to be shown. It returns
	// a note for the reply, or "".
	Help(ctx context.Context, q *question.Question, puzzle solver.Puzzle) string
}

// reveal gives a reply that shows moves. If they are those of today's puzzle,
// it is private, or behind the button where it cannot be.
func (v *Verbs) reveal(ctx context.Context, q *question.Question, puzzle solver.Puzzle,
	button chat.Button, show func() (chat.Reply, error),
) (chat.Reply, error) {
	spoils := v.daily.Spoils(ctx, puzzle)
	if spoils && q.Exposed {
		return offer(q, puzzle, q.Say("That would give today's puzzle away, so press to see it privately"), button), nil
	}
	reply, err := show()
	if spoils {
		reply = reply.Note(q.Say("Today's solution stays private until the day is over.")).Privately()
	}
	return reply.Note(v.daily.Help(ctx, q, puzzle)), err
}

// offer stands in for a private reply where everyone would see it.
func offer(q *question.Question, puzzle solver.Puzzle, headline string, button chat.Button) chat.Reply {
	if button == (chat.Button{}) {
		return chat.Refusal(q.Say("Everyone would see the moves here"), q.Say("Ask with /puzzle or in a direct message."))
	}
	return chat.Reply{Headline: headline, Block: q.Draw(puzzle), Buttons: buttons.Row(button)}
}
