package solver

import (
	"context"
	"fmt"

	"puzzlebot/solver/internal/conflict"
	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/table"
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

func (s *Solver) shortest(ctx context.Context, p *grid.Position) (grid.Path, error) {
	if p.Cells() <= table.MaxCells {
		return s.tables.For(p.Shape, p.Blank).Path(p), nil
	}
	for bound := conflict.Estimate(p); ; bound += 2 {
		path, found, err := conflict.Search(ctx, p, bound)
		if err != nil {
			return nil, &UnfinishedError{AtLeast: bound, cause: err}
		}
		if found {
			return path, nil
		}
	}
}

func (s *Solver) within(ctx context.Context, p *grid.Position, bound int) (bool, error) {
	if p.Cells() <= table.MaxCells {
		distance, _ := s.tables.For(p.Shape, p.Blank).Distance(p)
		return distance <= bound, nil
	}
	_, found, err := conflict.Search(ctx, p, bound)
	return found, err
}
