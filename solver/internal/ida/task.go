// Package ida is the part of iterative-deepening A* that does not depend on
// the estimate (Korf, "Depth-First Iterative-Deepening", 1985).
//
// Each round searches depth first for a solution of up to some length, and
// abandons a branch once the moves made plus an estimate of those left exceed
// it. The estimates never exceed the truth, so a round that fails proves that
// no solution is that short. Lengths go up by two, since all solutions of a
// position are odd or all are even.
package ida

import "puzzlebot/solver/internal/grid"

// PollEvery is the number of nodes between polls: a millisecond or two of work.
const PollEvery = 1 << 14

// A Task is a solvable position and what has been proved about it. One that
// was interrupted can be taken up again, by the same search or a better one.
// Its functions are called only on the goroutine that works on it.
type Task struct {
	Position grid.Position
	AtLeast  int       // no solution is shorter; 0, or of the solutions' parity
	AtMost   int       // longer solutions are of no interest
	Best     grid.Path // the shortest solution known, or nil
	Nodes    int       // tried so far

	// Poll is called after every PollEvery nodes, and returns false to interrupt.
	Poll func() bool
	// BeforeRound, if not nil, is the time to set Best by other means.
	BeforeRound func()
	// Helpers, if not nil, says how many more goroutines may work on a long round
	// for the next few milliseconds. What is found does not depend on its answers.
	Helpers func() int

	polled      int // the Nodes that polls have covered
	interrupted bool
}

// Deepen runs rounds, starting no lower than estimate, until a solution is
// proved shortest. It returns false if AtLeast passes AtMost, or on an interruption.
func (t *Task) Deepen(estimate int, round func(length int) (path grid.Path, found bool)) (grid.Path, bool) {
	t.interrupted = false
	t.AtLeast = max(t.AtLeast, estimate)
	for t.AtLeast <= t.AtMost {
		if t.BeforeRound != nil {
			t.BeforeRound()
		}
		length := t.AtLeast
		switch len(t.Best) - length {
		case 0:
			return t.Best, true
		case 4:
			length += 2 // if Best is a shortest, this round alone proves it
		}
		path, found := round(length)
		switch {
		case found:
			t.Best = path
		case t.interrupted:
			return nil, false // an unfinished round proves nothing
		default:
			t.AtLeast = length + 2
		}
	}
	return nil, false
}

// spend counts nodes, and makes the polls that are due.
func (t *Task) spend(nodes int) {
	t.Nodes += nodes
	for t.Nodes-t.polled >= PollEvery {
		if !t.interrupted {
			t.interrupted = !t.Poll()
		}
		t.polled += PollEvery
	}
}
