// Package schedule shares a few cores and a budget of memory among costly jobs,
// so that cheap answers always find a core free and nobody's load falls on anybody else.
//
// The cheapest job runs. A job's cost is the time that it has had, plus how long
// its user has had jobs under way lately. So a short job overtakes a long one, long
// ones take turns, and a flood or a crowd waits behind everyone else.
//
// A job takes its memory when it first runs, and never more than the budget has left.
package schedule

import (
	"cmp"
	"context"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"puzzlebot/solver"
)

// LongestWait is how long a short job should wait for its turn before its user is told so.
const LongestWait = 3 * time.Second

const (
	// patience is how long any job waits to begin. A request may wait twice, and its
	// sender should still hear within 20 s.
	patience = 7 * time.Second
	// timeSlice is how much cheaper a job must be to pause another. Most jobs
	// end within it, and so do not hold memory side by side.
	timeSlice = 25 * time.Millisecond
	// timePerMegabyte is about how the time for an image or a search grows with its memory.
	timePerMegabyte = 20 * time.Millisecond
	// largeJob is the bytes from which a job could outrun the collector.
	largeJob = 16_000_000
	// hugeJob is the bytes that may not fit in the gaps of the heap. On a busy host the
	// runtime is slow to return those, and the job's pages would come on top of them.
	hugeJob = 40_000_000
)

// A Scheduler is safe for concurrent use.
type Scheduler struct {
	mu       sync.Mutex
	idle     int
	waiting  []*task // to begin
	paused   []*task
	memory   memory
	accounts *simplelru.LRU[string, *account]
}

// New returns a Scheduler that runs so many jobs at once.
func New(cores int, budget Budget) *Scheduler {
	accounts, _ := simplelru.NewLRU[string, *account](usersRemembered, nil) // fails only for a size below 1
	return &Scheduler{idle: cores, memory: memory{Budget: budget}, accounts: accounts}
}

// Run calls work when it has its bytes and a core, and pauses it, where the solver
// yields, for any cheaper job. To take the bytes back it ends work's context, and
// calls it again when there is room.
// It returns an error only if it gives up waiting, or ctx ends, before work begins or begins again.
// Work keeps its core while it waits for anything else, so it must not call Run.
func (s *Scheduler) Run(ctx context.Context, job Job, work func(context.Context)) error {
	return s.run(ctx, job, func(ctx context.Context, yield func()) {
		work(solver.WithYield(solver.WithBudget(ctx, s.holdForBuild), yield))
	})
}

func (s *Scheduler) run(ctx context.Context, job Job, work func(ctx context.Context, yield func())) error {
	job.Bytes = cmp.Or(job.Bytes, solver.SearchBytes)
	for {
		t := &task{Job: job, kind: quick}
		if job.Slow {
			t.kind = slow
		}
		err := s.attempt(ctx, t, func(ctx context.Context) {
			work(ctx, func() { s.yield(ctx, t) })
		})
		if err != nil || !t.interrupted || ctx.Err() != nil {
			return err
		}
	}
}

// Hold calls work, which is a download, once it has its bytes. Work has no core,
// is never interrupted, and may call Run.
// Hold returns an error only if it gives up waiting, or ctx ends, before work begins.
func (s *Scheduler) Hold(ctx context.Context, job Job, work func()) error {
	return s.attempt(ctx, &task{Job: job, kind: download}, func(context.Context) { work() })
}

// holdForBuild is the solver's Budget. Nobody waits for its answer, so it never gives up.
func (s *Scheduler) holdForBuild(ctx context.Context, bytes int64, work func()) error {
	for ctx.Err() == nil {
		if s.attempt(ctx, &task{Job: Job{Bytes: bytes}, kind: build}, func(context.Context) { work() }) == nil {
			return nil
		}
	}
	return ctx.Err()
}

func (s *Scheduler) attempt(ctx context.Context, t *task, work func(context.Context)) error {
	t.Estimate = cmp.Or(t.Estimate, time.Duration(t.Bytes/1e6)*timePerMegabyte)
	waiting, stopWaiting := context.WithTimeout(ctx, patience)
	defer stopWaiting()
	ctx, t.cancel = context.WithCancel(ctx)
	defer t.cancel()
	s.join(t)
	defer s.leave(t)

	if !t.await(waiting) {
		return waiting.Err()
	}
	switch {
	case t.Bytes >= hugeJob:
		debug.FreeOSMemory()
	case t.Bytes >= largeJob:
		runtime.GC() // the bytes that it was given may still be another's garbage
	}
	work(ctx)
	return nil
}

func (s *Scheduler) join(t *task) {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now()
	known := false
	if t.account, known = s.accounts.Get(t.User); !known {
		t.account = &account{asOf: now}
		s.accounts.Add(t.User, t.account)
	}
	t.account.countJobs(+1, now)
	t.wake = make(chan struct{}, 1)
	s.waiting = append(s.waiting, t)
	s.dispatch(now)
}

func (s *Scheduler) leave(t *task) {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now()
	t.account.countJobs(-1, now)
	s.waiting = without(s.waiting, t)
	s.paused = without(s.paused, t)
	if t.begun {
		s.memory.release(t)
	}
	if t.running {
		s.idle++
	}
	s.dispatch(now)
}

// yield returns when t has a core, or else ctx has ended and its work has only to unwind.
func (s *Scheduler) yield(ctx context.Context, t *task) {
	if s.giveWay(t) {
		t.await(ctx)
	}
}

// giveWay reports whether t has lost its core.
func (s *Scheduler) giveWay(t *task) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !t.running {
		return false
	}
	now := time.Now()
	t.charge(now)
	s.dispatch(now)
	next, o := s.next(now)
	if next == nil || !next.needsCore() || o.rank(next)+timeSlice > o.rank(t) {
		return false
	}
	t.running = false
	s.paused = append(s.paused, t)
	s.idle++
	s.start(next, now)
	return true
}
