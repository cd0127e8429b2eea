package grid

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestNeighbours(t *testing.T) {
	got := Shape{2, 3}.Neighbours()
	want := [][]Cell{{1, 3}, {0, 2, 4}, {1, 5}, {0, 4}, {1, 3, 5}, {2, 4}}
	if !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSymmetriesKeepDistancesAndCanBeUndone(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for shape, count := range map[Shape]int{{4, 4}: 8, {3, 4}: 4, {6, 2}: 4, {10, 9}: 4} {
		p := Solved(shape, 1)
		rng.Shuffle(shape.Cells(), func(i, j int) { p.At[i], p.At[j] = p.At[j], p.At[i] })
		images := map[Position]bool{}
		for _, y := range Symmetries(shape) {
			image := y.Position(&p)
			back := y.Inverse()
			images[image] = true
			if image.Rows > image.Cols || image.Manhattan() != p.Manhattan() || image.Solvable() != p.Solvable() {
				t.Errorf("%v changes the puzzle", y)
			}
			if back.Position(&image) != p {
				t.Errorf("the inverse of %v does not undo it", y)
			}
		}
		if len(images) != count {
			t.Errorf("%v has %d symmetries, want %d", shape, len(images), count)
		}
	}
}

func TestCanonicalGoals(t *testing.T) {
	for shape, want := range map[Shape][]Cell{
		{3, 3}: {0, 1, 0, 1, 4, 1, 0, 1, 0},
		{4, 2}: {0, 0, 1, 1, 1, 1, 0, 0},
		{4, 4}: {0, 1, 1, 0, 1, 5, 5, 1, 1, 5, 5, 1, 0, 1, 1, 0},
	} {
		for blank := range Cell(shape.Cells()) {
			if got := Canonical(shape, blank).Image[blank]; got != want[blank] {
				t.Errorf("%v: the blank goes from %d to %d, want %d", shape, blank, got, want[blank])
			}
		}
	}
}

func TestMovesKeepSolvabilityAndSwapsChangeIt(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, shape := range []Shape{{2, 2}, {3, 4}, {4, 3}, {5, 5}, {10, 10}} {
		p := Solved(shape, 2)
		neighbours := shape.Neighbours()
		for range 500 {
			next := neighbours[p.At[p.Blank]]
			p.Slide(p.Occupant(next[rng.IntN(len(next))]))
			swapped := p
			swapped.At[0], swapped.At[1] = p.At[1], p.At[0]
			if !p.Solvable() || swapped.Solvable() {
				t.Fatalf("%v: solvable %t, and %t after a swap", p, p.Solvable(), swapped.Solvable())
			}
		}
	}
}
