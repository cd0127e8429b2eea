package schedule

import (
	"cmp"
	"slices"
)

// A Budget is the memory that jobs share with the solver's tables.
type Budget struct {
	Bytes int64
	// Tables, if it is set, returns how much of that the tables take now.
	Tables func() int64
	// PerWaiting is what a request holds while its job waits to begin.
	PerWaiting int64
	// Spare, if it is set, is told how much the tables and jobs leave. A cache may keep that much.
	Spare func(bytes int64)
}

// memory counts the bytes that tasks hold.
type memory struct {
	Budget
	held [kinds]int64
	// interruptible are the quick and slow tasks that hold bytes and have not been told to give them up.
	interruptible []*task
}

func (m *memory) take(t *task) {
	m.held[t.kind] += t.Bytes
	if t.needsCore() {
		m.interruptible = append(m.interruptible, t)
	}
}

func (m *memory) release(t *task) {
	m.held[t.kind] -= t.Bytes
	m.interruptible = without(m.interruptible, t)
}

// room is the budget, less all that cannot be had back at will.
func (m *memory) room(waiting int) int64 {
	room := m.Bytes - m.held[download] - m.held[build] - int64(waiting)*m.PerWaiting
	if m.Tables != nil {
		room -= m.Tables()
	}
	return room
}

// offerSpare tells a cache what it may keep.
func (m *memory) offerSpare(waiting int) {
	if m.Spare != nil {
		m.Spare(m.room(waiting) - m.held[quick] - m.held[slow])
	}
}

func (m *memory) fits(bytes, room int64) bool {
	return m.held[quick]+m.held[slow]+bytes <= room
}

// couldFit reports whether t can have its bytes soon. If not, others overtake it.
//
// Slow tasks leave a tenth of the budget, so that few quick ones need interrupt
// them. Downloads keep within a tenth, or to one, so that there is room to read
// them, and each leaves as much again of that for smaller files.
func (m *memory) couldFit(t *task, room int64) bool {
	tenth := m.Bytes / 10
	switch t.kind {
	case slow:
		return m.held[slow]+t.Bytes <= room-tenth
	case download:
		return t.Bytes <= room && (m.held[download] == 0 || m.held[download]+2*t.Bytes <= tenth)
	default:
		return t.Bytes <= room
	}
}

// reclaim interrupts the largest tasks of some kinds, until the rest of those hold at most so many bytes.
func (m *memory) reclaim(most int64, of ...kind) {
	var held int64
	var tasks []*task
	for _, t := range m.interruptible {
		if slices.Contains(of, t.kind) {
			held += t.Bytes
			tasks = append(tasks, t)
		}
	}
	for held > max(most, 0) {
		largest := slices.MaxFunc(tasks, func(a, b *task) int {
			return cmp.Or(cmp.Compare(a.Bytes, b.Bytes), cmp.Compare(b.spent, a.spent))
		})
		tasks = without(tasks, largest)
		m.interruptible = without(m.interruptible, largest)
		largest.interrupted = true
		largest.cancel()
		held -= largest.Bytes
	}
}
