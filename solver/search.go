package solver

import (
	"context"
	"fmt"
	"math"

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

// shortest returns a shortest solution of a solvable position.
func (s *Solver) shortest(ctx context.Context, p *grid.Position) (grid.Path, error) {
	if p.Cells() <= table.MaxCells {
		return s.tables.For(p.Shape, p.Blank).Path(p), nil
	}
	result, err := s.ladder.Search(ctx, p, 0, math.MaxInt)
	if err != nil {
		return nil, &UnfinishedError{AtLeast: result.AtLeast, cause: err}
	}
	return result.Path, nil
}

// closer reports whether sliding a tile shortens p's distance, which is known.
func (s *Solver) closer(ctx context.Context, p grid.Position, tile grid.Cell, distance int) (bool, error) {
	p.Slide(tile)
	if p.Cells() <= table.MaxCells {
		return s.tables.For(p.Shape, p.Blank).Distance(&p) < distance, nil
	}
	// A move gains one at best, so a single round of search settles it.
	result, err := s.ladder.Search(ctx, &p, distance-1, distance-1)
	if err != nil {
		return false, &UnfinishedError{AtLeast: distance, cause: err}
	}
	return result.Found, nil
}
