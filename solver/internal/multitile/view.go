// Package multitile finds the fewest multi-tile moves of boards of up to 16
// cells. Such a move slides any number of the tiles in the blank's row or column.
//
// Two moves along the same line could be one, so a shortest solution goes along
// rows and columns in turn. Its length and its first move thus say how many of
// each it has, and the two are bounded apart. A view knows a tile only by its
// home row. Moves along rows leave the order of its tiles as it is, and its
// table (table.go) has the fewest moves along columns that bring every tile to
// its row. A view of the transposed board does the same for the other moves.
// The search (search.go, round.go) is iterative deepening within both bounds.
package multitile

import (
	"math/bits"

	"puzzlebot/solver/internal/grid"
)

const (
	kindBits = 2
	maxKinds = 1 << kindBits
	// maxLines is above the length of any side. As a power of two, it saves checks of bounds.
	maxLines = 8
)

// A view is a way to see the boards of one shape, in which a tile has only a
// kind, given by its home row. With fewer kinds than rows, neighbouring rows
// share one, for a table that is smaller and weaker.
type view struct {
	grid.Shape
	blankRow int // in the goal
	kinds    int
}

// An order lists the kinds of some tiles in reading order, from the lowest bits up.
type order uint32

func (o order) at(i int) order { return o >> (kindBits * i) % maxKinds }

// firstTiles is the mask of so many tiles.
func firstTiles(n int) order { return 1<<(kindBits*n) - 1 }

// A census counts the tiles of each kind.
type census [maxKinds]int8

func (o order) census(tiles int) (c census) {
	for i := range tiles {
		c[o.at(i)]++
	}
	return c
}

func (c census) without(part census) census {
	for kind := range c {
		c[kind] -= part[kind]
	}
	return c
}

// mirror reverses each row of tiles, given their lengths.
func (o order) mirror(rows []int) (image order) {
	first := 0
	for _, length := range rows {
		for i := range length {
			image |= o.at(first+length-1-i) << (kindBits * (first + i))
		}
		first += length
	}
	return image
}

// see returns the order of a position's tiles.
func (v view) see(p *grid.Position) (o order) {
	for home, cell := range p.At[:p.Cells()] {
		if grid.Cell(home) != p.Blank {
			kind := home / v.Cols * v.kinds / v.Rows
			o |= order(kind) << (kindBits * place(cell, p.At[p.Blank]))
		}
	}
	return o
}

// goal returns the order in which every tile is in its home row.
func (v view) goal() order {
	solved := grid.Solved(v.Shape, v.Cell(v.blankRow, 0))
	return v.see(&solved)
}

// states is about the size of the view's table: half of its orders, for each row of the blank.
func (v view) states() int {
	orders, placed := 1, 0
	for _, tiles := range v.goal().census(v.Cells() - 1) {
		for i := range int(tiles) {
			placed++
			orders = orders * placed / (i + 1)
		}
	}
	return orders * v.Rows / 2
}

// place counts the tiles before a cell.
func place(cell, blank grid.Cell) int {
	if cell > blank {
		return int(cell) - 1
	}
	return int(cell)
}

// A slide is what a move along a column does to an order. The tiles that it
// pushes go nearly a row's length one way, and those that they pass go one place the other.
type slide struct {
	kept, pushed, passed order
	pushedBy, passedBy   int8 // in bits
}

func (s *slide) apply(o order) order {
	pushed := bits.RotateLeft32(uint32(o&s.pushed), int(s.pushedBy))
	passed := bits.RotateLeft32(uint32(o&s.passed), int(s.passedBy))
	return o&s.kept | order(pushed|passed)
}

// slides has every move, by the blank's column, its row, and the row to which it goes.
type slides [maxLines][maxLines][maxLines]slide

func newSlides(shape grid.Shape) (all slides) {
	for blank := range grid.Cell(shape.Cells()) {
		row, col := shape.Locate(blank)
		for to := range shape.Rows {
			all[col][row][to] = newSlide(shape, blank, shape.Cell(to, col))
		}
	}
	return all
}

func newSlide(shape grid.Shape, from, to grid.Cell) slide {
	s := slide{pushedBy: int8(kindBits * (shape.Cols - 1)), passedBy: -kindBits}
	if to > from {
		s.pushedBy, s.passedBy = -s.pushedBy, -s.passedBy
	}
	for cell := min(from, to); cell <= max(from, to); cell++ {
		tile := firstTiles(1) << (kindBits * place(cell, from))
		switch {
		case cell == from:
		case int(cell)%shape.Cols == int(from)%shape.Cols:
			s.pushed |= tile
		default:
			s.passed |= tile
		}
	}
	s.kept = ^(s.pushed | s.passed)
	return s
}
