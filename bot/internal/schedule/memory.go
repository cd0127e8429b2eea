package schedule

import (
	"slices"
	"time"
)

// A Budget is the memory that jobs share.
type Budget struct {
	Bytes int64
	// Tables, if it is set, returns how much of that the solver's tables take now.
	Tables func() int64
}

func (b Budget) forJobs() int64 {
	if b.Tables == nil {
		return b.Bytes
	}
	return b.Bytes - b.Tables()
}

// memory counts the bytes that jobs hold, and queues those that wait for theirs.
type memory struct {
	Budget
	quick, slow int64
	waiting     []*task
}

// release takes back a job's bytes, or else its request for them.
func (m *memory) release(t *task) {
	if t.running {
		m.count(t.Job, -t.Bytes)
	} else {
		m.waiting = without(m.waiting, t)
	}
}

// admit gives waiting jobs their bytes, cheapest first. It stops at one that does
// not fit, or else small jobs could keep a large one waiting for ever.
func (m *memory) admit(cheapest func([]*task, time.Time) *task) {
	now := time.Now()
	for {
		candidates := slices.DeleteFunc(slices.Clone(m.waiting), m.exceedsSlowShare)
		if len(candidates) == 0 {
			return
		}
		next := cheapest(candidates, now)
		if !m.fits(next) {
			return
		}
		m.waiting = without(m.waiting, next)
		m.count(next.Job, next.Bytes)
		next.start(now)
	}
}

// fits lets a job go over the budget if no quick one holds any of it. So a job
// that is too large runs alone, and none waits for what will not come back soon.
func (m *memory) fits(t *task) bool {
	return m.quick == 0 || m.quick+m.slow+t.Bytes <= m.forJobs()
}

// exceedsSlowShare keeps slow jobs to half of the budget, or to one at a time.
func (m *memory) exceedsSlowShare(t *task) bool {
	return t.Slow && m.slow > 0 && m.slow+t.Bytes > m.Bytes/2
}

func (m *memory) count(job Job, change int64) {
	if job.Slow {
		m.slow += change
	} else {
		m.quick += change
	}
}
