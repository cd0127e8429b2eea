// Package searchtest checks searches against complete tables, which the
// solver's own tests check against a plain breadth-first search.
package searchtest

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/ida"
	"puzzlebot/solver/internal/table"
)

// Check gives solve positions at every distance from a goal of up to ten cells.
// It must find a shortest solution, and prove that there is no shorter one: also
// from an upper bound, and for positions that are their own mirror images.
func Check(t *testing.T, shape grid.Shape, blank grid.Cell, solve func(*ida.Task) (grid.Path, bool)) {
	t.Helper()
	distances := new(table.Set).For(shape, blank)
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range 5 * (distances.Diameter() + 1) {
		distance := i / 5
		p := distances.Pick(distance, rng)
		task := newTask(p)
		task.AtMost = distance - 2
		path, found := solve(task)
		tooShort := found && distance > 0
		if tooShort || task.AtLeast > distance {
			t.Fatalf("%v is %d moves away: found %v, proved %d", p, distance, path, task.AtLeast)
		}
		task.AtMost = math.MaxInt
		shortest := checkTask(t, task, distance, solve)

		// Stepping back and forth makes a longer solution to start from.
		if distance > 0 {
			bounded := newTask(p)
			bounded.Best = slices.Concat(slices.Repeat(shortest[:1], 2*(i%3)), shortest)
			checkTask(t, bounded, distance, solve)
		}
	}
	for _, p := range mirrorImages(shape, blank, 20) {
		checkTask(t, newTask(p), distances.Distance(&p), solve)
	}
}

// newTask returns a task with no limit, which is never interrupted.
func newTask(p grid.Position) *ida.Task {
	return &ida.Task{Position: p, AtMost: math.MaxInt, Poll: func() bool { return true }}
}

func checkTask(t *testing.T, task *ida.Task, distance int, solve func(*ida.Task) (grid.Path, bool)) grid.Path {
	t.Helper()
	path, found := solve(task)
	if !found || len(path) != distance || !Solves(task.Position, path) {
		t.Fatalf("%v is %d moves away: found %v", task.Position, distance, path)
	}
	return path
}

// mirrorImages returns solvable positions that are their own images: so many
// for each symmetry that keeps the blank's home in place.
func mirrorImages(shape grid.Shape, blank grid.Cell, count int) (all []grid.Position) {
	rng := rand.New(rand.NewPCG(3, 4))
	for _, y := range grid.Symmetries(shape)[1:] {
		if y.To != shape || y.Image[blank] != blank {
			continue
		}
		p := grid.Solved(shape, blank)
		for want := len(all) + count; len(all) < want; {
			// Swapping two pieces, and their images too, usually keeps the symmetry.
			next := p
			a, b := rng.IntN(shape.Cells()), rng.IntN(shape.Cells())
			next.At[a], next.At[b] = next.At[b], next.At[a]
			if y.Position(&next) != next {
				next.At[y.Image[a]], next.At[y.Image[b]] = next.At[y.Image[b]], next.At[y.Image[a]]
			}
			if y.Position(&next) == next {
				p = next
			}
			if p.Solvable() {
				all = append(all, p)
			}
		}
	}
	return all
}

// CheckLanes gives solve ever harder 4x4 positions, with the blank's home in cell 0,
// until a few have had rounds long enough to share. It must find the same solution
// with helpers as without, and as short a one as in a single lane.
func CheckLanes(t *testing.T, solve func(*ida.Task) (grid.Path, bool)) {
	t.Helper()
	p := grid.Solved(grid.Shape{Rows: 4, Cols: 4}, 0)
	rng := rand.New(rand.NewPCG(1, 2))
	for shared := 0; shared < 2; {
		for range 3 {
			next := p.Neighbours()[p.At[p.Blank]]
			p.Slide(p.Occupant(next[rng.IntN(len(next))]))
		}
		alone := newTask(p)
		alone.Helpers = func() int { return 0 }
		waves := 0
		helped := newTask(p)
		helped.Helpers = func() int {
			waves++
			return 3
		}
		got, _ := solve(helped)
		if waves == 0 {
			continue
		}
		shared++
		checkTask(t, newTask(p), len(got), solve)
		want := checkTask(t, alone, len(got), solve)
		if !slices.Equal(got, want) || helped.Nodes != alone.Nodes {
			t.Errorf("%v: found %v in %d nodes with helpers, and %v in %d without",
				p, got, helped.Nodes, want, alone.Nodes)
		}
	}
}

// Solves reports whether path is legal and leads from p to its goal.
func Solves(p grid.Position, path grid.Path) bool {
	for _, tile := range path {
		if p.Steps(p.At[tile], p.At[p.Blank]) != 1 {
			return false
		}
		p.Slide(tile)
	}
	return p == grid.Solved(p.Shape, p.Blank)
}
