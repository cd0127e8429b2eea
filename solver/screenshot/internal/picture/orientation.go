package picture

import (
	"bytes"
	"encoding/binary"
	"image"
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

// Transposed exchanges x and y.
const Transposed Orientation = 5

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

// Apply returns an image that is stored this way upright. The two share their pixels.
func (o Orientation) Apply(stored *Image) *Image {
	m := *stored
	flipsX := o == 2 || o == 3 || o == 7 || o == 8
	flipsY := o == 3 || o == 4 || o == 6 || o == 7
	transposes := o >= 5 && o <= 8
	if flipsX {
		m.origin += (m.Size.X - 1) * m.across
		m.across = -m.across
	}
	if flipsY {
		m.origin += (m.Size.Y - 1) * m.down
		m.down = -m.down
	}
	if transposes {
		m.Size = image.Pt(m.Size.Y, m.Size.X)
		m.across, m.down = m.down, m.across
	}
	return &m
}
