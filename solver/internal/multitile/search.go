package multitile

import (
	"context"

	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/yield"
)

// longSearch is the polls after which a search begins to report its progress.
const longSearch = 200

// Supports reports whether boards of a shape can be searched. A view holds no
// more than 16 cells, and a shuffled 2x8 would often take minutes.
func Supports(shape grid.Shape) bool {
	return shape.Cells() < 16 || shape == grid.Shape{Rows: 4, Cols: 4}
}

// A Solution has the fewest multi-tile moves of any start.
type Solution struct {
	Start int // the index of the position that it solves
	Path  grid.Path
}

// Search solves whichever takes the fewest moves of up to 65,536 solvable positions, which
// have one goal. The caller may know that none takes fewer than atLeast. Search
// returns the bound that it has proved, also with its error, which is the context's.
func (sr *Searcher) Search(ctx context.Context, positions []grid.Position, atLeast int) (Solution, int, error) {
	symmetry := grid.Canonical(positions[0].Shape, positions[0].Blank)
	s := &search{searcher: sr, ctx: ctx, atLeast: max(atLeast, 1)}
	for i := range positions {
		if positions[i].Manhattan() == 0 {
			return Solution{Start: i}, 0, nil
		}
		s.starts = append(s.starts, symmetry.Position(&positions[i]))
	}
	s.round.poll = s.poll
	for a := range s.tiers {
		start := axis(a).orient(&s.starts[0])
		s.tiers[a] = sr.borrow(start.Shape, start.Blank)
		defer sr.giveBack(s.tiers[a])
	}
	solution, err := s.deepen()
	back := symmetry.Inverse()
	return Solution{solution.Start, back.Path(solution.Path)}, s.atLeast, err
}

// A search is one call of Search.
type search struct {
	round
	searcher *Searcher
	ctx      context.Context
	tiers    [2]tiers // by axis
	atLeast  int
	polls    int
	reported int // the last bound reported
}

// deepen runs both rounds of each length in turn. A change of tables loses only the round in progress.
func (s *search) deepen() (Solution, error) {
	for first := alongColumns; ; {
		// Many tiny rounds in a row would otherwise never give way.
		if err := yield.Point(s.ctx); err != nil {
			return Solution{}, err
		}
		s.tables = s.bestTables()
		if solution := s.run(s.atLeast, first); solution != nil {
			return *solution, nil
		}
		if s.interrupted {
			continue
		}
		if first = first.after(1); first == alongColumns {
			s.atLeast++
		}
	}
}

func (s *search) bestTables() [2]*table { return [2]*table{s.tiers[0].best(), s.tiers[1].best()} }

// poll reports whether the search should go on, and on its present tables.
func (s *search) poll() bool {
	s.polls++
	if s.polls >= longSearch && s.atLeast > s.reported {
		s.reported = s.atLeast
		s.searcher.report(s.searcher.builds.Load() > 0, s.reported)
	}
	s.searcher.workTowards(s.ctx, s.tiers[0].next(), s.tiers[1].next())
	return yield.Point(s.ctx) == nil && s.bestTables() == s.tables
}
