package buttons

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
)

func TestEveryWalkOnAPictureFitsItsButtons(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	keeper := NewKeeper(nil, time.Now)
	for moves := 150; moves < 250; moves++ { // across the length from which the state is stored
		w := randomWalk(solver.Size{Rows: 6, Cols: 6}, moves, rng)
		rows := ForPicture(keeper.Shorten(StepControls(words.Choose(), w)), math.MaxInt32)
		for _, b := range slices.Concat(rows...) {
			press, err := keeper.Read(t.Context(), b.Payload)
			hasImage := press.Pictured && press.Image == math.MaxInt32
			if err != nil || !hasImage || !slices.Equal(press.Walk.Tiles, w.Tiles) {
				t.Fatalf("%s after %d moves: %+v, %v", b.Label, moves, press, err)
			}
		}
	}
}

func TestPostedButtonsOfAnImageStillOpen(t *testing.T) {
	puzzle := solvedBy(solver.Size{Rows: 3, Cols: 3}, []solver.Tile{5, 8})
	yes := Press{Action: Confirm, Puzzle: puzzle, ID: int(Hint), Image: 77, Pictured: true}
	afterRestart(t, newFakeStore(), "1U01QMwC0gAACTWCcuiQ", yes)
	afterRestart(t, newFakeStore(), "1U01RyAAZ0Q", Press{Action: NextGuess, Image: 77, Pictured: true})
}
