// Package resolve finds what a question is about: the board on its button, in
// its text, files or image, in an earlier message, or one that is dealt for it.
package resolve

import (
	"cmp"
	"context"

	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/question"
	"puzzlebot/solver"
)

// Resolve returns the subject of a question whose own message is m. Its Err is
// ErrBusy, ErrParentHidden, ErrNotDealt, ErrOnlyGoal, a *FileError, a
// *RequestError, an *OrderError, or the reader's.
func (r *Resolver) Resolve(ctx context.Context, q *question.Question, m Message, need Need, change Change,
) (s question.Subject) {
	takesNumbers := change != NoChange || need == BoardAndMoves || need == BoardAndClaim || need == BoardAndStep
	m.numbersUsed = q.IsSentence() && takesNumbers
	order, isOrder := r.inTypedOrder(q, m)
	switch {
	case q.Action == buttons.NextGuess, q.Action == buttons.TypeOrder:
		s = r.onImage(q)
	case q.Payload != "":
		s = r.onButton(ctx, q, need)
	case isOrder:
		s = order
	case change != NoChange:
		s = r.changed(ctx, q, m, change)
	default:
		s = r.inMessage(ctx, q, m, need)
		s.TriedBoard = need != Nothing && (m.HasBoardOrFile() || m.err != nil && s.Err != nil)
		s.Faulty = m.faultyCells(q)
		s.NamedGoal = m.namedGoal(q, s)
	}
	s = r.withImage(q, m, s)
	s.Private = s.Private || q.FromPrivate // a press under a private message, or the form that one opened
	s.Private = s.Private || q.GoalSecret && s.NamedGoal == nil
	return s
}

func (r *Resolver) inMessage(ctx context.Context, q *question.Question, m Message, need Need) question.Subject {
	switch need {
	case Board:
		return withoutMoves(r.find(ctx, q, m, !triesABoard(q, m)))
	case BoardAndAnyMoves:
		return r.find(ctx, q, m, !triesABoard(q, m))
	case BoardAndMoves:
		return r.findWithMoves(ctx, q, m)
	case BoardAndClaim:
		return withClaim(q, r.find(ctx, q, m, true))
	case BoardAndStep:
		return withStep(q, withoutMoves(r.find(ctx, q, m, true)))
	case OwnBoard:
		return r.find(ctx, q, m, onlyPoints(q))
	case AnyBoard:
		return m.anyBoard()
	case MoveList:
		return m.moveList(q)
	case NewBoard:
		return r.newBoard(ctx, q, m)
	case BoardOrNew:
		return withoutMoves(r.boardOrNew(ctx, q, m))
	default:
		return question.Subject{}
	}
}

func (r *Resolver) onButton(ctx context.Context, q *question.Question, need Need) (s question.Subject) {
	puzzle := cmp.Or(q.Press.Puzzle, q.Press.Walk.Puzzle)
	switch {
	case need == NewBoard, need == BoardOrNew && puzzle == solver.Puzzle{}:
		s = r.newBoard(ctx, q, Message{})
	case need != Nothing:
		s = exactly(puzzle)
	}
	// A press on someone else's game makes a copy of it for the presser.
	inGame := q.Press.Game.Puzzle != solver.Puzzle{}
	s.Private = inGame && q.Press.Game.Player != q.AskerTag()
	return s
}

// onlyPoints reports whether a message says no more than "this one", or is a bare reply.
func onlyPoints(q *question.Question) bool {
	return q.OnlyPoints() && !q.Incidental && (q.Has("this") || q.Parent != nil)
}

// triesABoard reports whether the text has a file's in it, or more digits than "why 12 moves?" would.
func triesABoard(q *question.Question, m Message) bool {
	mostDigits := 2
	if q.IsSentence() {
		mostDigits = 4
	}
	return m.HasTextFile() || q.Digits() > mostDigits
}
