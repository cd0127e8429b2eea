// Package resolve finds what a question is about: the board on its button, in
// its text, files or image, in an earlier message, or one that is dealt for it.
package resolve

import (
	"cmp"
	"context"
	"errors"
	"unicode"

	"puzzlebot/bot/internal/question"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
	"puzzlebot/solver/phrase"
)

var errSeveralBoards = phrase.Errorf("that message has several boards, so send the one that you mean")

// Resolve returns the subject of a question whose own message is m. Its Err is
// ErrBusy, ErrParentHidden, ErrNotDealt, a *FileError, a *LeftoverError, an
// *OrderError, or the reader's.
func (r *Resolver) Resolve(ctx context.Context, q *question.Question, m Message, need Need) question.Subject {
	if q.Payload != "" {
		return onButton(q, need)
	}
	s := r.inMessage(ctx, q, m, need)
	s.TriedBoard = need != Nothing && (m.HasBoard() || m.err != nil || m.HasOtherFiles())
	s.Private = s.Private || q.FromPrivate // the form of a private message's Edit button
	return s
}

func (r *Resolver) inMessage(ctx context.Context, q *question.Question, m Message, need Need) question.Subject {
	switch need {
	case Board:
		return withoutMoves(r.find(ctx, q, m, !triesABoard(q, m)))
	case BoardAndAnyMoves:
		return r.find(ctx, q, m, !triesABoard(q, m))
	case BoardAndMoves:
		return withMoves(r.find(ctx, q, m, true), m)
	case OwnBoard:
		return r.find(ctx, q, m, onlyPoints(q) && !triesABoard(q, m))
	case NewBoard:
		return r.newBoard(ctx, q, m)
	case BoardOrNew:
		return withoutMoves(r.boardOrNew(ctx, q, m))
	default:
		return question.Subject{}
	}
}

func onButton(q *question.Question, need Need) (s question.Subject) {
	if need != Nothing {
		s = exactly(cmp.Or(q.Press.Puzzle, q.Press.Walk.Puzzle))
	}
	// A press on someone else's game makes a copy of it for the presser.
	inGame := q.Press.Game.Puzzle != solver.Puzzle{}
	s.Private = q.FromPrivate || inGame && q.Press.Game.Player != q.AskerTag()
	return s
}

// onlyPoints reports whether a message says no more than "this one", or is a bare reply.
func onlyPoints(q *question.Question) bool {
	if q.Rest != "" || q.Thanks || q.Incidental {
		return false
	}
	return q.Refers || q.Parent != nil && !q.Greets
}

// triesABoard reports whether the text has a file's in it, or more digits than "why 12 moves?" would.
func triesABoard(q *question.Question, m Message) bool {
	const maxDigitsInProse = 2
	return m.files.Text != "" || countDigits(q.Rest) > maxDigitsInProse
}

func countDigits(text string) (digits int) {
	for _, r := range text {
		if unicode.IsDigit(r) {
			digits++
		}
	}
	return digits
}

// withMoves replays the moves in m, if they came apart from their board.
func withMoves(s question.Subject, m Message) question.Subject {
	switch {
	case s.Err != nil || s.Unsure:
		return s
	case len(s.Readings) > 1:
		return failed(errSeveralBoards)
	case m.HasBoard():
		return s
	}
	attempt, err := m.contents.MovesOn(s.Puzzle())
	switch {
	case err == nil:
		s.Attempt = &attempt
		s = withNotes(s, attempt.Notes...)
	case !errors.Is(err, notation.ErrNoMoves):
		s.Err = err
	}
	return s
}
