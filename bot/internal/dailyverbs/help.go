package dailyverbs

import (
	"context"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/daily"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/store"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// Assess says what it would mean to show the asker the moves of a puzzle.
func (v *Verbs) Assess(ctx context.Context, q *question.Question, puzzle solver.Puzzle) daily.Help {
	return v.Games.Assess(ctx, player(q), puzzle)
}

// Reached returns the open 4x4 board through which some moves to be graded pass, or the zero Puzzle.
// Moves on a 3x3 pass through an open board too often by chance.
func (v *Verbs) Reached(ctx context.Context, attempt *notation.Attempt) solver.Puzzle {
	if attempt == nil || attempt.Puzzle.Board.Size().Tabled() {
		return solver.Puzzle{}
	}
	played := game.Game{Puzzle: attempt.Puzzle, Anchor: attempt.Puzzle.Board, Recent: attempt.Tiles}
	return v.Games.Rehearsed(ctx, played)
}

// Withholds reports whether a count of a puzzle must come with none of its moves, even in a button.
func (v *Verbs) Withholds(ctx context.Context, q *question.Question, puzzle solver.Puzzle) bool {
	// The count of a board that has a table never carries any.
	return !puzzle.Board.Size().Tabled() && v.Assess(ctx, q, puzzle).Private()
}

// AsHelp runs a verb once the help that it gives is on record, and otherwise refuses.
func (v *Verbs) AsHelp(ctx context.Context, q *question.Question, run question.Func) (chat.Reply, error) {
	storing, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	marked, err := v.Games.Accept(storing, q.Subject.Help)
	if err != nil {
		return chat.Reply{
			Headline: q.Say("I can't help with that position just now"),
			Text:     q.Say("It would count towards the daily puzzle, and I can't reach my records. Please try again soon."),
			Outcome:  chat.Unavailable,
		}, nil
	}
	reply, err := run(ctx, q)
	switch {
	case marked == store.Round{}, reply.Silent():
		return reply, err
	case marked.Kind == store.FewestMoves:
		return reply.Note(q.Say("That is from the fewest-moves round for %s, so your result counts as assisted.", date(marked.Day))), err
	case marked.Day == v.today(q):
		return reply.Note(q.Say("That is from today's daily puzzle, so your attempt counts as assisted.")), err
	default:
		return reply.Note(q.Say("That is from the daily puzzle for %s, which is open in another time zone, so your attempt counts as assisted.", date(marked.Day))), err
	}
}

// WhyPrivate explains why the moves of a question's subject are not for everyone, or is "".
func WhyPrivate(q *question.Question) string {
	switch {
	case q.Subject.Help.Spoils:
		return q.Say("Today's solution stays private until the day is over.")
	case q.Subject.Help.Unknown && !q.Local:
		return q.Say("I can't rule out today's puzzle just now, so the moves stay private.")
	default:
		return ""
	}
}
