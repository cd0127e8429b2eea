package schedule

import "time"

// dispatch starts every task that can be started.
func (s *Scheduler) dispatch(now time.Time) {
	for {
		next, _ := s.next(now)
		if next == nil || next.needsCore() && s.idle == 0 {
			return
		}
		s.start(next, now)
	}
}

// next returns the task to start or resume next, if any, and the order that puts it first.
//
// Of those that have yet to begin, only the cheapest is considered, or else small
// jobs could keep a large one from its memory for ever.
func (s *Scheduler) next(now time.Time) (*task, order) {
	room := s.memory.room(len(s.waiting))
	if !s.memory.fits(0, room) { // a crowd has come, or a lookup has built a table
		s.memory.reclaim(room.free, quick, slow)
	}
	o := order{now: now}
	next := o.first(s.waiting, func(t *task) bool { return s.memory.couldFit(t, room) })
	if next != nil && !s.memory.fits(next.Bytes, room) {
		s.memory.reclaim(room.free-next.Bytes, slow) // all of them, if it needs the tables that they use
		o.quickFirst = true
		next = nil
	}
	if next != nil && !next.needsCore() {
		return next, o
	}
	paused := o.first(s.paused, func(*task) bool { return true })
	if next == nil || paused != nil && o.rank(paused) <= o.rank(next) {
		return paused, o
	}
	return next, o
}

func (s *Scheduler) start(t *task, now time.Time) {
	if t.begun {
		s.paused = without(s.paused, t)
	} else {
		s.waiting = without(s.waiting, t)
		s.memory.take(t)
		s.memory.trim(s.memory.room(len(s.waiting)))
		t.begun = true
	}
	if t.needsCore() {
		s.idle--
		t.running = true
		t.since = now
	}
	select {
	case t.wake <- struct{}{}:
	default: // its context has ended, and it no longer listens
	}
}

// An order ranks tasks by their cost at one moment.
type order struct {
	now time.Time
	// quickFirst says that a task is waiting for the memory of the quick ones.
	quickFirst bool
}

func (o order) rank(t *task) time.Duration {
	const behindAll = 1 << 60
	if o.quickFirst && t.kind == slow {
		return behindAll + t.cost(o.now)
	}
	return t.cost(o.now)
}

// first prefers, among equals, the task that has waited longest. It is nil if none is wanted.
func (o order) first(tasks []*task, wanted func(*task) bool) (first *task) {
	var lowest time.Duration
	for _, t := range tasks {
		if !wanted(t) {
			continue
		}
		if rank := o.rank(t); first == nil || rank < lowest {
			first = t
			lowest = rank
		}
	}
	return first
}
