package pattern

import (
	"context"
	"errors"
	"os"
	"slices"
	"testing"

	"puzzlebot/solver/internal/grid"
)

// A placing is the cells of a pattern's tiles, then that of the blank.
type placing [MaxTiles + 1]grid.Cell

// plainDistances searches from the goal with no regions, snake or symmetry.
// Moves of other tiles are free, so they stay in the same layer.
func plainDistances(shape grid.Shape, blank grid.Cell, tiles []grid.Cell) map[placing]int {
	var goal placing
	n := copy(goal[:], tiles)
	neighbours := shape.Neighbours()
	goal[n] = blank
	distances := map[placing]int{}
	layer := []placing{goal}
	for distance := 0; len(layer) > 0; distance++ {
		var nextLayer []placing
		for i := 0; i < len(layer); i++ {
			here := layer[i]
			if _, seen := distances[here]; seen {
				continue
			}
			distances[here] = distance
			for _, c := range neighbours[here[n]] {
				next := here
				next[n] = c
				if tile := slices.Index(here[:n], c); tile >= 0 {
					next[tile] = here[n]
					nextLayer = append(nextLayer, next)
				} else {
					layer = append(layer, next)
				}
			}
		}
		layer = nextLayer
	}
	return distances
}

type patternCase struct {
	rows, cols int
	blank      grid.Cell
	tiles      []grid.Cell
	folds      bool
}

func TestTablesAgreeWithAPlainSearch(t *testing.T) {
	for _, c := range []patternCase{
		{4, 4, 15, []grid.Cell{14, 11, 10}, false}, // the blank is shut in at home
		{4, 4, 5, []grid.Cell{3, 7}, false},
		{4, 4, 1, []grid.Cell{3}, false},
		{3, 4, 5, []grid.Cell{8, 9, 10, 11}, true},
		{4, 3, 0, []grid.Cell{2, 5, 8, 11}, true},
		{2, 5, 1, []grid.Cell{0, 5, 6, 7, 8}, false},
		{2, 4, 1, []grid.Cell{0, 3, 4, 5, 6, 7}, true},
	} {
		checkTable(t, c)
	}
}

func TestLongTablesAgreeWithAPlainSearch(t *testing.T) {
	if os.Getenv("PUZZLEBOT_LONG_TESTS") != "1" {
		t.Skip("set PUZZLEBOT_LONG_TESTS=1 to run the long tests")
	}
	for _, c := range []patternCase{
		{4, 4, 0, []grid.Cell{3, 7, 11, 15}, true},
		{3, 3, 0, []grid.Cell{1, 2, 3, 4, 5, 6, 7}, false},
		{2, 5, 2, []grid.Cell{0, 1, 3, 4, 5, 6, 8, 9}, true},
	} {
		checkTable(t, c)
	}
}

// checkTable checks every entry, and every move between entries.
func checkTable(t *testing.T, c patternCase) {
	t.Helper()
	shape := grid.Shape{Rows: c.rows, Cols: c.cols}
	n := len(c.tiles)
	p, err := new(Library).Pattern(t.Context(), shape, c.blank, c.tiles)
	if err != nil {
		t.Fatal(err)
	}
	if d, _ := canonical(shape, c.blank, c.tiles); d.symmetric != c.folds {
		t.Errorf("%v: folded is %t", c, d.symmetric)
	}
	distances := plainDistances(shape, c.blank, c.tiles)
	neighbours := shape.Neighbours()
	for here, want := range distances {
		position := grid.Position{Shape: shape, Blank: c.blank} // Locate ignores the other tiles
		position.At[c.blank] = here[n]
		for i, home := range c.tiles {
			position.At[home] = here[i]
		}
		state := p.Locate(&position)
		if state.Distance() != want {
			t.Fatalf("%v: %v is at distance %d, want %d", c, here, state.Distance(), want)
		}
		for tile, from := range here[:n] {
			if !slices.Contains(neighbours[here[n]], from) {
				continue
			}
			there := here
			there[tile] = here[n]
			there[n] = from
			move := p.Move(from, here[n])
			lookup := []Lookup{{Move: &move, State: state}}
			LookUp(lookup, []uint8{0})
			next := lookup[0].After()
			if next.Distance() != distances[there] {
				t.Fatalf("%v: from %v, %v is at distance %d, want %d",
					c, here, there, next.Distance(), distances[there])
			}
		}
	}
}

func TestLibrarySharesTablesAndKeepsNoUnfinishedOne(t *testing.T) {
	var library Library
	shape := grid.Shape{Rows: 4, Cols: 4}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := library.Pattern(cancelled, shape, 5, []grid.Cell{0, 1, 2})
	if !errors.Is(err, context.Canceled) || len(library.tables) > 0 {
		t.Errorf("a cancelled build returned %v and left %d tables", err, len(library.tables))
	}
	for _, tiles := range [][]grid.Cell{{0, 1, 2}, {3, 7, 11}, {15, 14, 13}} {
		if _, err := library.Pattern(t.Context(), shape, 5, tiles); err != nil || len(library.tables) != 1 {
			t.Errorf("%v: %d tables, %v; want one", tiles, len(library.tables), err)
		}
	}
}
