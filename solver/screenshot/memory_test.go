package screenshot

import (
	"context"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"math"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"testing"

	"puzzlebot/solver"
	"puzzlebot/solver/internal/memorytest"
	"puzzlebot/solver/internal/yield"
	"puzzlebot/solver/screenshot/picturetest"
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

// bytesTaken returns the most memory that some work takes. It stops the runtime's
// own collections, as a large heap all but does, so that garbage counts.
func bytesTaken(ctx context.Context, run func(context.Context)) (took int64) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	before := memorytest.Live()
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	measure := func() {
		metrics.Read(heap)
		took = max(took, int64(heap[0].Value.Uint64())-before)
	}
	run(yield.With(ctx, measure))
	measure()
	return took
}

// checkBytes returns the share of the stated memory that Look took.
func checkBytes(t *testing.T, name string, file []byte) float64 {
	t.Helper()
	took := bytesTaken(t.Context(), func(ctx context.Context) { _, _ = Look(ctx, file) })
	stated := must(Bytes(file, math.MaxInt64))
	runtime.KeepAlive(file)
	t.Logf("%s: takes %d bytes, and states %d", name, took, stated)
	if took > stated {
		t.Errorf("%s: takes more than it states", name)
	}
	return float64(took) / float64(stated)
}

func TestBytesBoundsWhatReadTakes(t *testing.T) {
	if testing.Short() {
		t.Skip("left out by -short")
	}
	if share := checkBytes(t, "dashes", tiled(1000, dashes)); share < 0.6 {
		t.Errorf("a busy image takes only %.2f of what is stated", share)
	}
}

func TestLongBytesBoundsBusyAndLargeImages(t *testing.T) {
	skipUnlessLong(t)
	for name, file := range map[string][]byte{
		"dots":          tiled(1000, dots),
		"doubled dots":  tiled(500, dots),
		"checks":        tiled(1000, checks),
		"noise":         encodePNG(noise(image.Pt(600, 600))),
		"numbers":       encodePNG(tableOfNumbers(30)),
		"a large photo": encodeJPEG(image.NewGray(image.Rect(0, 0, 6000, 5000)), 50),
	} {
		checkBytes(t, name, file)
	}
}

func TestLongBytesBoundAPicturePuzzle(t *testing.T) {
	skipUnlessLong(t)
	// A busy square is the most to search, and the largest board the most to arrange.
	art, page := picturetest.Art(1), blankPage(image.Pt(640, 640))
	draw.Draw(page, page.Rect, noise(page.Rect.Size()), image.Point{}, draw.Src)
	solvedPage := blankPage(page.Rect.Size())
	copy(solvedPage.Pix, page.Pix)
	draw.Draw(solvedPage, art.Rect, art, image.Point{}, draw.Src)
	board := picturetest.Screenshot(art, scrambled(solver.Standard(square(6)), 1))
	draw.Draw(page, page.Rect, board, image.Point{}, draw.Src)
	checkBytes(t, "a picture puzzle", encodePNG(page))

	puzzle, solved := lookAt(t, page), lookAt(t, solvedPage)
	took := bytesTaken(t.Context(), func(ctx context.Context) { must(Match(ctx, puzzle, solved)) })
	if took > MatchBytes {
		t.Errorf("Match takes %d bytes", took)
	}
	file, before := encodePNG(page), memorytest.Live()
	kept := must(LookAtPicture(t.Context(), file)).Puzzle
	if holds := memorytest.Live() - before; holds > kept.Bytes() {
		t.Errorf("a puzzle holds %d bytes, and states %d", holds, kept.Bytes())
	}
	runtime.KeepAlive([]Contents{puzzle, solved, {Puzzle: kept}})
	runtime.KeepAlive(file)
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

func TestBytesFollowsTheSizeOfAnImage(t *testing.T) {
	for _, test := range []struct {
		width, height uint32
		most          int64
	}{
		{300, 300, 18e6},
		{640, 480, 27e6},
		{1170, 2532, 56e6},
	} {
		if got, err := Bytes(pngOfSize(test.width, test.height), test.most); err != nil || got < test.most*9/10 {
			t.Errorf("%v: got %d, %v", test, got, err)
		}
	}
}

func TestBytesSaysWhyAFileIsRefused(t *testing.T) {
	for cause, file := range map[string][]byte{
		"not a PNG":       []byte("1 2 3/4 5 6/7 8 0"),
		"limit of 20 MB":  append(pngOfSize(1, 1), make([]byte, MaxBytes)...),
		"51 megapixels":   pngOfSize(10_000, 10_000),
		"on a side":       pngOfSize(49_000_000, 1),
		"too much memory": pngOfSize(7000, 7000),
	} {
		if _, err := Bytes(file, 100e6); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}
