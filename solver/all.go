package solver

import (
	"context"
	"iter"
	"slices"
)

// MaxSolutions is the most solutions of a puzzle that are counted and listed.
const MaxSolutions = 100_000

// Solutions are all the shortest ways to a goal.
type Solutions struct {
	Moves int  // the length of each, or Unsolvable
	Count int  // 1 if the puzzle is solved, and 0 if it is unsolvable
	More  bool // there are more than MaxSolutions, and Count is only that

	board Board
	start *junction
}

// A junction is a board on a shortest solution.
type junction struct {
	next      [Right + 1]*junction // nil in the directions that lead no closer
	solutions int
}

// Solutions counts every shortest solution of p. Beyond a Tabled size that takes
// several times as long as Solve. A search that is stopped gives no count.
func (s *Solver) Solutions(ctx context.Context, p Puzzle) (Solutions, error) {
	first, err := s.Solve(ctx, p)
	if err != nil || first.Moves == Unsolvable {
		return Solutions{Moves: first.Moves}, err
	}
	c := counter{solver: s, junctions: map[string]*junction{}}
	start, err := c.visit(ctx, p, Blank, first.Tiles)
	if err != nil {
		return Solutions{}, &UnfinishedError{AtLeast: first.Moves, cause: ctx.Err()}
	}
	return Solutions{
		Moves: first.Moves,
		Count: min(c.found, MaxSolutions),
		More:  c.found > MaxSolutions,
		board: p.Board,
		start: start,
	}, nil
}

// All yields the tiles of each solution that was counted, in the dictionary order
// of their Directions. It does no searching.
func (all Solutions) All() iter.Seq[[]Tile] {
	return func(yield func([]Tile) bool) {
		left := all.Count
		var extend func(j *junction, b Board, tiles []Tile) bool
		extend = func(j *junction, b Board, tiles []Tile) bool {
			if len(tiles) == all.Moves {
				left--
				return yield(slices.Clone(tiles)) && left > 0
			}
			for d, next := range j.next {
				if next == nil {
					continue
				}
				tile, _ := b.Mover(Direction(d))
				after, _ := b.Slide(tile)
				if !extend(next, after, append(tiles, tile)) {
					return false
				}
			}
			return true
		}
		if left > 0 {
			extend(all.start, all.board, make([]Tile, 0, all.Moves))
		}
	}
}

// A counter follows every move that leads closer to the goal.
//
// A search's shortcuts drop solutions that are as short as one that they keep. So
// no search counts anything: each says only whether one move leads closer.
type counter struct {
	solver    *Solver
	junctions map[string]*junction // by the board as it is seen
	found     int                  // solutions so far
}

// visit returns the junction of p, given the tile that has just moved and one
// shortest solution. It leaves the rest undone once too many have been found.
func (c *counter) visit(ctx context.Context, p Puzzle, moved Tile, known []Tile) (*junction, error) {
	seen := p.Labels.Write(p.Board)
	if j := c.junctions[seen]; j != nil {
		c.found += j.solutions
		return j, nil
	}
	j, before := new(junction), c.found
	if len(known) == 0 {
		c.found++
	}
	for d := Up; d <= Right && len(known) > 0 && c.found <= MaxSolutions; d++ {
		tile, movable := p.Board.Mover(d)
		if !movable || tile == moved {
			continue
		}
		next := p
		next.Board, _ = p.Board.Slide(tile)
		rest, closer, err := c.solver.after(ctx, next, tile, known)
		if closer {
			j.next[d], err = c.visit(ctx, next, tile, rest)
		}
		if err != nil {
			return nil, err
		}
	}
	j.solutions = c.found - before
	c.junctions[seen] = j
	return j, nil
}

// after reports whether sliding a tile has led closer to the goal, and if so returns
// a shortest solution of next. One of the board before the move is known.
func (s *Solver) after(ctx context.Context, next Puzzle, tile Tile, known []Tile) ([]Tile, bool, error) {
	if tile == known[0] {
		return known[1:], true, nil
	}
	// A move gains one at best, so a single round of search settles it.
	moves := len(known) - 1
	if tiles := next.equalTiles(); tiles != nil {
		rest, err := s.solveEqual(ctx, &next, tiles, moves, moves)
		return rest.Tiles, err == nil && rest.Moves == moves, err
	}
	position, err := next.position()
	if err != nil {
		return nil, false, err
	}
	if next.Goal.Size().Tabled() {
		path := s.tables.For(position.Shape, position.Blank).Path(position)
		return next.numbered(path), len(path) == moves, nil
	}
	result, err := s.searcher.Search(ctx, position, moves, moves)
	return next.numbered(result.Path), result.Found, err
}
