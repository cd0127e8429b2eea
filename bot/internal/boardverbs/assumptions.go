package boardverbs

import (
	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/question"
	"puzzlebot/solver"
)

// WithAssumptions adds to a reply what was assumed in reading its one puzzle.
func WithAssumptions(q *question.Question, reply chat.Reply) chat.Reply {
	if len(q.Subject.Readings) == 0 {
		return reply
	}
	if doubt := q.Subject.PairNote; doubt != nil && reply.Outcome != chat.Refused {
		reply = doubtPair(q, reply, q.Tell(*doubt))
	}
	return reply.Note(q.TellAll(q.Subject.Readings[0].Notes)...)
}

// doubtPair puts first the doubt about two boards that were read as a start and its goal.
func doubtPair(q *question.Question, reply chat.Reply, doubt string) chat.Reply {
	pair := q.Subject.Puzzle()
	goal := q.Goal.OrStandard(pair.Board.Size())
	return reply.Amend(func(r *chat.Reply) {
		r.Headline = q.Say("%s, if the second board is the goal", r.Headline)
		r.Text = chat.Lines(doubt, r.Text)
		buttons.Add(r,
			buttons.OnPuzzle(q.Say("Solve the first"), buttons.Solve, solver.Puzzle{Board: pair.Board, Goal: goal}),
			buttons.OnPuzzle(q.Say("Solve the second"), buttons.Solve, solver.Puzzle{Board: pair.Goal, Goal: goal}))
	})
}
