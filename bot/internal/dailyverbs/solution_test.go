package dailyverbs

import (
	"testing"

	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/store"
	"puzzlebot/solver"
)

func FuzzReadMoves(f *testing.F) {
	goal := solver.Standard(store.FewestMoves.Size())
	puzzle := game.After(solver.Puzzle{Board: goal, Goal: goal}, 15, 11, 10)
	for _, text := range []string{
		"LUL", "10 11 15", puzzle.Board.String() + " to snail: rdr", "RL\nLUL", "10 ... 15", goal.String(),
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		attempt, err := readMoves(text, puzzle)
		if err != nil {
			return
		}
		if attempt.Puzzle != puzzle {
			t.Fatalf("%q is replayed on %v", text, attempt.Puzzle)
		}
		board := puzzle.Board
		for _, tile := range attempt.Tiles {
			var legal bool
			if board, legal = board.Slide(tile); !legal {
				t.Fatalf("%q has the illegal move %d", text, tile)
			}
		}
	})
}
