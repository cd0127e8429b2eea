package screenshot

import (
	"cmp"
	"image"
	"math"
	"math/cmplx"
	"slices"

	"puzzlebot/solver/screenshot/internal/lattice"
)

// A grid is a lattice that looks like a board, whether or not it reads as one.
type grid struct {
	region
	lattice *lattice.Lattice
	// variety counts the different numbers that it shows clearly, and that a board of about its size could have.
	variety int
}

// boardLike picks out the grids, the most varied first. Text and pictures
// make lattices too, but mostly of doubtful or repeated digits.
func boardLike(lattices []*lattice.Lattice) (grids []grid) {
	const minVariety = 5
	for _, l := range lattices {
		mostCells := (l.Bounds.Dx() + 1) * (l.Bounds.Dy() + 1) // a row and a column may have been missed
		seen := map[int]bool{}
		filled := 0
		for at := range points(l.Bounds) {
			cell := l.Cell(at)
			if cell.Clarity > 0 {
				filled++
			}
			if cell.Clarity > 0.5 && cell.Shown > 0 && cell.Shown < mostCells {
				seen[cell.Shown] = true
			}
		}
		if len(seen) >= minVariety && 5*len(seen) >= 2*filled {
			grids = append(grids, grid{regionOf(l, l.Bounds), l, len(seen)})
		}
	}
	slices.SortStableFunc(grids, func(a, b grid) int { return cmp.Compare(b.variety, a.variety) })
	return grids
}

// closeUpPixels is the size of the largest close-up.
const closeUpPixels = 1_000_000

// closeUp returns the size of a face-on copy of the grid, and where its pixels come from.
func (g grid) closeUp() (size image.Point, source func(lattice.Point) lattice.Point) {
	const (
		goodHeight = 22  // of a digit, in pixels
		margin     = 2.3 // in cells from the outer numbers: room for a row that was missed, and for the one past it
	)
	l := g.lattice
	corner := lattice.At(l.Bounds.Min) - margin*(1+1i)
	span := lattice.At(l.Bounds.Size()) + (2*margin-1)*(1+1i)
	across, down := l.Steps(corner + span/2)
	width, height := real(span)*cmplx.Abs(across), imag(span)*cmplx.Abs(down)
	// Shrinking by more than half would skip pixels, and so thin strokes.
	scale := min(max(goodHeight/g.digitHeight, 0.5), math.Sqrt(closeUpPixels/(width*height)))
	size = image.Pt(int(width*scale), int(height*scale))
	perCol, perRow := real(span)/float64(size.X), imag(span)/float64(size.Y)
	return size, func(p lattice.Point) lattice.Point {
		return l.Locate(corner + complex(real(p)*perCol, imag(p)*perRow))
	}
}
