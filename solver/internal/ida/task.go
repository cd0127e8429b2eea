// Package ida is the part of iterative-deepening A* that does not depend on
// the estimate (Korf, "Depth-First Iterative-Deepening", 1985).
//
// Each round searches depth first for a solution of exactly some length, and
// abandons a branch once the moves made plus an estimate of those left exceed
// it. The estimates never exceed the truth, so a round that fails proves that
// no solution is that short, and the first one found is a shortest. Lengths go
// up by two, since all solutions of a position are odd or all are even.
package ida

import "puzzlebot/solver/internal/grid"

// PollEvery is the number of nodes between polls: a millisecond or two of work.
const PollEvery = 1 << 14

// A Task is a solvable position and what has been proved about it. One that
// was interrupted can be taken up again, by the same search or a better one.
type Task struct {
	Position grid.Position
	AtLeast  int // no solution is shorter; 0, or of the solutions' parity
	AtMost   int // longer solutions are of no interest

	// Poll is called after every PollEvery nodes, and returns false to interrupt.
	Poll func() bool

	unpolled    int
	interrupted bool
}

// Deepen runs rounds, starting no lower than estimate, until one finds a
// solution. It returns false if AtLeast passes AtMost, or on an interruption.
func (t *Task) Deepen(estimate int, round func(length int) (found bool)) bool {
	t.interrupted = false
	for t.AtLeast = max(t.AtLeast, estimate); t.AtLeast <= t.AtMost; t.AtLeast += 2 {
		if round(t.AtLeast) {
			return true
		}
		if t.interrupted {
			break // an unfinished round proves nothing
		}
	}
	return false
}

// Spend counts nodes. Once it returns false, the round should end.
func (t *Task) Spend(nodes int) bool {
	if t.unpolled += nodes; t.unpolled >= PollEvery && !t.interrupted {
		t.unpolled, t.interrupted = 0, !t.Poll()
	}
	return !t.interrupted
}
