package ladder

import (
	"sync/atomic"

	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/ida"
)

// A solver works on a task, and returns a shortest solution if it finds one.
type solver func(*ida.Task) (path grid.Path, found bool)

// A rung is one way to search for a goal.
type rung struct {
	owed    atomic.Int64 // work still to be done on the rung below before this one is built
	build   func() solver
	settled chan struct{} // closed once solve is set
	solve   solver        // nil if the ladder was closed first
	next    *rung
}

func newRung(price int64, build func() solver) *rung {
	r := &rung{build: build, settled: make(chan struct{})}
	r.owed.Store(price)
	return r
}

func (r *rung) settle(solve solver) {
	r.solve = solve
	close(r.settled)
}

func (r *rung) ready() bool {
	select {
	case <-r.settled:
		return r.solve != nil
	default:
		return false
	}
}

// highest returns the best rung that is ready, from r up.
func (r *rung) highest() *rung {
	for r.next != nil && r.next.ready() {
		r = r.next
	}
	return r
}
