// Package patternsearch is IDA* on pattern databases, for up to 16 cells.
//
// A partition splits the tiles into patterns, and the sum of their distances is a
// lower bound. A search keeps two partitions and takes the larger sum.
package patternsearch

import (
	"context"
	"slices"
	"strings"
	"sync"

	"puzzlebot/solver/internal/budget"
	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/pattern"
	"puzzlebot/solver/internal/prune"
)

const (
	partitions  = 2
	maxPatterns = 3
)

// Tables are the pattern databases for one goal. They are safe for concurrent use.
type Tables struct {
	patterns   [partitions][]pattern.Pattern
	moves      *moves
	membership [pattern.MaxCells]membership // by home
	automaton  *prune.Automaton
	searches   sync.Pool
}

// moves has what each of the blank's moves is to each pattern, if it slides one of its tiles.
type moves [partitions][maxPatterns][prune.Moves]pattern.Move

const movesBytes = partitions * maxPatterns * prune.Moves * 16

// A membership says which pattern a tile is in: two bits for each partition.
type membership uint8

func (m membership) in(partition uint8) uint8 { return uint8(m>>(2*partition)) & 3 }

// Build carries out a plan, with tables from the library. Its error is the context's.
func Build(ctx context.Context, library *pattern.Library, plan Plan) (*Tables, error) {
	rows := strings.Fields(plan.Partitions[0])
	shape := grid.Shape{Rows: len(rows), Cols: len(rows[0])}
	t := &Tables{moves: new(moves)}
	t.searches.New = func() any { return &search{Tables: t} }
	for partition, picture := range plan.Partitions {
		letters := []byte(strings.ReplaceAll(picture, " ", ""))
		blank := grid.Cell(slices.Index(letters, '.'))
		for number := range slices.Max(letters) - 'A' + 1 {
			var tiles []grid.Cell
			for home, letter := range letters {
				if letter == 'A'+number {
					tiles = append(tiles, grid.Cell(home))
					t.membership[home] |= membership(number) << (2 * partition)
				}
			}
			p, err := library.Pattern(ctx, shape, blank, tiles)
			if err != nil {
				return nil, err
			}
			t.patterns[partition] = append(t.patterns[partition], p)
			for i := range prune.Moves {
				// The tile goes the other way from the blank.
				t.moves[partition][number][i] = p.Move(prune.Move(i).To(), prune.Move(i).From())
			}
		}
	}
	// This comes last, to keep its working memory off the peak.
	err := budget.Of(ctx)(ctx, prune.BuildBytes(plan.PruneDepth), func() {
		t.automaton = prune.New(shape, plan.PruneDepth)
		library.CountBytes(t.automaton.Bytes() + movesBytes)
	})
	if err != nil {
		return nil, err
	}
	return t, nil
}
