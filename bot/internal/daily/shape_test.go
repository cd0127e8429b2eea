package daily

import (
	"math/rand/v2"
	"testing"

	"puzzlebot/solver"
)

func TestShapeSeesThroughDisguises(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		goal := solver.Standard(Size())
		plain := solver.Puzzle{Board: solver.RandomBoard(goal, rng), Goal: goal}
		labels := rng.Perm(8)
		disguise := func(board solver.Board, source [9]int) solver.Board {
			numbers := make([]int, 9)
			for cell, from := range source {
				if tile := board.At(from); tile != solver.Blank {
					numbers[cell] = labels[tile-1] + 1
				}
			}
			disguised, err := solver.NewBoard(Size(), numbers)
			if err != nil {
				t.Fatal(err)
			}
			return disguised
		}
		for name, source := range map[string][9]int{
			"renumbered": {0, 1, 2, 3, 4, 5, 6, 7, 8},
			"turned":     {6, 3, 0, 7, 4, 1, 8, 5, 2},
			"mirrored":   {2, 1, 0, 5, 4, 3, 8, 7, 6},
		} {
			board, goal := disguise(plain.Board, source), disguise(plain.Goal, source)
			for _, p := range []solver.Puzzle{{Board: board, Goal: goal}, {Board: goal, Goal: board}} {
				if shapeOf(p) != shapeOf(plain) {
					t.Fatalf("%v, %s as %v, has another shape", plain, name, p)
				}
			}
		}
	}
}

func TestPuzzlesOfOneShapeAreEquallyFar(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	s := solver.New(solver.Options{})
	distances := map[shape]int{}
	const puzzles = 20_000
	for range puzzles {
		goal := solver.RandomBoard(solver.Standard(Size()), rng)
		p := solver.Puzzle{Board: solver.RandomBoard(goal, rng), Goal: goal}
		distance, err := s.Distance(t.Context(), p)
		known, seen := distances[shapeOf(p)]
		if err != nil || seen && known != distance {
			t.Fatalf("%v takes %d moves (%v), and another of its shape %d", p, distance, err, known)
		}
		distances[shapeOf(p)] = distance
	}
	if len(distances) == puzzles || len(distances) < puzzles/2 {
		t.Errorf("%d shapes among %d puzzles", len(distances), puzzles)
	}
}
