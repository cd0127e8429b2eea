package grid

import "slices"

// A Symmetry turns or reflects a board. Applied to a position and its goal
// alike, it keeps the distance between them.
type Symmetry struct {
	From, To Shape
	Image    [MaxCells]Cell // where each cell of From lands in To
}

// Symmetries lists the ways to lay a shape down no taller than it is wide:
// eight for a square and four for any other rectangle.
func Symmetries(s Shape) []Symmetry {
	all := make([]Symmetry, 0, 8)
	for _, transpose := range [...]bool{false, true} {
		tall := s.Rows > s.Cols
		if transpose {
			tall = s.Cols > s.Rows
		}
		if tall {
			continue
		}
		for flips := range 4 {
			all = append(all, newSymmetry(s, flips&1 != 0, flips&2 != 0, transpose))
		}
	}
	return all
}

func newSymmetry(s Shape, flipRows, flipCols, transpose bool) Symmetry {
	y := Symmetry{From: s, To: s}
	if transpose {
		y.To = Shape{Rows: s.Cols, Cols: s.Rows}
	}
	for c := range Cell(s.Cells()) {
		row, col := s.Locate(c)
		if flipRows {
			row = s.Rows - 1 - row
		}
		if flipCols {
			col = s.Cols - 1 - col
		}
		if transpose {
			row, col = col, row
		}
		y.Image[c] = y.To.Cell(row, col)
	}
	return y
}

// Canonical returns the symmetry that takes the blank's home to the lowest
// cell it can reach. Goals that it brings together share their tables: on 3x3
// and 4x4 there are three kinds, with the blank in a corner, on an edge or inside.
func Canonical(s Shape, blank Cell) Symmetry {
	all := Symmetries(s)
	best := all[0]
	for _, y := range all[1:] {
		if y.Image[blank] < best.Image[blank] {
			best = y
		}
	}
	return best
}

// Inverse returns the symmetry that undoes y.
func (y *Symmetry) Inverse() Symmetry {
	inverse := Symmetry{From: y.To, To: y.From}
	for c := range Cell(y.From.Cells()) {
		inverse.Image[y.Image[c]] = c
	}
	return inverse
}

// Position returns the image of p.
func (y *Symmetry) Position(p *Position) Position {
	image := Position{Shape: y.To, Blank: y.Image[p.Blank]}
	for home, c := range p.At[:p.Cells()] {
		image.At[y.Image[home]] = y.Image[c]
	}
	return image
}

// Path returns the image of path.
func (y *Symmetry) Path(path Path) Path {
	image := make(Path, len(path))
	for i, tile := range path {
		image[i] = y.Image[tile]
	}
	return image
}

// MirroredMoves lists the cells next to the blank whose moves need not be tried,
// because a symmetry leaves p as it is and takes them to a lower cell. Every
// solution that begins with one has an image that begins with the lower.
func (p *Position) MirroredMoves() (mirrored []Cell) {
	if p.Rows > p.Cols {
		return nil // its symmetries lead to another shape
	}
	for _, y := range Symmetries(p.Shape)[1:] {
		if y.Image[p.Blank] != p.Blank || y.Position(p) != *p {
			continue
		}
		for _, c := range p.Neighbours()[p.At[p.Blank]] {
			if y.Image[c] < c && !slices.Contains(mirrored, c) {
				mirrored = append(mirrored, c)
			}
		}
	}
	return mirrored
}
