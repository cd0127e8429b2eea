package words

import (
	"testing"

	"puzzlebot/solver"
)

func TestEveryCellHasAPlaceOfItsOwn(t *testing.T) {
	for _, l := range Languages() {
		for sides := range 16 {
			board := solver.Standard(solver.Size{Rows: 3 + sides/4, Cols: 3 + sides%4})
			seen := map[string]bool{}
			for _, tile := range board.Tiles() {
				seen[l.Tell(Place(board, tile))] = true
			}
			if len(seen) != board.Size().Cells() {
				t.Errorf("%s names the cells of %s: %v", l.Tag, board.Size(), seen)
			}
		}
	}
	board := solver.Standard(solver.Size{Rows: 4, Cols: 5})
	for tile, want := range map[solver.Tile]string{1: "top row, left", 8: "row 2, centre", 19: "bottom row, column 4"} {
		if got := Place(board, tile).String(); got != want {
			t.Errorf("tile %d is at %q, want %q", tile, got, want)
		}
	}
}
