package draw

import (
	"bytes"
	"image"
	"image/gif"
	"math/rand/v2"
	"slices"
	"testing"

	"puzzlebot/solver"
)

func TestBytesCoversEveryFrameOfAnAnimation(t *testing.T) {
	for side, moves := range map[int]int{3: 31, 10: smoothMoves + 1} {
		size := solver.Size{Rows: side, Cols: side}
		goal := solver.Standard(size)
		tiles := make([]solver.Tile, moves)
		for i := range tiles {
			tiles[i] = solver.Tile(size.Cells() - 1) // to and fro
		}
		file, err := GIF(solver.Puzzle{Board: goal, Goal: goal}, nil, tiles, false)
		if err != nil {
			t.Fatal(err)
		}
		animation, err := gif.DecodeAll(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		held := int64(len(file))
		for _, frame := range animation.Image {
			held += int64(len(frame.Pix))
		}
		if stated := Bytes(size, nil, moves); stated < held || stated > 3*held {
			t.Errorf("%s: stated %d bytes for %d", size, stated, held)
		}
	}
}

func TestAnAnimationOfNoisyPiecesStaysSmallEnoughToSend(t *testing.T) {
	const moves, sendable = 80, 5_000_000
	size := solver.Size{Rows: 4, Cols: 4}
	noise := rand.NewChaCha8([32]byte{})
	pieces := make(Pieces, size.Cells())
	for i := range pieces {
		pieces[i] = image.NewRGBA(image.Rect(0, 0, 96, 96))
		_, _ = noise.Read(pieces[i].Pix)
	}
	goal := solver.Standard(size)
	file, err := GIF(solver.Puzzle{Board: goal, Goal: goal}, pieces, slices.Repeat([]solver.Tile{15}, moves), true)
	if stated := Bytes(size, pieces, moves); err != nil || len(file) > sendable || stated < 3*int64(len(file)) {
		t.Errorf("stated %d bytes for a file of %d: %v", stated, len(file), err)
	}
}
