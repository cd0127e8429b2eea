package ida

import (
	"slices"
	"testing"

	"puzzlebot/solver/internal/grid"
)

func TestDeepen(t *testing.T) {
	const estimate, shortest = 3, 9
	for name, c := range map[string]struct {
		atLeast, atMost, best, interruptAt int
		wantRounds                         []int
		wantAtLeast                        int
		wantFound                          bool
	}{
		"from the estimate":        {0, 99, 0, 0, []int{3, 5, 7, 9}, 9, true},
		"from a known bound":       {7, 99, 0, 0, []int{7, 9}, 9, true},
		"up to a limit":            {0, 7, 0, 0, []int{3, 5, 7}, 9, false},
		"interrupted":              {0, 99, 0, 7, []int{3, 5, 7}, 7, false},
		"with a shortest solution": {0, 99, 9, 0, []int{3, 7}, 9, true},
		"with a longer one":        {0, 99, 11, 0, []int{3, 5, 9, 7}, 9, true},
		"with a far longer one":    {0, 99, 13, 0, []int{3, 5, 7, 11}, 9, true},
		"interrupted after a skip": {0, 99, 9, 7, []int{3, 7}, 5, false},
	} {
		var rounds []int
		task := Task{AtLeast: c.atLeast, AtMost: c.atMost, Best: make(grid.Path, c.best)}
		task.Poll = func() bool { return rounds[len(rounds)-1] != c.interruptAt }
		path, found := task.Deepen(estimate, func(length int) (grid.Path, bool) {
			rounds = append(rounds, length)
			task.spend(PollEvery)
			return make(grid.Path, shortest), length >= shortest
		})
		wrongResult := found != c.wantFound || found && len(path) != shortest
		if wrongResult || task.AtLeast != c.wantAtLeast || !slices.Equal(rounds, c.wantRounds) {
			t.Errorf("%s: found %t in %d moves, at least %d, rounds %v", name, found, len(path), task.AtLeast, rounds)
		}
	}
}
