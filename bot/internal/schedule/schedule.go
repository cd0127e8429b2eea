// Package schedule shares a few cores and a budget of memory among costly jobs,
// so that cheap answers always find a core free and nobody's load falls on anybody else.
//
// The cheapest job runs. A job's cost is the time that it has had, plus what
// its user has had lately. So a short job overtakes a long one, long ones take
// turns, and someone who floods the bot waits behind everyone else.
package schedule

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"puzzlebot/solver"
)

// LongestWait is how long a short job should wait for its turn before its user is told so.
const LongestWait = 3 * time.Second

const (
	// timeSlice is how much cheaper a job must be to interrupt another. It
	// keeps them from evicting each other's data from the processor's caches.
	timeSlice = 5 * time.Millisecond
	// A user's time is forgotten at one part in forgetRatio of the time that
	// passes, and wholly after longestMemory.
	forgetRatio   = 32
	longestMemory = time.Minute
	// A heavy user is always among the most recent, so few need be kept.
	usersRemembered = 4096
)

// A Scheduler is safe for concurrent use.
type Scheduler struct {
	mu      sync.Mutex
	idle    int
	waiting []*task // for a core
	memory  memory
	// forgottenAt is when each user's time will have been forgotten.
	forgottenAt *simplelru.LRU[string, time.Time]
}

// New returns a Scheduler that runs so many jobs at once.
func New(cores int, budget Budget) *Scheduler {
	users, _ := simplelru.NewLRU[string, time.Time](usersRemembered, nil) // fails only for a size below 1
	return &Scheduler{idle: cores, memory: memory{Budget: budget}, forgottenAt: users}
}

// Run calls work when it has its bytes and a core, and pauses it, where the solver
// yields, for any cheaper job.
// It returns an error only if ctx ends before work begins.
// Work keeps its core while it waits for anything else, so it must not call Run.
func (s *Scheduler) Run(ctx context.Context, job Job, work func(context.Context)) error {
	return s.run(ctx, job, func(yield func()) { work(solver.WithYield(ctx, yield)) })
}

func (s *Scheduler) run(ctx context.Context, job Job, work func(yield func())) error {
	var noCore error
	noBytes := s.Hold(ctx, job, func() { noCore = s.onCore(ctx, job, work) })
	return cmp.Or(noBytes, noCore)
}

// Hold calls work once the job has its bytes. Work has no core, so it suits a
// download. It may call Run, if the job is Slow. Hold returns an error only if
// ctx ends before work begins.
func (s *Scheduler) Hold(ctx context.Context, job Job, work func()) error {
	if job.Bytes == 0 {
		work()
		return nil
	}
	t := newTask(job)
	s.mu.Lock()
	s.memory.waiting = append(s.memory.waiting, t)
	s.memory.admit(s.cheapest)
	s.mu.Unlock()
	defer func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.memory.release(t)
		s.memory.admit(s.cheapest)
	}()

	if !t.await(ctx) {
		return ctx.Err()
	}
	work()
	return nil
}

func (s *Scheduler) onCore(ctx context.Context, job Job, work func(yield func())) error {
	t := newTask(job)
	s.mu.Lock()
	s.waiting = append(s.waiting, t)
	s.dispatch()
	s.mu.Unlock()
	defer s.leave(t)

	if !t.await(ctx) {
		return ctx.Err()
	}
	work(func() {
		if s.giveWay(t) {
			t.await(ctx) // if that fails, the work has only to unwind
		}
	})
	return nil
}

// giveWay reports whether t has lost its core to a cheaper job.
func (s *Scheduler) giveWay(t *task) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !t.running {
		return false
	}
	now := time.Now()
	s.charge(t, now)
	if len(s.waiting) == 0 || s.cost(s.cheapest(s.waiting, now), now)+timeSlice > s.cost(t, now) {
		return false
	}
	t.running = false
	s.waiting = append(s.waiting, t)
	s.idle++
	s.dispatch()
	return true
}

func (s *Scheduler) leave(t *task) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !t.running {
		s.waiting = without(s.waiting, t)
		return
	}
	s.charge(t, time.Now())
	s.idle++
	s.dispatch()
}

// dispatch gives an idle core, of which there is at most one while any job waits, to the cheapest.
func (s *Scheduler) dispatch() {
	if s.idle == 0 || len(s.waiting) == 0 {
		return
	}
	now := time.Now()
	next := s.cheapest(s.waiting, now)
	s.waiting = without(s.waiting, next)
	s.idle--
	next.start(now)
}

// cheapest prefers, among equals, the job that has waited longest.
func (s *Scheduler) cheapest(tasks []*task, now time.Time) *task {
	return slices.MinFunc(tasks, func(a, b *task) int { return cmp.Compare(s.cost(a, now), s.cost(b, now)) })
}

func (s *Scheduler) cost(t *task, now time.Time) time.Duration {
	return s.recent(t.User, now) + max(t.Estimate, t.spent)*time.Duration(max(t.Weight, 1))
}

// recent is the time that a user has had and that is not yet forgotten.
func (s *Scheduler) recent(user string, now time.Time) time.Duration {
	forgotten, _ := s.forgottenAt.Peek(user)
	return max(forgotten.Sub(now), 0) / forgetRatio
}

func (s *Scheduler) charge(t *task, now time.Time) {
	used := now.Sub(t.since)
	t.spent += used
	t.since = now
	untilForgotten := min((s.recent(t.User, now)+used)*forgetRatio, longestMemory)
	s.forgottenAt.Add(t.User, now.Add(untilForgotten))
}
