package lattice

import (
	"image"
	"math/cmplx"
)

// A Point is x + yi, with y growing downwards.
type Point = complex128

// At converts a pixel's or a cell's coordinates.
func At(p image.Point) Point { return complex(float64(p.X), float64(p.Y)) }

// A Projection is the view of a flat grid through a camera: a homography from
// columns and rows to pixels.
type Projection struct {
	origin, across, down Point
	// depth is how the distance from the camera grows with the column and with the row.
	depth Point
}

// Locate returns the pixel at a column and row, which need not be whole.
func (p Projection) Locate(cell Point) Point {
	col, row := real(cell), imag(cell)
	scale := 1 / max(1+real(p.depth)*col+imag(p.depth)*row, 0.2)
	x := real(p.across)*col + real(p.down)*row
	y := imag(p.across)*col + imag(p.down)*row
	return p.origin + complex(x*scale, y*scale)
}

// Steps returns the way from a cell to the next in its row and in its column.
func (p Projection) Steps(cell Point) (across, down Point) {
	return p.Locate(cell+0.5) - p.Locate(cell-0.5), p.Locate(cell+0.5i) - p.Locate(cell-0.5i)
}

// An anchor ties a cell to a pixel.
type anchor struct{ cell, pixel Point }

// refit returns the projection that fits the anchors with the least squares,
// pulled towards one without perspective. They must not all be in a line.
func (p Projection) refit(anchors []anchor) Projection {
	const unknowns = 8
	var system [unknowns][unknowns + 1]float64
	// In units of one cell from the present origin, the pull is the same at any scale.
	unit := complex(cmplx.Abs(p.down), 0)
	for _, a := range anchors {
		c, r := real(a.cell), imag(a.cell)
		pixel := (a.pixel - p.origin) / unit
		x, y := real(pixel), imag(pixel)
		for _, equation := range [2][unknowns + 1]float64{
			{1, c, r, 0, 0, 0, -c * x, -r * x, x},
			{0, 0, 0, 1, c, r, -c * y, -r * y, y},
		} {
			for i := range system {
				for j, term := range equation {
					system[i][j] += equation[i] * term
				}
			}
		}
	}
	system[6][6] += 3
	system[7][7] += 3

	// Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
	for i := range system {
		if system[i][i] < 1e-9 {
			return p
		}
		for j := range system {
			if j != i {
				factor := system[j][i] / system[i][i]
				for k := range system[j] {
					system[j][k] -= factor * system[i][k]
				}
			}
		}
	}
	solved := func(x, y int) Point {
		return complex(system[x][unknowns]/system[x][x], system[y][unknowns]/system[y][y])
	}
	shift, depth := solved(0, 3), solved(6, 7)
	return Projection{
		origin: p.origin + unit*shift,
		across: unit * (solved(1, 4) - shift*complex(real(depth), 0)),
		down:   unit * (solved(2, 5) - shift*complex(imag(depth), 0)),
		depth:  depth,
	}
}
