package table

import (
	"slices"

	"puzzlebot/solver/internal/grid"
)

// An arrangement is a small position: four bits for each piece, by its home,
// hold the cell in which it stands. It lives in a register, as a lookup must.
type arrangement uint64

// stands returns the bits that put a piece in a cell.
func stands(piece, c grid.Cell) arrangement { return arrangement(c) << (4 * piece % 64) }

func (a arrangement) at(piece grid.Cell) grid.Cell { return grid.Cell(a>>(4*piece%64)) & 0xf }

func (a arrangement) swap(piece, other grid.Cell) arrangement {
	differ := a.at(piece) ^ a.at(other)
	return a ^ stands(piece, differ) ^ stands(other, differ)
}

// index numbers the first n pieces' arrangement from 0 to n!/2-1, and returns
// the parity of the swaps that would sort it.
//
// The index is half the arrangement's rank in dictionary order. Ranks 2i and
// 2i+1 are twins that differ by a swap of the last two pieces. Those are tiles,
// since a canonical goal has its blank early, so exactly one twin is solvable.
func (a arrangement) index(n int) (index, parity int) {
	// For each cell, four bits count the lower cells that are not yet used.
	unusedBelow := uint64(0xfedcba9876543210)
	rank, inversions := 0, 0
	for ; n > 1; n, a = n-1, a>>4 {
		shift := a & 0xf * 4
		digit := int(unusedBelow >> shift & 0xf)
		unusedBelow -= 0x1111111111111110 << shift
		rank = rank*n + digit
		inversions += digit
	}
	return rank >> 1, inversions & 1
}

// arrangementAt is the inverse of index.
func arrangementAt(n, index, parity int) arrangement {
	var a arrangement
	unused := make([]grid.Cell, n)
	for c := range unused {
		unused[c] = grid.Cell(c)
	}
	rank := 2 * index
	for i := range n {
		weight := factorial(n - 1 - i)
		digit := rank / weight
		rank %= weight
		a |= stands(grid.Cell(i), unused[digit])
		unused = slices.Delete(unused, digit, digit+1)
	}
	if _, got := a.index(n); got != parity {
		a = a.swap(grid.Cell(n-2), grid.Cell(n-1))
	}
	return a
}

// slide moves the blank to a neighbouring cell. It returns the tile that was
// there, and the result.
func (a arrangement) slide(blank, to grid.Cell) (tile grid.Cell, after arrangement) {
	for a.at(tile) != to {
		tile++
	}
	return tile, a.swap(tile, blank)
}

func factorial(n int) int {
	product := 1
	for ; n > 1; n-- {
		product *= n
	}
	return product
}
