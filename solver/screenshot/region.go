package screenshot

import (
	"image"
	"iter"
	"math/cmplx"
	"slices"

	"puzzlebot/solver/screenshot/internal/lattice"
)

// A region is the part of an image that a rectangle of cells covers.
type region struct {
	// corners go clockwise from the top left. They are a little outside the
	// centres of the outer cells, so the regions of boards that abut stay apart.
	corners     [4]lattice.Point
	digitHeight float64 // in pixels
}

func regionOf(l *lattice.Lattice, area image.Rectangle) region {
	first, last := lattice.At(area.Min)-(0.2+0.2i), lattice.At(area.Max)-(0.8+0.8i)
	_, down := l.Steps((first + last) / 2)
	topRight := complex(real(last), imag(first))
	bottomLeft := complex(real(first), imag(last))
	cells := region{corners: [4]lattice.Point{first, topRight, last, bottomLeft}}
	r := cells.moved(l.Locate)
	r.digitHeight = l.DigitHeight * cmplx.Abs(down)
	return r
}

func (r region) top() float64    { return imag(r.corners[0]) }
func (r region) left() float64   { return real(r.corners[0]) }
func (r region) bottom() float64 { return imag(r.corners[2]) }

func (r region) moved(move func(lattice.Point) lattice.Point) region {
	for i, corner := range r.corners {
		r.corners[i] = move(corner)
	}
	return r
}

// overlaps reports whether no side of either region has the whole of the other outside it.
func (r region) overlaps(other region) bool { return !r.excludes(other) && !other.excludes(r) }

func (r region) excludes(other region) bool {
	for i, from := range r.corners {
		side := r.corners[(i+1)%len(r.corners)] - from
		inside := func(p lattice.Point) bool { return imag((p-from)*cmplx.Conj(side)) > 0 }
		if !slices.ContainsFunc(other.corners[:], inside) {
			return true
		}
	}
	return false
}

// points yields the points of a rectangle in reading order.
func points(area image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}
