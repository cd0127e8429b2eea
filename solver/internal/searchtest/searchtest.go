// Package searchtest checks searches against complete tables, which the
// solver's own tests check against a plain breadth-first search.
package searchtest

import (
	"math"
	"math/rand/v2"
	"testing"

	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/ida"
	"puzzlebot/solver/internal/table"
)

// Check gives solve positions at every distance from a goal of up to ten cells.
// It must find a shortest solution, and prove that there is no shorter one.
func Check(t *testing.T, shape grid.Shape, blank grid.Cell, solve func(*ida.Task) (grid.Path, bool)) {
	t.Helper()
	distances, rng := new(table.Set).For(shape, blank), rand.New(rand.NewPCG(1, 2))
	for i := range 5 * (distances.Diameter() + 1) {
		distance := i / 5
		p := distances.Pick(distance, rng)
		task := ida.Task{Position: p, AtMost: distance - 2, Poll: func() bool { return true }}
		if path, found := solve(&task); found && distance > 0 || task.AtLeast > distance {
			t.Fatalf("%v is %d moves away: found %v, proved %d", p, distance, path, task.AtLeast)
		}
		task.AtMost = math.MaxInt
		if path, found := solve(&task); !found || len(path) != distance || !solves(p, path) {
			t.Fatalf("%v is %d moves away: found %v", p, distance, path)
		}
	}
}

func solves(p grid.Position, path grid.Path) bool {
	for _, tile := range path {
		if p.Steps(p.At[tile], p.At[p.Blank]) != 1 {
			return false
		}
		p.Slide(tile)
	}
	return p == grid.Solved(p.Shape, p.Blank)
}
