package resolve

import (
	"context"
	"errors"
	"fmt"

	"puzzlebot/bot/internal/question"
	"puzzlebot/solver/notation"
	"puzzlebot/solver/phrase"
)

var errSeveralBoards = phrase.Errorf("that message has several boards, so send the one that you mean")

// findWithMoves is find for a verb that takes moves too.
func (r *Resolver) findWithMoves(ctx context.Context, q *question.Question, m Message) question.Subject {
	s := withMoves(q, r.find(ctx, q, m, true), m)
	if m.err == nil || !q.IsSentence() || m.HasOtherFiles() {
		return s
	}
	// What the reader took for a faulty board may be tiles to slide on an earlier one.
	earlier := withMoves(q, r.outsideText(ctx, q, m), m)
	if earlier.Attempt != nil && len(earlier.Attempt.Tiles) > earlier.Attempt.Written/2 {
		return earlier
	}
	return s
}

// withMoves replays the moves that the reader did not find with the board.
func withMoves(q *question.Question, s question.Subject, m Message) question.Subject {
	read := s
	hasMovesAlone := !m.HasBoard() && (!q.IsSentence() || q.Command == "check")
	if hasMovesAlone || len(s.Readings) > 1 {
		read = withAttempt(s, m.contents)
	}
	switch {
	case read.Attempt != nil, !q.IsSentence():
		return read
	case q.Moves != "":
		return replay(s, q.Moves)
	default:
		return withClaim(q, s)
	}
}

func withClaim(q *question.Question, s question.Subject) question.Subject {
	if q.Claim == nil {
		return s
	}
	return replay(s, fmt.Sprintf("%d moves", *q.Claim))
}

func withStep(q *question.Question, s question.Subject) question.Subject {
	step, ok := q.Step()
	if s.Err == nil && (!ok || step < 0) {
		return unclear(phrase.Errorf("I can't tell after how many moves you want to see the board"))
	}
	s.Step = step
	return s
}

// replay is withAttempt for moves that were picked out of a sentence.
func replay(s question.Subject, moves string) question.Subject {
	return withAttempt(s, notation.Moves(moves))
}

func withAttempt(s question.Subject, moves notation.Contents) question.Subject {
	switch {
	case s.Err != nil || s.Unsure:
		return s
	case len(s.Readings) > 1:
		return failed(errSeveralBoards)
	}
	attempt, err := moves.MovesOn(s.Puzzle())
	switch {
	case err == nil:
		s.Attempt = &attempt
		s = withNotes(s, attempt.Notes...)
	case !errors.Is(err, notation.ErrNoMoves):
		s.Err = err
	}
	return s
}

// HasSeveralBoards reports whether the text has more than one puzzle, and not just more than one reading.
func (m Message) HasSeveralBoards() bool {
	return len(m.contents.Readings) > 1 && m.contents.Meanings == nil
}
