package solver

import (
	"context"
	"fmt"
	"math"

	"puzzlebot/solver/internal/budget"
	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/table"
	"puzzlebot/solver/internal/yield"
)

// An UnfinishedError says that a context ended the search of a solvable
// puzzle. It unwraps to the context's error.
type UnfinishedError struct {
	AtLeast int // no solution has fewer moves
	cause   error
}

func (e *UnfinishedError) Error() string {
	return fmt.Sprintf("the search was stopped: solvable, at least %d moves", e.AtLeast)
}

func (e *UnfinishedError) Unwrap() error { return e.cause }

// WithYield returns a context under which long work, such as a search, calls
// wait every millisecond or two. By blocking there, a scheduler pauses the work.
func WithYield(ctx context.Context, wait func()) context.Context { return yield.With(ctx, wait) }

// WithBudget returns a context under which a search that calls for new tables has
// them built inside hold. That should call build once so many bytes are free, and
// set them aside until it returns, by when [Solver.TableBytes] counts those that stay.
// Its error is the context's.
func WithBudget(ctx context.Context, hold func(ctx context.Context, bytes int64, build func()) error) context.Context {
	return budget.With(ctx, hold)
}

// SearchBytes is the most memory that one search holds, apart from its tables.
const SearchBytes = 6_000_000

// shortest returns a shortest solution of a solvable position.
func (s *Solver) shortest(ctx context.Context, p *grid.Position) (grid.Path, error) {
	if p.Cells() <= table.MaxCells {
		return s.tables.For(p.Shape, p.Blank).Path(p), nil
	}
	result, err := s.searcher.Search(ctx, p, 0, math.MaxInt)
	if err != nil {
		return nil, &UnfinishedError{AtLeast: result.AtLeast, cause: err}
	}
	return result.Path, nil
}

// upperBound finds a solution in a tenth of a second. On 4x4 it is usually a shortest.
func (s *Solver) upperBound(ctx context.Context, p *grid.Position) grid.Path {
	path, _ := s.short(ctx, p, 0.1)
	return path
}
