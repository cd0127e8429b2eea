// Package ladder gives each search the best tables that have been earned.
//
// A goal has up to three rungs: linear conflicts, which need no tables, then
// small tables, then large ones. Each is faster than the last but dearer to
// build, so it is built only once the searches on the rung below, all together,
// have done work of the order of its price. One easy board thus costs almost
// nothing, while many boards, or a hard one, soon get the large tables.
package ladder

import (
	"context"
	"sync"
	"sync/atomic"

	"puzzlebot/solver/internal/conflict"
	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/guide"
	"puzzlebot/solver/internal/ida"
	"puzzlebot/solver/internal/pattern"
)

// Work is counted in polls, each about a millisecond.
const (
	smallPrice = 8
	largePrice = 1000

	// patience is how long a search keeps to its rung while the next is being
	// built. After that it would only slow the build, so it waits.
	patience = 4

	// longSearch is when a search begins to report its progress.
	longSearch = 200
)

// A Ladder is safe for concurrent use.
type Ladder struct {
	smallOnly bool
	report    func(building bool, atLeast int)

	// Small tables have their own library so that they never wait for large ones.
	small, large pattern.Library

	// Builds belong to the ladder, so one caller's deadline cannot end them.
	lifetime    context.Context
	stop        context.CancelFunc
	builds      sync.WaitGroup
	largeBuilds atomic.Int32

	mu      sync.Mutex
	bottoms map[goal]*rung
}

// A goal is a canonical one.
type goal struct {
	shape grid.Shape
	blank grid.Cell
}

// A rung is one way to search for a goal.
type rung struct {
	solve func(*ida.Task) (grid.Path, bool) // nil until built, and for good if the ladder closed first
	next  *rung

	plan  guide.Plan
	large bool
	owed  atomic.Int64  // work still to be done on the rung below before this one is built
	built chan struct{} // closed once solve is settled
}

// New returns a ladder that has built nothing. It calls report when a large
// build starts or ends, and when a long search proves a higher bound.
func New(smallOnly bool, report func(building bool, atLeast int)) *Ladder {
	l := &Ladder{smallOnly: smallOnly, report: report, bottoms: map[goal]*rung{}}
	l.lifetime, l.stop = context.WithCancel(context.Background())
	return l
}

// Close stops all building and waits for it. Searches go on with what is built.
func (l *Ladder) Close() {
	l.mu.Lock()
	l.stop()
	l.mu.Unlock()
	l.builds.Wait()
}

// bottom returns the lowest rung for a goal.
func (l *Ladder) bottom(g goal) *rung {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.bottoms[g] == nil {
		bottom := &rung{solve: conflict.Solve}
		if plan, ok := guide.SmallPlan(g.shape, g.blank); ok {
			bottom.next = newRung(plan, smallPrice)
		}
		if plan, ok := guide.LargePlan(g.shape, g.blank); ok && !l.smallOnly {
			bottom.next.next = newRung(plan, largePrice)
			bottom.next.next.large = true
		}
		l.bottoms[g] = bottom
	}
	return l.bottoms[g]
}

func newRung(plan guide.Plan, price int64) *rung {
	r := &rung{plan: plan, built: make(chan struct{})}
	r.owed.Store(price)
	return r
}

// pay counts one poll's work towards a rung, and reports whether it is paid for.
// The payment that settles the price starts the build.
func (l *Ladder) pay(r *rung) bool {
	owed := r.owed.Add(-1)
	if owed == 0 {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.lifetime.Err() == nil {
			l.builds.Go(func() { l.build(r) })
		} else {
			close(r.built)
		}
	}
	return owed <= 0
}

func (l *Ladder) build(r *rung) {
	defer close(r.built)
	library := &l.small
	if r.large {
		library = &l.large
		l.report(l.largeBuilds.Add(1) > 0, 0)
		defer func() { l.report(l.largeBuilds.Add(-1) > 0, 0) }()
	}
	if g, err := guide.Build(l.lifetime, library, r.plan); err == nil {
		r.solve = g.Solve
	}
}

func (r *rung) settled() bool {
	select {
	case <-r.built:
		return true
	default:
		return false
	}
}

// highest returns the best rung that is ready, from r up.
func (r *rung) highest() *rung {
	for r.next != nil && r.next.settled() && r.next.solve != nil {
		r = r.next
	}
	return r
}
