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
	"puzzlebot/solver/internal/pattern"
)

// Work is counted in polls, each a millisecond or two.
const (
	smallPrice = 8
	largePrice = 600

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
			bottom.next = newRung(smallPrice, func() solver { return l.build(&l.small, plan) })
		}
		if plan, ok := guide.LargePlan(g.shape, g.blank); ok && !l.smallOnly {
			bottom.next.next = newRung(largePrice, func() solver { return l.buildLarge(plan) })
		}
		l.bottoms[g] = bottom
	}
	return l.bottoms[g]
}

// pay counts one poll's work towards a rung, and reports whether it is paid for.
// The payment that meets the price starts the build.
func (l *Ladder) pay(r *rung) bool {
	owed := r.owed.Add(-1)
	if owed == 0 {
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.lifetime.Err() == nil {
			l.builds.Go(func() { r.settle(r.build()) })
		} else {
			r.settle(nil)
		}
	}
	return owed <= 0
}

// build returns nil if the ladder is closed before it is done.
func (l *Ladder) build(library *pattern.Library, plan guide.Plan) solver {
	g, err := guide.Build(l.lifetime, library, plan)
	if err != nil {
		return nil
	}
	return g.Solve
}

func (l *Ladder) buildLarge(plan guide.Plan) solver {
	l.report(l.largeBuilds.Add(1) > 0, 0)
	defer func() { l.report(l.largeBuilds.Add(-1) > 0, 0) }()
	return l.build(&l.large, plan)
}
