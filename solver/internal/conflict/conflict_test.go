package conflict

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/searchtest"
)

func TestSolveIsOptimal(t *testing.T) {
	searchtest.Check(t, grid.Shape{Rows: 3, Cols: 3}, 4, Solve)
	searchtest.Check(t, grid.Shape{Rows: 3, Cols: 3}, 0, Solve)
	searchtest.Check(t, grid.Shape{Rows: 4, Cols: 2}, 7, Solve)
}

func TestHelpersChangeNothing(t *testing.T) {
	searchtest.CheckLanes(t, Solve)
}

func TestDetoursAreTheFewestTilesToTakeOut(t *testing.T) {
	const n = 10
	rng := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		p := grid.Solved(grid.Shape{Rows: 2, Cols: n}, n)
		rng.Shuffle(n, func(i, j int) { p.At[i], p.At[j] = p.At[j], p.At[i] })
		fewest := n
		for leaving := range uint(1 << n) {
			var staying []grid.Cell
			for home, c := range p.At[:n] {
				if leaving>>home&1 == 0 {
					staying = append(staying, c)
				}
			}
			if slices.IsSorted(staying) {
				fewest = min(fewest, bits.OnesCount(leaving))
			}
		}
		if got := newBoard(&p).detours(rows, 0); got != fewest {
			t.Errorf("%v: %d detours, want %d", p.At[:n], got, fewest)
		}
	}
}

func TestSlideKeepsTheEstimateCurrent(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, shape := range []grid.Shape{{Rows: 2, Cols: 7}, {Rows: 5, Cols: 4}, {Rows: 10, Cols: 10}} {
		p := grid.Solved(shape, 3)
		neighbours := shape.Neighbours()
		b := newBoard(&p)
		estimate := 0
		for range 2000 {
			blank := p.At[p.Blank]
			from := neighbours[blank][rng.IntN(len(neighbours[blank]))]
			estimate += b.slide(from, blank)
			p.Slide(p.Occupant(from))
			if want := Estimate(&p); estimate != want {
				t.Fatalf("%v: the estimate has become %d, want %d", p, estimate, want)
			}
		}
	}
}
