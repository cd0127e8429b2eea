package draw

import (
	"math/rand/v2"
	"os"
	"testing"

	"puzzlebot/solver"
	"puzzlebot/solver/screenshot"
)

func checkReadsBack(t *testing.T, board solver.Board) {
	t.Helper()
	file, err := PNG(solver.Puzzle{Board: board, Goal: solver.Standard(board.Size())}, nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	readings, err := screenshot.Read(t.Context(), file)
	if err != nil || len(readings) != 1 || !readings[0].Sure || readings[0].Board != board {
		t.Errorf("%s was read as %v, %v", board, readings, err)
	}
}

func TestPicturesReadBack(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	// Three numbers, one of them a narrow 1, are the least from which to judge the grid.
	checkReadsBack(t, solver.Standard(solver.Size{Rows: 2, Cols: 2}).Swap(0, 1))
	for _, size := range []solver.Size{{Rows: 3, Cols: 4}, {Rows: 10, Cols: 2}} {
		checkReadsBack(t, solver.RandomBoard(solver.Standard(size), rng))
	}
}

func TestLongPicturesOfEverySizeReadBack(t *testing.T) {
	if os.Getenv("PUZZLEBOT_LONG_TESTS") != "1" {
		t.Skip("set PUZZLEBOT_LONG_TESTS=1 to run the long tests")
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for rows := solver.MinSide; rows <= solver.MaxSide; rows++ {
		for cols := solver.MinSide; cols <= solver.MaxSide; cols++ {
			goal := solver.Standard(solver.Size{Rows: rows, Cols: cols})
			// Small boards give the least evidence, and are the quickest to read.
			for range 1 + 40/(rows*cols) {
				checkReadsBack(t, solver.RandomBoard(goal, rng))
			}
		}
	}
}
