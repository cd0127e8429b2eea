package grid

import "slices"

// A Position says where every piece stands.
type Position struct {
	Shape
	Blank Cell           // the blank's home
	At    [MaxCells]Cell // the cell in which each piece stands, by its home
}

// A Path lists the tiles to slide, in order, each by its home.
type Path []Cell

// Solved returns the position in which every piece is at home.
func Solved(shape Shape, blank Cell) Position {
	p := Position{Shape: shape, Blank: blank}
	for home := range Cell(shape.Cells()) {
		p.At[home] = home
	}
	return p
}

// Occupant returns the piece that stands in a cell.
func (p *Position) Occupant(c Cell) Cell { return Cell(slices.Index(p.At[:], c)) }

// Slide exchanges a tile with the blank, which it must be next to.
func (p *Position) Slide(tile Cell) { p.At[tile], p.At[p.Blank] = p.At[p.Blank], p.At[tile] }

// Solvable reports whether moves can bring every piece home.
//
// A move swaps two pieces and takes the blank one step, so the number of swaps
// that would sort the pieces and the blank's distance from home turn from odd
// to even together. That they agree is also enough (Johnson and Story, 1879).
func (p *Position) Solvable() bool {
	at, swaps := p.At, 0
	for home := range Cell(p.Cells()) {
		for c := at[home]; c != home; c = at[home] {
			at[home] = at[c]
			at[c] = c
			swaps++
		}
	}
	return swaps%2 == p.Steps(p.At[p.Blank], p.Blank)%2
}

// Manhattan sums the tiles' distances from home.
func (p *Position) Manhattan() int {
	sum := 0
	for home := range Cell(p.Cells()) {
		if home != p.Blank {
			sum += p.Steps(p.At[home], home)
		}
	}
	return sum
}
