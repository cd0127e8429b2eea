// Package resolve finds what a question is about: the board on its button, in
// its text, files or image, in an earlier message, or one that is dealt for it.
package resolve

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"time"
	"unicode"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/memory"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/schedule"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
	"puzzlebot/solver/phrase"
)

// A Need is the kind of subject that a verb takes.
type Need int

// A board that a message lacks is looked for in earlier ones, except as noted.
const (
	Nothing Need = iota
	Board
	BoardAndMoves
	OwnBoard   // an earlier one only if the message points at it
	NewBoard   // one that is dealt
	BoardOrNew // dealt, unless the message has one or points at one
)

var errSeveralBoards = phrase.Errorf("that message has several boards, so send the one that you mean")

// A Resolver is safe for concurrent use.
type Resolver struct {
	Memory    *memory.Memory
	Solver    *solver.Solver
	Scheduler *schedule.Scheduler

	// DealTimeout bounds the search for a board at an exact distance.
	DealTimeout time.Duration
	Log         *slog.Logger
}

// Resolve returns the subject of a question whose own message is m. Its Err is
// ErrBusy, ErrParentHidden, ErrNotDealt, a *FileError, an *OrderError, or the reader's.
func (r *Resolver) Resolve(ctx context.Context, q *question.Question, m Message, need Need) question.Subject {
	if q.Payload != "" {
		return onButton(q, need)
	}
	s := r.inMessage(ctx, q, m, need)
	s.Private = s.Private || q.FromPrivate // the form of a private message's Edit button
	return s
}

func (r *Resolver) inMessage(ctx context.Context, q *question.Question, m Message, need Need) question.Subject {
	switch need {
	case Board:
		return r.find(ctx, q, m, !triesABoard(q, m))
	case BoardAndMoves:
		return withMoves(r.find(ctx, q, m, true), m)
	case OwnBoard:
		return r.find(ctx, q, m, onlyPoints(q) && !triesABoard(q, m))
	case NewBoard:
		return r.newBoard(ctx, q, m)
	case BoardOrNew:
		return r.boardOrNew(ctx, q, m)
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

// exactly is the subject for a puzzle whose goal is settled.
func exactly(puzzle solver.Puzzle, source ...string) question.Subject {
	return question.Subject{Readings: []notation.Reading{{Puzzle: puzzle, GoalGiven: true}}, Source: source}
}

func failed(err error) question.Subject { return question.Subject{Err: err} }

// find looks in the text, then in the image, and then, for a follow-up or a goal
// alone, in earlier messages.
func (r *Resolver) find(ctx context.Context, q *question.Question, m Message, followUp bool) question.Subject {
	switch {
	case m.HasBoard():
		s := m.subject()
		s.Source = m.files.passedOver(q)
		return s
	case m.hasGoalAlone():
		s := r.outsideText(ctx, q, m)
		if errors.Is(s.Err, notation.ErrNoBoard) {
			return m.subject() // with no board to apply it to, "steps to 413705826" has a board and no goal
		}
		return withGoal(s, m.contents.Goal)
	case m.err != nil && m.HasOtherFiles():
		s := r.inImage(ctx, q, m.files)
		s.Source = append(s.Source, q.Say("I could not use your text. %s", q.Sentence(m.err)))
		return s
	case m.err != nil:
		return failed(m.err)
	case followUp && strings.HasPrefix(q.Rest, "to "):
		_, err := notation.ReadGoal(q.Rest) // to say what is wrong with it
		return failed(cmp.Or(err, notation.ErrNoBoard))
	case followUp || m.HasOtherFiles():
		return r.outsideText(ctx, q, m)
	default:
		return failed(notation.ErrNoBoard)
	}
}

func (r *Resolver) outsideText(ctx context.Context, q *question.Question, m Message) question.Subject {
	switch {
	case m.HasOtherFiles():
		return r.inImage(ctx, q, m.files)
	case q.Quoted:
		return r.inExtra(ctx, q, q.Extra)
	default:
		return r.inEarlierMessage(ctx, q)
	}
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

// withGoal gives boards a goal that came apart from them.
func withGoal(s question.Subject, goal notation.Goal) question.Subject {
	s.Attempt = nil
	s.Readings = slices.Clone(s.Readings)
	for i := range s.Readings {
		reading := &s.Readings[i]
		board, err := goal.For(reading.Puzzle.Board.Size())
		if err != nil {
			return failed(err)
		}
		reading.Puzzle.Goal = board
		reading.GoalGiven = true
	}
	return s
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
		s.Readings = []notation.Reading{attempt.Reading}
	case !errors.Is(err, notation.ErrNoMoves):
		s.Err = err
	}
	return s
}

// Remember keeps the puzzle to which the asker's follow-ups will apply. After a
// board that could not be used they have none, and do not fall back on an older one.
func (r *Resolver) Remember(q *question.Question, reply chat.Reply) {
	s := q.Subject
	seenByOthers := q.Exposed || !reply.Private
	switch {
	case reply.About != nil:
		r.Memory.Keep(q.Request, *reply.About, seenByOthers)
	case len(s.Readings) > 0 || triedABoard(s.Err):
		r.Memory.Keep(q.Request, s.Puzzle(), seenByOthers)
	}
}

func triedABoard(err error) bool {
	_, badOrder := errors.AsType[*OrderError](err)
	return err != nil && !badOrder && !errors.Is(err, ErrNotDealt) && !errors.Is(err, notation.ErrNoBoard)
}
