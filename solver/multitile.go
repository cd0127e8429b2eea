package solver

import (
	"context"
	"errors"
	"math"

	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/multitile"
)

// MultiTileMoves counts the moves in sliding the tiles from b, if a run of
// tiles that slide the same way is one move, as when they are pushed together.
// It stops at a tile that cannot slide.
func (b Board) MultiTileMoves(tiles []Tile) (moves int) {
	var previous Direction
	for i, tile := range tiles {
		direction, ok := b.Direction(tile)
		if !ok {
			break
		}
		if i == 0 || direction != previous {
			moves++
		}
		b, _ = b.Slide(tile)
		previous = direction
	}
	return moves
}

// MultiTileBound returns the fewest multi-tile moves that can slide so many tiles.
func (s Size) MultiTileBound(tiles int) int {
	mostInAMove := max(s.Rows, s.Cols) - 1
	return (tiles + mostInAMove - 1) / mostInAMove
}

// MultiTileProvable reports whether [Solver.SolveMultiTile] takes p. It takes any goal on
// boards of up to 15 cells and on 4x4. Above ten cells, equal tiles must be few:
// seven of a kind, say, or seven pairs.
func (p Puzzle) MultiTileProvable() bool {
	if _, err := p.position(); err != nil || !multitile.Supports(p.Goal.shape()) {
		return false
	}
	tiles := p.equalTiles()
	return tiles == nil || tiles.Few() || p.Goal.Size().Tabled()
}

// SolveMultiTile returns a solution with the fewest moves as [Board.MultiTileMoves]
// counts them. The puzzle must be [Puzzle.MultiTileProvable]. A search that is
// stopped returns an [UnfinishedError], whose bound is in those moves too.
//
// For a Tabled size, the first call for a kind of goal builds a table, which takes
// up to half a second. The context can pause that (see [WithYield]), but not end it.
func (s *Solver) SolveMultiTile(ctx context.Context, p Puzzle) (Solution, error) {
	position, err := p.position()
	switch {
	case err != nil:
		return Solution{}, err
	case !p.MultiTileProvable():
		return Solution{}, errors.New("the fewest multi-tile moves of this puzzle are out of reach")
	case !p.Solvable():
		return Solution{Moves: Unsolvable}, nil
	case !p.Goal.Size().Tabled():
		return s.searchMultiTile(ctx, &p, position)
	}
	if tiles := p.equalTiles(); tiles != nil {
		return s.SolveMultiTile(ctx, s.nearestMultiTile(ctx, &p, tiles))
	}
	tiles := p.numbered(s.tables.MultiTilePath(ctx, position))
	return Solution{Moves: p.Board.MultiTileMoves(tiles), Tiles: tiles}, nil
}

// searchMultiTile searches all the assignments of equal tiles at once.
func (s *Solver) searchMultiTile(ctx context.Context, p *Puzzle, position *grid.Position) (Solution, error) {
	starts := []grid.Position{*position}
	if tiles := p.equalTiles(); tiles != nil {
		starts = nil
		for assignment := range tiles.Within(new(math.MaxInt)) {
			starts = append(starts, *assignment)
		}
	}
	found, moves, err := s.multiTile.Search(ctx, starts, p.Goal.Size().MultiTileBound(p.LinearConflict()))
	if err != nil {
		return Solution{}, &UnfinishedError{AtLeast: moves, cause: err}
	}
	return Solution{Moves: moves, Tiles: p.solution(&starts[found.Start], found.Path).Tiles}, nil
}
