package solver

import (
	"fmt"
	"math/rand/v2"

	"puzzlebot/solver/internal/table"
)

// Tabled reports whether the size has up to ten cells, so that its answers are
// lookups and never searches.
func (s Size) Tabled() bool { return s.Valid() && s.Cells() <= table.MaxCells }

// Diameter returns the greatest distance of any board from goal. It reports
// false unless the size is Tabled.
func (s *Solver) Diameter(goal Board) (int, bool) {
	if !goal.Size().Tabled() {
		return 0, false
	}
	return s.tables.For(goal.shape(), goal.blank).Diameter(), true
}

// Scramble draws uniformly from the boards exactly distance moves from goal.
// The size must be Tabled, and the distance from 0 to the Diameter.
func (s *Solver) Scramble(goal Board, distance int, rng *rand.Rand) (Board, error) {
	diameter, ok := s.Diameter(goal)
	if !ok {
		return Board{}, fmt.Errorf("a scramble at an exact distance needs a board of up to %d cells, not %s",
			table.MaxCells, goal.Size())
	}
	if distance < 0 || distance > diameter {
		return Board{}, fmt.Errorf("a %s board is from 0 to %d moves from this goal, never %d",
			goal.Size(), diameter, distance)
	}
	position := s.tables.For(goal.shape(), goal.blank).Pick(distance, rng)
	return boardAt(&position, goal), nil
}
