// Package solver finds the fewest moves that solve a sliding puzzle, for any
// goal and any size from 2x2 to 10x10. A move slides one tile into the blank.
//
// Every count it returns is optimal. Boards of up to ten cells are looked up
// in complete tables. Larger ones are searched, and a search that is stopped
// returns an [UnfinishedError] with the bound it has proved, never a guess.
// The one exception is [Solver.Short], which solves any board quickly and says
// how far from optimal it may be.
package solver

import (
	"context"
	"math"
	"slices"

	"puzzlebot/solver/internal/multitile"
	"puzzlebot/solver/internal/table"
	"puzzlebot/solver/internal/tiered"
)

// Unsolvable is the distance of a board from which no moves lead to the goal.
const Unsolvable = -1

// Options adjust a Solver. The zero value is a good default.
type Options struct {
	// SmallTables keeps 4x4 and multi-tile searches to the small tables: less memory, but
	// much more time on hard boards.
	SmallTables bool
	// Progress, if not nil, hears about long work. It is called rarely, from
	// any goroutine, and should return quickly.
	Progress func(Progress)
}

// Progress is news of long work: large tables were begun or finished, or a
// long search has proved a higher bound.
type Progress struct {
	Building bool // large tables are being built
	AtLeast  int  // the bound that a long search has proved, or 0
}

// A Solution is a shortest way to the goal.
type Solution struct {
	Moves int    // the length of Tiles (in multi-tile moves from SolveMultiTile), or Unsolvable
	Tiles []Tile // the tiles to slide, in order
}

// A Solver answers puzzles and keeps the tables it has built for them, so a
// program should share one. It is safe for concurrent use.
//
// A context limits only searches: lookups and parity answer whatever its state.
type Solver struct {
	tables    table.Set
	searcher  *tiered.Searcher
	multiTile *multitile.Searcher
}

// New returns a Solver. It builds nothing until a puzzle calls for it.
func New(options Options) *Solver {
	report := func(building bool, atLeast int) {
		if options.Progress != nil {
			options.Progress(Progress{Building: building, AtLeast: atLeast})
		}
	}
	s := new(Solver)
	s.searcher = tiered.New(options.SmallTables, s.upperBound, report)
	s.multiTile = multitile.New(options.SmallTables, report)
	return s
}

// Close stops any building of tables in the background, and waits for it.
// The Solver still answers afterwards, but builds no more tables for searches.
func (s *Solver) Close() {
	s.searcher.Close()
	s.multiTile.Close()
}

// TableBytes returns the memory that the Solver's tables hold now. That leaves
// out a search's table while it is being built: see [WithBudget]. It is cheap, and
// waits for no build.
func (s *Solver) TableBytes() int64 {
	inUse, idle := s.DroppableBytes()
	return s.tables.Bytes() + s.searcher.Bytes() + inUse + idle
}

// DroppableBytes returns the part of TableBytes that can be had back: that of the
// tables which multi-tile searches are using, and of those which are idle.
func (s *Solver) DroppableBytes() (inUse, idle int64) { return s.multiTile.Bytes() }

// DropIdleTables gives up the idle tables. They are built again when searches call for them.
func (s *Solver) DropIdleTables() { s.multiTile.DropIdle() }

// Distance returns the fewest moves that solve p, or Unsolvable.
func (s *Solver) Distance(ctx context.Context, p Puzzle) (int, error) {
	shape := p.Goal.shape() // Size would copy the board
	if !Size(shape).Tabled() || p.Board.shape() != shape || !p.Labels.Numbered() {
		solution, err := s.Solve(ctx, p)
		return solution.Moves, err
	}
	type tiles = *[table.MaxCells]Tile
	distances := s.tables.For(shape, p.Goal.blank)
	if distance, ok := table.Between(distances, tiles(p.Board.tiles[:]), tiles(p.Goal.tiles[:])); ok {
		return distance, nil
	}
	return Unsolvable, nil
}

// Solve returns a shortest solution of p.
func (s *Solver) Solve(ctx context.Context, p Puzzle) (Solution, error) {
	if tiles := p.equalTiles(); tiles != nil {
		return s.solveEqual(ctx, &p, tiles, 0, math.MaxInt)
	}
	position, err := p.position()
	if err != nil {
		return Solution{}, err
	}
	if !position.Solvable() {
		return Solution{Moves: Unsolvable}, nil
	}
	path, err := s.shortest(ctx, position)
	if err != nil {
		return Solution{}, err
	}
	return Solution{Moves: len(path), Tiles: p.numbered(path)}, nil
}

// BestMoves returns, in ascending order, every tile whose move begins a
// shortest solution. There are none if p is solved or unsolvable.
func (s *Solver) BestMoves(ctx context.Context, p Puzzle) ([]Tile, error) {
	known, err := s.Solve(ctx, p)
	if err != nil || known.Moves <= 0 {
		return nil, err
	}
	var best []Tile
	for d := Up; d <= Right; d++ {
		tile, movable := p.Board.Mover(d)
		if !movable {
			continue
		}
		next := p
		next.Board, _ = p.Board.Slide(tile)
		_, closer, err := s.after(ctx, next, tile, known.Tiles)
		if err != nil {
			return nil, &UnfinishedError{AtLeast: known.Moves, cause: ctx.Err()}
		}
		if closer {
			best = append(best, tile)
		}
	}
	slices.Sort(best)
	return best, nil
}
