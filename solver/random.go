package solver

import (
	"math/rand/v2"

	"puzzlebot/solver/internal/grid"
)

// RandomBoard draws uniformly from the boards that can reach goal.
func RandomBoard(goal Board, rng *rand.Rand) Board {
	if !goal.Size().Valid() {
		return Board{}
	}
	p := grid.Solved(goal.shape(), goal.blank)
	for {
		rng.Shuffle(p.Cells(), func(i, j int) { p.At[i], p.At[j] = p.At[j], p.At[i] })
		if p.Solvable() { // half of all shuffles are
			return boardAt(&p, goal)
		}
	}
}
