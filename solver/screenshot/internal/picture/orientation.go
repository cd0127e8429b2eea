package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"time"

	"puzzlebot/solver/screenshot/internal/work"
)

// An Orientation says, by its number in EXIF, how an image is stored.
type Orientation uint16

// The orientations that are not mirrored. Each is named for how the stored image looks.
const (
	Upright     Orientation = 1
	UpsideDown  Orientation = 3
	TurnedLeft  Orientation = 6
	TurnedRight Orientation = 8
)

const exifHeader = "Exif\x00\x00"

// orientationIn reads the tag from the first directory of EXIF data.
func orientationIn(exif []byte) Orientation {
	const tag, entrySize = 0x0112, 12
	tiff := bytes.TrimPrefix(exif, []byte(exifHeader))
	if len(tiff) < 8 {
		return Upright
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	start := order.Uint32(tiff[4:])
	if uint64(start)+2 > uint64(len(tiff)) {
		return Upright
	}
	entries := tiff[start+2:]
	for i := range min(int(order.Uint16(tiff[start:])), len(entries)/entrySize) {
		if entry := entries[i*entrySize:]; order.Uint16(entry) == tag {
			return Orientation(order.Uint16(entry[8:]))
		}
	}
	return Upright
}

// Apply returns an image that is stored this way upright.
func (o Orientation) Apply(budget *work.Budget, stored *image.RGBA) *image.RGBA {
	if o <= Upright || o > TurnedRight {
		return stored
	}
	size := stored.Rect.Size()
	origin := 0
	across, down := 4, stored.Stride
	flipsX := o == 2 || o == 3 || o == 7 || o == 8
	flipsY := o == 3 || o == 4 || o == 6 || o == 7
	transposes := o >= 5
	if flipsX {
		origin += (size.X - 1) * across
		across = -across
	}
	if flipsY {
		origin += (size.Y - 1) * down
		down = -down
	}
	if transposes {
		size = image.Pt(size.Y, size.X)
		across, down = down, across
	}
	upright := image.NewRGBA(image.Rectangle{Max: size})
	for y := 0; y < size.Y && budget.Spend(size.X, 6*time.Nanosecond); y++ {
		for x := range size.X {
			*(*[4]byte)(upright.Pix[y*upright.Stride+4*x:]) = [4]byte(stored.Pix[origin+x*across+y*down:])
		}
	}
	return upright
}
