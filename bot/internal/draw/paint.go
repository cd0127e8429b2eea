package draw

import (
	"image"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

func fill(canvas *image.Paletted, area image.Rectangle, index uint8) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := canvas.Pix[canvas.PixOffset(area.Min.X, y):][:area.Dx()]
		for x := range row {
			row[x] = index
		}
	}
}

// paste copies the area of source, which is in the same palette, to a corner on canvas.
func paste(canvas *image.Paletted, corner image.Point, source *image.Paletted, area image.Rectangle) {
	for y := range area.Dy() {
		row := source.Pix[source.PixOffset(area.Min.X, area.Min.Y+y):][:area.Dx()]
		copy(canvas.Pix[canvas.PixOffset(corner.X, corner.Y+y):], row)
	}
}

// fillRounded paints area in the ramp's last colour, with corners rounded off into its first.
func fillRounded(canvas *image.Paletted, area image.Rectangle, radius int, r ramp) {
	fill(canvas, area, r.shade(0xff))
	for y := range radius {
		for x := range radius {
			fromCentre := math.Hypot(float64(radius-x)-0.5, float64(radius-y)-0.5)
			shade := r.shade(uint8(0xff * min(max(float64(radius)-fromCentre+0.5, 0), 1)))
			canvas.SetColorIndex(area.Min.X+x, area.Min.Y+y, shade)
			canvas.SetColorIndex(area.Max.X-1-x, area.Min.Y+y, shade)
			canvas.SetColorIndex(area.Min.X+x, area.Max.Y-1-y, shade)
			canvas.SetColorIndex(area.Max.X-1-x, area.Max.Y-1-y, shade)
		}
	}
}

func frame(canvas *image.Paletted, area image.Rectangle, width int, index uint8) {
	inner := area.Inset(width)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if !image.Pt(x, y).In(inner) {
				canvas.SetColorIndex(x, y, index)
			}
		}
	}
}

// arrowhead paints a triangle that points along way, a unit step.
func arrowhead(canvas *image.Paletted, tip, way image.Point, length int, index uint8) {
	across := image.Pt(way.Y, way.X)
	for back := range length {
		for aside := -back; aside <= back; aside++ {
			at := tip.Sub(way.Mul(back)).Add(across.Mul(aside))
			canvas.SetColorIndex(at.X, at.Y, index)
		}
	}
}

func newFace(pixels int) (font.Face, error) {
	bold, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return nil, err
	}
	return opentype.NewFace(bold, &opentype.FaceOptions{Size: float64(pixels), DPI: 72})
}

// write centres text in area, which already has the ramp's first colour.
func write(canvas *image.Paletted, area image.Rectangle, face font.Face, text string, r ramp) {
	digit, _ := font.BoundString(face, "0")
	ink := image.NewAlpha(area)
	pen := font.Drawer{Dst: ink, Src: image.Opaque, Face: face, Dot: fixed.Point26_6{
		X: (fixed.I(area.Min.X+area.Max.X) - font.MeasureString(face, text)) / 2,
		Y: (fixed.I(area.Min.Y+area.Max.Y) - digit.Min.Y - digit.Max.Y) / 2,
	}}
	pen.DrawString(text)
	for i, coverage := range ink.Pix {
		if coverage > 0 {
			canvas.SetColorIndex(area.Min.X+i%ink.Stride, area.Min.Y+i/ink.Stride, r.shade(coverage))
		}
	}
}
