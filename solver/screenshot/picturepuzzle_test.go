package screenshot

import (
	"math/rand/v2"
	"testing"

	"puzzlebot/solver"
	"puzzlebot/solver/screenshot/picturetest"
)

func scrambled(goal solver.Board, seed uint64) solver.Puzzle {
	return solver.Puzzle{Board: solver.RandomBoard(goal, rand.New(rand.NewPCG(seed, 1))), Goal: goal}
}

func TestLookPutsAPictureTogether(t *testing.T) {
	for seed, goal := range []solver.Board{
		solver.Standard(solver.Size{Rows: 3, Cols: 3}),
		solver.BlankFirst(solver.Size{Rows: 4, Cols: 4}),
		solver.Standard(solver.Size{Rows: 4, Cols: 3}),
		solver.Standard(solver.Size{Rows: 5, Cols: 5}),
	} {
		want := scrambled(goal, uint64(seed))
		found, err := Look(t.Context(), picturetest.PNG(picturetest.Screenshot(picturetest.Art(uint64(seed)), want)))
		if err != nil {
			t.Errorf("%v: %v", want, err)
		} else if found.Puzzle.Guesses[0] != want {
			t.Errorf("got %v, want %v", found.Puzzle.Guesses, want)
		}
	}
}
