package table

import (
	"slices"

	"puzzlebot/solver/internal/grid"
)

// An arrangement is a small position: the cell of each piece, by its home.
type arrangement [MaxCells]grid.Cell

// index numbers the first n pieces' arrangement from 0 to n!/2-1, and returns
// the parity of the swaps that would sort it.
//
// The index is half the arrangement's rank in dictionary order. Ranks 2i and
// 2i+1 are twins that differ by a swap of the last two pieces. Those are tiles,
// since a canonical goal has its blank early, so exactly one twin is solvable.
func (a *arrangement) index(n int) (index, parity int) {
	// For each cell, four bits count the lower cells that are not yet used.
	unusedBelow := uint64(0xfedcba9876543210)
	rank, inversions := 0, 0
	for i, c := range a[:n-1] {
		shift := c * 4 % 64
		digit := int(unusedBelow >> shift & 0xf)
		unusedBelow -= 0x1111111111111110 << shift
		rank = rank*(n-i) + digit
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
		a[i] = unused[digit]
		unused = slices.Delete(unused, digit, digit+1)
	}
	if _, got := a.index(n); got != parity {
		a[n-2], a[n-1] = a[n-1], a[n-2]
	}
	return a
}

// slide moves the blank to a neighbouring cell, and returns the tile that was there.
func (a *arrangement) slide(blank, to grid.Cell) (tile grid.Cell) {
	tile = grid.Cell(slices.Index(a[:], to))
	a[tile], a[blank] = a[blank], to
	return tile
}

func factorial(n int) int {
	product := 1
	for ; n > 1; n-- {
		product *= n
	}
	return product
}
