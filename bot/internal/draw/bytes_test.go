package draw

import (
	"bytes"
	"image/gif"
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
