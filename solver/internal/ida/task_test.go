package ida

import (
	"slices"
	"testing"
)

func TestDeepen(t *testing.T) {
	for name, c := range map[string]struct {
		atLeast, atMost, interruptAt int
		wantRounds                   []int
		wantAtLeast                  int
		wantFound                    bool
	}{
		"from the estimate":  {0, 99, 0, []int{5, 7, 9}, 9, true},
		"from a known bound": {7, 99, 0, []int{7, 9}, 9, true},
		"up to a limit":      {0, 7, 0, []int{5, 7}, 9, false},
		"interrupted":        {0, 99, 7, []int{5, 7}, 7, false},
	} {
		task := Task{AtLeast: c.atLeast, AtMost: c.atMost}
		task.Poll = func() bool { return task.AtLeast != c.interruptAt }
		var rounds []int
		found := task.Deepen(5, func(length int) bool {
			rounds = append(rounds, length)
			return task.Spend(PollEvery) && length == 9
		})
		if found != c.wantFound || task.AtLeast != c.wantAtLeast || !slices.Equal(rounds, c.wantRounds) {
			t.Errorf("%s: found %t, at least %d, rounds %v", name, found, task.AtLeast, rounds)
		}
	}
}
