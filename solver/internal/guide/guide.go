// Package guide searches boards of up to 16 cells, guided by pattern tables.
//
// A view splits the tiles into patterns, and the sum of their distances is a
// lower bound. A search keeps two views and believes the larger.
package guide

import (
	"context"
	"slices"
	"strings"
	"sync"

	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/pattern"
	"puzzlebot/solver/internal/prune"
)

const (
	views           = 2
	patternsPerView = 3
)

// A Guide has the tables for one goal. It is safe for concurrent use.
type Guide struct {
	patterns   [views][]pattern.Pattern
	membership [pattern.MaxCells]membership // by home
	automaton  *prune.Automaton
	searches   sync.Pool
}

// A membership says which pattern a tile is in: two bits for each view.
type membership uint8

func (m membership) in(view uint8) uint8 { return uint8(m>>(2*view)) & 3 }

// Build carries out a plan, with tables from the library. Its error is the context's.
func Build(ctx context.Context, library *pattern.Library, plan Plan) (*Guide, error) {
	rows := strings.Fields(plan.Views[0])
	shape := grid.Shape{Rows: len(rows), Cols: len(rows[0])}
	g := new(Guide)
	g.searches.New = func() any { return &search{Guide: g} }
	for view, picture := range plan.Views {
		letters := []byte(strings.ReplaceAll(picture, " ", ""))
		blank := grid.Cell(slices.Index(letters, '.'))
		for number := range slices.Max(letters) - 'A' + 1 {
			var tiles []grid.Cell
			for home, letter := range letters {
				if letter == 'A'+number {
					tiles = append(tiles, grid.Cell(home))
					g.membership[home] |= membership(number) << (2 * view)
				}
			}
			p, err := library.Pattern(ctx, shape, blank, tiles)
			if err != nil {
				return nil, err
			}
			g.patterns[view] = append(g.patterns[view], p)
		}
	}
	g.automaton = prune.New(shape, plan.PruneDepth) // last, to keep its garbage off the peak of memory
	return g, nil
}
