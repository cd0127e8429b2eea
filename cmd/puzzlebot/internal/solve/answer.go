package solve

import (
	"context"

	"puzzlebot/solver"
)

// An answer is a solution and what is proved about it. Its counts are in the
// metric asked for, and both are solver.Unsolvable if there is no solution.
type answer struct {
	length, atLeast int
	tiles           []solver.Tile     // may be left out if only the count is printed
	all             *solver.Solutions // if those were asked for
}

func (a answer) optimal() bool { return a.length == a.atLeast }

func proved(s solver.Solution) answer {
	return answer{length: s.Moves, atLeast: s.Moves, tiles: s.Tiles}
}

func (r *Runner) solve(ctx context.Context, p *solver.Puzzle) (answer, error) {
	switch {
	case r.options.All:
		return r.all(ctx, p)
	case r.options.MultiTile && p.MultiTileProvable() && (!r.options.Short || p.Board.Size().Tabled()):
		solution, err := r.solver.SolveMultiTile(ctx, *p)
		return proved(solution), err
	case r.options.Short || r.options.MultiTile:
		return r.short(ctx, p)
	case r.options.JSON:
		solution, err := r.solver.Solve(ctx, *p)
		return proved(solution), err
	}
	moves, err := r.solver.Distance(ctx, *p)
	return answer{length: moves, atLeast: moves}, err
}

func (r *Runner) all(ctx context.Context, p *solver.Puzzle) (answer, error) {
	all, err := r.solver.Solutions(ctx, *p)
	a := answer{length: all.Moves, atLeast: all.Moves, all: &all}
	for first := range all.All() {
		a.tiles = first
		break
	}
	return a, err
}

func (r *Runner) short(ctx context.Context, p *solver.Puzzle) (answer, error) {
	solution, err := r.solver.Short(ctx, *p, r.options.Effort)
	switch {
	case err != nil:
		return answer{}, err
	case solution.AtLeast == solver.Unsolvable:
		return proved(solver.Solution{Moves: solver.Unsolvable}), nil
	case !r.options.MultiTile:
		return answer{length: len(solution.Tiles), atLeast: solution.AtLeast, tiles: solution.Tiles}, nil
	}
	atLeast := p.Board.Size().MultiTileBound(solution.AtLeast)
	return answer{length: p.Board.MultiTileMoves(solution.Tiles), atLeast: atLeast, tiles: solution.Tiles}, nil
}
