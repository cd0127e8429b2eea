package draw

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	imagedraw "image/draw"
	"image/gif"
	"image/png"
	"strings"
	"testing"

	"golang.org/x/image/font"

	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

const hardest = "8 6 7/2 5 4/3 0 1"

func solve(tb testing.TB, text string) (solver.Puzzle, []solver.Tile) {
	tb.Helper()
	contents, err := notation.Read(text, notation.Hints{})
	reading, notOne := contents.One()
	if err := cmp.Or(err, notOne); err != nil {
		tb.Fatal(err)
	}
	s := solver.New(solver.Options{})
	defer s.Close()
	solution, err := s.Solve(tb.Context(), reading.Puzzle)
	if err != nil {
		tb.Fatal(err)
	}
	return reading.Puzzle, solution.Tiles
}

func still(t *testing.T, puzzle solver.Puzzle) image.Image {
	t.Helper()
	data, err := PNG(puzzle, nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func same(a, b image.Image, area image.Rectangle) bool {
	left, right := image.NewRGBA(area), image.NewRGBA(area)
	imagedraw.Draw(left, area, a, area.Min, imagedraw.Src)
	imagedraw.Draw(right, area, b, area.Min, imagedraw.Src)
	return bytes.Equal(left.Pix, right.Pix)
}

func TestEveryCellShowsItsOwnTile(t *testing.T) {
	sizes := []solver.Size{{Rows: 2, Cols: 2}, {Rows: 3, Cols: 3}, {Rows: 2, Cols: 10}, {Rows: 10, Cols: 10}}
	for _, size := range sizes {
		goal := solver.Standard(size)
		puzzle := solver.Puzzle{Board: goal.Swap(0, 1), Goal: goal}
		s, err := newScene(puzzle, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		picture := still(t, puzzle)
		looks := map[string]bool{}
		for cell, tile := range puzzle.Board.Tiles() {
			want := trayToHomeTile.shade(0xff)
			if tile == solver.Blank {
				want = trayToTile.shade(0)
			} else if cell < 2 {
				want = trayToTile.shade(0xff)
			}
			area := s.cell(cell)
			if got := picture.At(area.Min.X+area.Dx()/2, area.Min.Y+1); got != palette()[want] {
				t.Errorf("%s: cell %d is %v, want %v", size, cell, got, palette()[want])
			}
			looks[string(s.snapshot(area).Pix)] = true
		}
		if len(looks) != size.Cells() {
			t.Errorf("%s: only %d cells look different", size, len(looks))
		}
	}
}

func TestAnimationRestsOnEachBoardOfTheSolution(t *testing.T) {
	puzzle, tiles := solve(t, hardest)
	data, err := GIF(puzzle, nil, tiles, false)
	if err != nil {
		t.Fatal(err)
	}
	if len(data) > 500_000 {
		t.Errorf("31 moves take %d bytes", len(data))
	}
	animation, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}

	screen := image.NewRGBA(animation.Image[0].Bounds())
	rests := 0
	for i, frame := range animation.Image {
		imagedraw.Draw(screen, frame.Bounds(), frame, frame.Bounds().Min, imagedraw.Src)
		if animation.Delay[i] == frameDelay {
			continue
		}
		if rests > 0 {
			puzzle.Board, _ = puzzle.Board.Slide(tiles[rests-1])
		}
		if want := still(t, puzzle); !same(screen, want, want.Bounds().Inset(margin)) {
			t.Fatalf("after move %d the animation does not show %s", rests, puzzle.Board)
		}
		rests++
	}
	if rests != 32 || puzzle.Board != puzzle.Goal {
		t.Errorf("rested %d times and ended on %s", rests, puzzle.Board)
	}
}

func BenchmarkPNG(b *testing.B) {
	puzzle, _ := solve(b, hardest)
	benchmark(b, func() ([]byte, error) { return PNG(puzzle, nil, 0) })
}

func BenchmarkGIF31Moves(b *testing.B) {
	puzzle, tiles := solve(b, hardest)
	benchmark(b, func() ([]byte, error) { return GIF(puzzle, nil, tiles, false) })
}

func benchmark(b *testing.B, drawing func() ([]byte, error)) {
	b.Helper()
	var file []byte
	var err error
	for b.Loop() {
		if file, err = drawing(); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(len(file))/1000, "KB/file")
}

func withLabels(t *testing.T, labels string) solver.Puzzle {
	t.Helper()
	goal := solver.Standard(solver.Size{Rows: 2, Cols: 2})
	puzzle := solver.Puzzle{Board: goal, Goal: goal}
	var err error
	if puzzle.Labels, err = solver.NewLabels(strings.Fields(labels)); err != nil {
		t.Fatal(err)
	}
	return puzzle
}

func TestEqualTilesAreDrawnAlikeAndOthersApart(t *testing.T) {
	for labels, wantAlike := range map[string]bool{"A A Ж": true, "A B Ж": false} {
		puzzle := withLabels(t, labels)
		solved, _ := PNG(puzzle, nil, 0)
		puzzle.Board = puzzle.Board.Swap(0, 1)
		if swapped, err := PNG(puzzle, nil, 0); err != nil || bytes.Equal(solved, swapped) != wantAlike {
			t.Errorf("%s: error %v, or the pictures are not alike = %t", labels, err, wantAlike)
		}
	}
}

func TestALabelFitsItsTileOrIsRefused(t *testing.T) {
	const pitch = smallestCell
	face, err := faceToFit([]string{"1", "WWW"}, pitch)
	if err != nil || font.MeasureString(face, "WWW").Ceil() > pitch*5/6 {
		t.Errorf("WWW is wider than its tile, or %v", err)
	}
	if _, err := PNG(withLabels(t, "가 나 다"), nil, 0); !errors.Is(err, ErrNoGlyph) {
		t.Errorf("Hangul gets %v", err)
	}
}
