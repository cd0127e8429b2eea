package search

import (
	"context"
	"time"

	"puzzlebot/bot/internal/schedule"
	"puzzlebot/solver"
)

const (
	// firstTimeout is what a first answer may take on a busy machine, waiting included.
	firstTimeout = 3 * time.Second
	// leastTime allows for the first solution, which is sought whatever the effort.
	leastTime = 50 * time.Millisecond
)

// A Request asks for a short solution of a solvable puzzle.
type Request struct {
	User   string
	Solver *solver.Solver
	Puzzle solver.Puzzle
	Effort float64
}

// Short finds a short solution for a first answer.
func (p *Pool) Short(ctx context.Context, r Request) (solver.ShortSolution, error) {
	limited, stop := context.WithTimeout(ctx, min(firstTimeout, p.Limit))
	defer stop()
	return p.short(ctx, limited, r)
}

// Short finishes the search with a short solution of any effort. If the search
// ends first, that is the best so far.
func (s *Search) Short(ctx context.Context, r Request) (solver.ShortSolution, error) {
	defer s.endWith(ctx)()
	return s.pool.short(ctx, s.ctx, r)
}

// short settles for the least effort if it has no turn before limited ends, and
// for the way people solve if it has none at all before ctx does.
func (p *Pool) short(ctx, limited context.Context, r Request) (found solver.ShortSolution, err error) {
	try := func(ctx context.Context, effort float64) (hadTurn bool) {
		job := schedule.Job{
			User:     r.User,
			Estimate: leastTime,
			Bytes:    solver.ShortBytes(r.Puzzle, effort),
			Slow:     effort > 0,
		}
		work := func(ctx context.Context) { found, err = r.Solver.Short(ctx, r.Puzzle, effort) }
		return p.scheduler.Run(ctx, job, work) == nil
	}
	if try(limited, r.Effort) || try(ctx, 0) {
		return found, err
	}
	stages, _ := r.Puzzle.Stages()
	for _, stage := range stages {
		found.Tiles = append(found.Tiles, stage.Moves...)
	}
	found.AtLeast = r.Puzzle.LinearConflict()
	return found, nil
}
