package resolve

import (
	"cmp"
	"context"
	"errors"

	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/schedule"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
	"puzzlebot/solver/phrase"
)

// ErrNotDealt means that the time ran out before a board was found.
var ErrNotDealt = errors.New("no board was dealt in time")

var errOneGame = phrase.Errorf(`a game has one board, but "scramble x12" deals several`)

// An OrderError is for a request for a board that cannot be dealt.
type OrderError struct {
	error
	Size solver.Size
}

func (e *OrderError) Unwrap() error { return e.error }

// boardOrNew deals for "play", but not for "play this" or a reply to a board.
func (r *Resolver) boardOrNew(ctx context.Context, q *question.Question, m Message) question.Subject {
	order, err := m.order(q)
	followUp := q.Rest == "" && (q.Has("this") || q.Parent != nil)
	hasOwn := m.HasBoardOrFile() || (q.IsSentence() || m.HasTextFile()) && m.BringsBoard()
	if errors.Is(err, game.ErrNoOrder) || hasOwn || followUp {
		s := r.find(ctx, q, m, followUp)
		pointsAtOne := followUp && q.Has("this") && (q.Parent != nil || !q.IsSentence())
		if pointsAtOne || !errors.Is(s.Err, notation.ErrNoBoard) {
			return s
		}
	}
	if order.Boards > 1 {
		err = errOneGame
	}
	if err != nil {
		return failed(&OrderError{error: err})
	}
	return r.deal(ctx, q, order)
}

func (r *Resolver) newBoard(ctx context.Context, q *question.Question, m Message) question.Subject {
	order, err := m.order(q)
	switch {
	case errors.Is(err, game.ErrNoOrder) && m.err != nil:
		return failed(m.err) // "scramble" is the label of a faulty board
	case err != nil:
		return failed(&OrderError{error: err})
	default:
		return r.deal(ctx, q, order)
	}
}

// order reads what kind of board is wanted. A sentence's goal is the reader's to find.
func (m Message) order(q *question.Question) (game.Order, error) {
	if !m.contents.Goal.Labels().Numbered() {
		return game.Order{}, game.ErrLabels
	}
	if q.IsSentence() {
		return game.ReadOrder(q.Rest, cmp.Or(m.contents.Goal, q.Goal))
	}
	return game.ReadOrder(q.Rest, q.Goal)
}

func (r *Resolver) deal(ctx context.Context, q *question.Question, order game.Order) question.Subject {
	distance, err := order.Distance(r.Solver)
	if err != nil {
		return failed(&OrderError{err, order.Goal.Size()})
	}
	ctx, cancel := context.WithTimeout(ctx, r.DealTimeout)
	defer cancel()
	var batch []solver.Puzzle
	// A job that gets no turn deals nothing.
	_ = r.Scheduler.Run(ctx, schedule.Job{User: q.Asker()}, func(ctx context.Context) {
		batch, err = game.DealBatch(ctx, r.Solver, order.Goal, distance, order.Boards)
	})
	if _, stopped := errors.AsType[*solver.UnfinishedError](err); err != nil && !stopped {
		r.Log.Error("cannot deal a board", "cause", err)
	}
	s := question.Subject{Dealt: true, Distance: distance}
	switch {
	case len(batch) == 0:
		return failed(ErrNotDealt)
	case order.Boards > 1:
		s.Batch, s.Ordered = batch, order.Boards
	default:
		s.Readings = []notation.Reading{{Puzzle: batch[0], GoalGiven: order.GoalGiven}}
	}
	return s
}
