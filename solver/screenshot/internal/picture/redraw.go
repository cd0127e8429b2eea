package picture

import (
	"encoding/binary"
	"image"
	"image/draw"
	"time"

	"puzzlebot/solver/screenshot/internal/work"
)

// MaxPixels is the size of the largest image that is worked on. A 1440p screen fits.
const MaxPixels = 3_800_000

// maxSide keeps coordinates within 16 bits, even in a copy of twice the size.
const maxSide = 16_000

// blockSide returns the side of the smallest square blocks that bring an image within maxPixels.
func blockSide(size image.Point, maxPixels int) int {
	fits := func(size image.Point) bool { return size.X*size.Y <= maxPixels && max(size.X, size.Y) <= maxSide }
	block := 1
	for !fits(size.Div(block)) {
		block++
	}
	return block
}

// shrinkBytes is the memory of shrink's result, and of its row and sums.
func shrinkBytes(size image.Point, block int) int {
	small := size.Div(block)
	return pixelBytes * (small.X*small.Y + size.X + 8*small.X)
}

// shrink averages square blocks of pixels, and makes the result opaque. It
// converts one row at a time, so that it needs no second copy at full size.
func shrink(budget *work.Budget, source image.Image, block int) *Image {
	bounds := source.Bounds()
	small := newImage(budget, bounds.Size().Div(block))
	row := image.NewRGBA(image.Rect(0, 0, small.Size.X*block, 1))
	sums := make([]int, small.down)
	lines := min(block, 3) // of each block, evenly spread: more would only take longer
	for y := 0; y < small.Size.Y && budget.Spend(lines*row.Rect.Dx(), 8*time.Nanosecond); y++ {
		out := small.pix[y*small.down:][:small.down]
		clear(sums)
		for line := range lines {
			draw.Draw(row, row.Rect, source, bounds.Min.Add(image.Pt(0, y*block+line*block/lines)), draw.Src)
			if block > 1 {
				addBlocks(sums, row.Pix, block)
			}
		}
		if block == 1 {
			copy(out, row.Pix)
		} else {
			for i, sum := range sums {
				out[i] = uint8(uint32(sum) / uint32(block*lines))
			}
		}
		flatten(out)
	}
	return small
}

func addBlocks(sums []int, row []uint8, block int) {
	for ; len(sums) >= 4; sums = sums[4:] {
		for range block {
			r, g, b, a := row[0], row[1], row[2], row[3]
			sums[0] += int(r)
			sums[1] += int(g)
			sums[2] += int(b)
			sums[3] += int(a)
			row = row[4:]
		}
	}
}

// flatten lays pixels over a grey against which both black and white digits show.
func flatten(row []uint8) {
	const backdrop = 180
	for ; len(row) >= 4; row = row[4:] {
		if row[3] != 0xff {
			behind := uint8(int(0xff-row[3]) * backdrop / 0xff)
			row[0] += behind
			row[1] += behind
			row[2] += behind
			row[3] = 0xff
		}
	}
}

// Warp draws an image of a given size, taking each pixel, as x + yi, from the
// place in source that from gives. Past its edges, source goes on unchanged.
func Warp(budget *work.Budget, source *Image, size image.Point, from func(complex128) complex128) *Image {
	warped := newImage(budget, size)
	last := source.Size.Sub(image.Pt(1, 1))
	for y := 0; y < size.Y && budget.Spend(size.X, 30*time.Nanosecond); y++ {
		for x := range size.X {
			at := from(complex(float64(x)+0.5, float64(y)+0.5))
			// These are in 256ths of a pixel.
			fineX := min(max(int(256*real(at))-128, 0), 256*last.X)
			fineY := min(max(int(256*imag(at))-128, 0), 256*last.Y)
			across, down := uint32(fineX&0xff), uint32(fineY&0xff)

			left, right := fineX>>8, min(fineX>>8+1, last.X)
			top, bottom := fineY>>8, min(fineY>>8+1, last.Y)
			upper := blend(source.packed(left, top), source.packed(right, top), across)
			lower := blend(source.packed(left, bottom), source.packed(right, bottom), across)
			binary.LittleEndian.PutUint32(warped.At(x, y)[:], blend(upper, lower, down))
		}
	}
	return warped
}

func (m *Image) packed(x, y int) uint32 { return binary.LittleEndian.Uint32(m.At(x, y)[:]) }

// blend goes from one pixel some 256ths of the way to another, two colours at a time.
func blend(from, to, way uint32) uint32 {
	const alternate = 0x00ff00ff
	redBlue := from&alternate*(256-way) + to&alternate*way
	greenAlpha := from>>8&alternate*(256-way) + to>>8&alternate*way
	return redBlue>>8&alternate | greenAlpha&^alternate
}

// Resized returns a part of the image at another size, each pixel being the mean of those
// that it covers. The caller holds the memory. It is black where the budget has run out.
func (m *Image) Resized(budget *work.Budget, part image.Rectangle, size image.Point) *Image {
	out := black(size)
	covered := func(i, n, from, length int) (int, int) {
		first := from + i*length/n
		return first, max(from+(i+1)*length/n, first+1)
	}
	perRow := 4*size.X + part.Dx()*part.Dy()/size.Y
	for y := 0; y < size.Y && budget.Spend(perRow, 4*time.Nanosecond); y++ {
		top, bottom := covered(y, size.Y, part.Min.Y, part.Dy())
		for x := range size.X {
			left, right := covered(x, size.X, part.Min.X, part.Dx())
			*out.At(x, y) = m.mean(left, top, right, bottom)
		}
	}
	return out
}

func (m *Image) mean(left, top, right, bottom int) [pixelBytes]uint8 {
	count := uint32((right - left) * (bottom - top))
	red, green, blue := count/2, count/2, count/2
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			p := m.At(x, y)
			red, green, blue = red+uint32(p[0]), green+uint32(p[1]), blue+uint32(p[2])
		}
	}
	return [pixelBytes]uint8{uint8(red / count), uint8(green / count), uint8(blue / count), 0xff}
}
