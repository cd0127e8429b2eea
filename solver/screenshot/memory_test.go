package screenshot

import (
	"bytes"
	"context"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"testing"

	"puzzlebot/solver/internal/memorytest"
)

// These tests measure the whole heap, so none of them is parallel.

// tiled returns a PNG that is black wherever ink says, and white elsewhere.
func tiled(side int, ink func(x, y int) bool) []byte {
	img := image.NewGray(image.Rect(0, 0, side, side))
	for at := range points(img.Rect) {
		if !ink(at.X, at.Y) {
			img.SetGray(at.X, at.Y, color.Gray{Y: 0xff})
		}
	}
	return encodePNG(img)
}

// Dashes make the most shapes, dots the most components, and checks the most runs.
func dashes(x, y int) bool { return x%2 == 0 && y%7 != 0 }
func dots(x, y int) bool   { return x%2 == 0 && y%2 == 0 }
func checks(x, y int) bool { return (x+y)%2 == 0 }

// checkBytes returns the share of the stated memory that Read held.
func checkBytes(t *testing.T, name string, file []byte) float64 {
	t.Helper()
	held := memorytest.Peak(t.Context(), 8, func(ctx context.Context) { _, _ = Read(ctx, file) })
	stated := Bytes(file)
	t.Logf("%s: holds %d bytes, and states %d", name, held, stated)
	if held > stated {
		t.Errorf("%s: holds more than it states", name)
	}
	return float64(held) / float64(stated)
}

func TestBytesBoundsWhatReadHolds(t *testing.T) {
	if testing.Short() {
		t.Skip("left out by -short")
	}
	file := tiled(1000, dashes)
	if share := checkBytes(t, "dashes", file); share < 0.4 {
		t.Errorf("a busy image holds only %.2f of what is stated", share)
	}
}

func TestLongBytesBoundsLargeImages(t *testing.T) {
	skipUnlessLong(t)
	for name, file := range map[string][]byte{
		"dashes":         tiled(1940, dashes),
		"dots":           tiled(1940, dots),
		"doubled dots":   tiled(970, dots),
		"checks":         tiled(1940, checks),
		"noise":          encodePNG(noise(image.Pt(1900, 1900))),
		"one row":        encodePNG(image.NewNRGBA(image.Rect(0, 0, 13_000_000, 1))),
		"50 megapixels":  encodePNG(image.NewNRGBA(image.Rect(0, 0, 7000, 7000))),
		"a large photo":  encodeJPEG(blankPage(image.Pt(7000, 7000)), 50),
		"16 bits a part": encodePNG(image.NewNRGBA64(image.Rect(0, 0, 5000, 5000))),
	} {
		checkBytes(t, name, file)
	}
}

// pngOfSize returns a PNG whose header alone is of that size.
func pngOfSize(width, height uint32) []byte {
	const kind, body, checksum = 12, 16, 29
	file := encodePNG(blankPage(image.Pt(1, 1)))
	binary.BigEndian.PutUint32(file[body:], width)
	binary.BigEndian.PutUint32(file[body+4:], height)
	binary.BigEndian.PutUint32(file[checksum:], crc32.ChecksumIEEE(file[kind:checksum]))
	return file
}

func TestBytesCountsRowBuffers(t *testing.T) {
	const width = 12_000_000
	// The image, the decoder's two rows, and the row that is being shrunk.
	got := Bytes(pngOfSize(width, 1))
	want := int64(4 * 4 * width)
	if got < want {
		t.Errorf("got %d bytes, want at least %d", got, want)
	}
}

func TestBytesIsSmallForARefusedFile(t *testing.T) {
	for name, file := range map[string][]byte{
		"empty":           nil,
		"text":            []byte("1 2 3/4 5 6/7 8 0"),
		"too large":       append(pngOfSize(1, 1), bytes.Repeat([]byte{0}, MaxBytes)...),
		"too many pixels": pngOfSize(10_000, 10_000),
		"too wide":        pngOfSize(49_000_000, 1),
	} {
		if got := Bytes(file); got <= 0 || got > 1e5 {
			t.Errorf("%s: got %d bytes", name, got)
		}
	}
}
