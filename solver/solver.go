// Package solver finds the fewest moves that solve a sliding puzzle, for any
// goal and any size from 2x2 to 10x10. A move slides one tile into the blank.
//
// Every count it returns is optimal. Boards of up to ten cells are looked up
// in complete tables. Larger ones are searched, and a search that is stopped
// returns an [UnfinishedError] with the bound it has proved, never a guess.
package solver

import (
	"context"
	"slices"

	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/table"
)

// Unsolvable is the distance of a board from which no moves lead to the goal.
const Unsolvable = -1

// Options adjust a Solver. The zero value is a good default.
type Options struct {
	// SmallTables keeps 4x4 searches to the small tables: less memory, but
	// much more time on hard boards.
	SmallTables bool
	// Progress, if not nil, hears about long work. It is called rarely, from
	// any goroutine, and should return quickly.
	Progress func(Progress)
}

// Progress is news of long work.
type Progress struct {
	Building bool // large tables are being built
	AtLeast  int  // the bound that a long search has proved, or 0
}

// A Solution is a shortest way to the goal.
type Solution struct {
	Moves int    // the length of Tiles, or Unsolvable
	Tiles []Tile // the tiles to slide, in order
}

// A Solver answers puzzles and keeps the tables it has built for them, so a
// program should share one. It is safe for concurrent use.
//
// A context limits only searches: lookups and parity answer whatever its state.
type Solver struct {
	options Options
	tables  table.Set
}

// New returns a Solver. It builds nothing until a puzzle calls for it.
func New(options Options) *Solver {
	return &Solver{options: options}
}

// Close stops any building of tables in the background, and waits for it.
func (s *Solver) Close() {}

// Distance returns the fewest moves that solve p, or Unsolvable.
func (s *Solver) Distance(ctx context.Context, p Puzzle) (int, error) {
	var position grid.Position
	if err := p.locate(&position); err != nil {
		return 0, err
	}
	if position.Cells() > table.MaxCells {
		solution, err := s.Solve(ctx, p)
		return solution.Moves, err
	}
	if distance, ok := s.tables.For(position.Shape, position.Blank).Distance(&position); ok {
		return distance, nil
	}
	return Unsolvable, nil
}

// Solve returns a shortest solution of p.
func (s *Solver) Solve(ctx context.Context, p Puzzle) (Solution, error) {
	var position grid.Position
	if err := p.locate(&position); err != nil {
		return Solution{}, err
	}
	if !position.Solvable() {
		return Solution{Moves: Unsolvable}, nil
	}
	path, err := s.shortest(ctx, &position)
	if err != nil {
		return Solution{}, err
	}
	tiles := make([]Tile, len(path))
	for i, home := range path {
		tiles[i] = p.Goal.tiles[home]
	}
	return Solution{Moves: len(tiles), Tiles: tiles}, nil
}

// BestMoves returns, in ascending order, every tile whose move begins a
// shortest solution. There are none if p is solved or unsolvable.
func (s *Solver) BestMoves(ctx context.Context, p Puzzle) ([]Tile, error) {
	solution, err := s.Solve(ctx, p)
	if err != nil || solution.Moves <= 0 {
		return nil, err
	}
	best := []Tile{solution.Tiles[0]}
	for d := Up; d <= Right; d++ {
		tile, ok := p.Board.Mover(d)
		if !ok || tile == solution.Tiles[0] {
			continue
		}
		after := p
		after.Board, _ = p.Board.Slide(tile)
		var position grid.Position
		if err := after.locate(&position); err != nil {
			return nil, err
		}
		closer, err := s.within(ctx, &position, solution.Moves-1)
		if err != nil {
			return nil, &UnfinishedError{AtLeast: solution.Moves, cause: err}
		}
		if closer {
			best = append(best, tile)
		}
	}
	slices.Sort(best)
	return best, nil
}
