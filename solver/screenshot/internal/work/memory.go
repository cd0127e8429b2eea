package work

import (
	"runtime"
	"runtime/metrics"
)

// garbageBytes is the part of a Budget's memory that cannot be held, so that collections are not too frequent.
const garbageBytes = 2_000_000

// BytesToHold returns the memory of a Budget whose work can hold so many bytes.
func BytesToHold(held int) int { return held + garbageBytes }

// memory keeps what the work holds and its garbage, together, within a limit.
type memory struct {
	limit, held int
	// used is at least the work's share of the heap: what it held at the last
	// collection, and all that it has asked for or allocated since.
	used int
	// allocated is the process's running total when it was last read.
	allocated [1]metrics.Sample
}

func newMemory(limit int) memory {
	m := memory{limit: limit}
	m.allocated[0].Name = "/gc/heap/allocs:bytes"
	metrics.Read(m.allocated[:])
	return m
}

// newlyAllocated returns what the whole process has allocated since the last call.
// What other goroutines add to it only brings a collection forward.
func (m *memory) newlyAllocated() int {
	before := m.allocated[0].Value.Uint64()
	metrics.Read(m.allocated[:])
	return int(m.allocated[0].Value.Uint64() - before)
}

// use collects the garbage if so many more bytes might not fit beside it. Left to
// itself, the runtime would let garbage grow as large as the rest of the heap.
func (m *memory) use(bytes int) {
	const untilNextCheck = garbageBytes / 4
	m.used += bytes
	if m.used+untilNextCheck > m.limit {
		runtime.GC()
		m.used = m.held
	}
}

// Hold charges for memory that the work is about to keep, and reports whether it may go on.
func (b *Budget) Hold(bytes int) bool {
	b.memory.held += bytes
	switch {
	case b.err != nil:
	case BytesToHold(b.memory.held) > b.memory.limit:
		b.err = ErrSpent
	default:
		b.memory.use(bytes)
	}
	return b.err == nil
}

// Release gives back memory that Hold charged for, and that the work no longer refers to.
func (b *Budget) Release(bytes int) { b.memory.held -= bytes }

// ReleaseAllBut gives back all that is held except so many bytes.
func (b *Budget) ReleaseAllBut(bytes int) { b.memory.held = bytes }
