package main

import (
	"image"
	"math"

	"golang.org/x/image/vector"
)

// A point is x + yi, with y growing downwards, so multiplying by i turns it clockwise.
type point = complex128

// An outline is a set of closed polygons.
type outline [][]point

func rectangle(x0, y0, x1, y1 float64) []point {
	return []point{complex(x0, y0), complex(x1, y0), complex(x1, y1), complex(x0, y1)}
}

// mapped returns a copy with every point moved.
func (o outline) mapped(move func(point) point) outline {
	moved := make(outline, len(o))
	for i, contour := range o {
		moved[i] = make([]point, len(contour))
		for j, p := range contour {
			moved[i][j] = move(p)
		}
	}
	return moved
}

func (o outline) shifted(by point) outline { return o.mapped(func(p point) point { return p + by }) }

// times scales and turns the outline about the origin.
func (o outline) times(by point) outline { return o.mapped(func(p point) point { return p * by }) }

// bounds returns the top left corner and the size.
func (o outline) bounds() (corner, size point) {
	x0, y0 := math.Inf(1), math.Inf(1)
	x1, y1 := math.Inf(-1), math.Inf(-1)
	for _, contour := range o {
		for _, p := range contour {
			x0, y0 = min(x0, real(p)), min(y0, imag(p))
			x1, y1 = max(x1, real(p)), max(y1, imag(p))
		}
	}
	return complex(x0, y0), complex(x1-x0, y1-y0)
}

func (o outline) width() float64 {
	_, size := o.bounds()
	return real(size)
}

// centred returns the outline one unit tall, with its middle at the origin.
func (o outline) centred() outline {
	corner, size := o.bounds()
	return o.shifted(-corner - size/2).times(complex(1/imag(size), 0))
}

// rasterise fills an outline that is measured in pixels, with a margin around it.
func (o outline) rasterise(margin point) *image.Alpha {
	corner, size := o.bounds()
	size += 2 * margin
	pen := vector.NewRasterizer(int(real(size))+2, int(imag(size))+2)
	for _, contour := range o.shifted(margin - corner) {
		pen.MoveTo(float32(real(contour[0])), float32(imag(contour[0])))
		for _, p := range contour[1:] {
			pen.LineTo(float32(real(p)), float32(imag(p)))
		}
		pen.ClosePath()
	}
	ink := image.NewAlpha(pen.Bounds())
	pen.Draw(ink, ink.Rect, image.Opaque, image.Point{})
	return ink
}
