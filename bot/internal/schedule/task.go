package schedule

import (
	"context"
	"slices"
	"time"
)

// A Job describes costly work.
type Job struct {
	User string
	// Estimate is the time that it is expected to take, if that is known.
	Estimate time.Duration
	// Weight multiplies the job's own time, so that work that is unlikely to
	// finish gets a smaller share. Zero means one.
	Weight int
	// Bytes is the most memory that it holds, even while it is paused. Zero
	// means too little to count.
	Bytes int64
	// Slow says that it may hold them for seconds, so that others should not wait for them.
	Slow bool
}

// A task is a job that waits for, or has, either its bytes or a core.
type task struct {
	Job
	spent   time.Duration
	running bool
	since   time.Time // of the last charge
	wake    chan struct{}
}

func newTask(job Job) *task { return &task{Job: job, wake: make(chan struct{}, 1)} }

// await reports whether t was started before ctx ended.
func (t *task) await(ctx context.Context) bool {
	select {
	case <-t.wake:
		return true
	case <-ctx.Done():
		return len(t.wake) > 0
	}
}

func (t *task) start(now time.Time) {
	t.running = true
	t.since = now
	select {
	case t.wake <- struct{}{}:
	default: // its context has ended, and it no longer listens
	}
}

func without(tasks []*task, t *task) []*task {
	return slices.DeleteFunc(tasks, func(other *task) bool { return other == t })
}
