package picture

import (
	"image"

	"puzzlebot/solver/screenshot/internal/work"
)

const pixelBytes = 4

// An Image is opaque pixels of red, green and blue. Turning one copies nothing.
type Image struct {
	Size image.Point

	pix []uint8
	// origin is the index of the top left pixel, and the others are the steps from a pixel to its neighbours.
	origin, across, down int
}

// newImage returns an empty Image if the budget cannot hold one of that size.
func newImage(budget *work.Budget, size image.Point) *Image {
	if !budget.Hold(pixelBytes * size.X * size.Y) {
		return &Image{}
	}
	return black(size)
}

func black(size image.Point) *Image {
	down := pixelBytes * size.X
	return &Image{Size: size, pix: make([]uint8, down*size.Y), across: pixelBytes, down: down}
}

// Bytes returns the memory that the budget holds for the image.
func (m *Image) Bytes() int { return len(m.pix) }

// At returns a pixel's red, green, blue and alpha.
func (m *Image) At(x, y int) *[pixelBytes]uint8 {
	return (*[pixelBytes]uint8)(m.pix[m.origin+x*m.across+y*m.down:])
}

// Bounds returns the whole of the image.
func (m *Image) Bounds() image.Rectangle { return image.Rectangle{Max: m.Size} }

// RGBA returns a copy in the standard library's form.
func (m *Image) RGBA() *image.RGBA {
	copied := image.NewRGBA(m.Bounds())
	for y := range m.Size.Y {
		for x := range m.Size.X {
			copy(copied.Pix[copied.PixOffset(x, y):], m.At(x, y)[:])
		}
	}
	return copied
}
