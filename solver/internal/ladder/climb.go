package ladder

import (
	"context"
	"runtime"

	"puzzlebot/solver/internal/conflict"
	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/ida"
)

// A Result is what a search has learnt.
type Result struct {
	Found   bool
	Path    grid.Path // a shortest solution, if Found
	AtLeast int       // no solution is shorter
}

// Search looks for a shortest solution of a solvable position. The caller may
// know that none is shorter than atLeast (0, or of the right parity), and wants
// none longer than atMost. The error is the context's, and comes with a bound.
func (l *Ladder) Search(ctx context.Context, p *grid.Position, atLeast, atMost int) (Result, error) {
	estimate := conflict.Estimate(p)
	if estimate == 0 {
		return Result{Found: true}, nil
	}
	turn := grid.Canonical(p.Shape, p.Blank)
	c := &climb{ladder: l, ctx: ctx, rung: l.bottom(goal{turn.To, turn.Image[p.Blank]})}
	c.task = ida.Task{Position: turn.Position(p), AtLeast: max(atLeast, estimate), AtMost: atMost, Poll: c.poll}

	// A change of rung loses only the round in progress: bounds stay proved.
	for ctx.Err() == nil {
		c.rung, c.overtime = c.rung.highest(), 0
		if path, found := c.rung.solve(&c.task); found {
			back := turn.Inverse()
			return Result{Found: true, Path: back.Path(path), AtLeast: len(path)}, nil
		}
		if c.task.AtLeast > atMost {
			return Result{AtLeast: c.task.AtLeast}, nil
		}
	}
	return Result{AtLeast: c.task.AtLeast}, ctx.Err()
}

// A climb is one search on its way up the ladder.
type climb struct {
	ladder   *Ladder
	ctx      context.Context
	task     ida.Task
	rung     *rung
	polls    int
	overtime int // polls since the next rung was paid for
	reported int // the last bound reported
}

// poll reports whether the search should go on, and on its present rung.
func (c *climb) poll() bool {
	runtime.Gosched() // quick answers should not queue behind a search
	if c.polls++; c.polls >= longSearch && c.task.AtLeast > c.reported {
		c.reported = c.task.AtLeast
		c.ladder.report(c.ladder.largeBuilds.Load() > 0, c.reported)
	}
	if next := c.rung.next; next != nil && c.ladder.pay(next) {
		if c.overtime++; c.overtime > patience {
			select {
			case <-next.settled:
			case <-c.ctx.Done():
			}
		}
	}
	return c.ctx.Err() == nil && c.rung.highest() == c.rung
}
