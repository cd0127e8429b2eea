package table

import (
	"sync"
	"sync/atomic"

	"puzzlebot/solver/internal/grid"
)

const (
	longestSide = MaxCells / 2
	// overheadBytes covers a Table beside its distances, and the allocator's rounding of those.
	overheadBytes = 10 << 10
)

// A Set holds a table for every goal, each made when it is first needed.
// The zero Set is ready, and safe for concurrent use.
type Set struct {
	goals [longestSide + 1][longestSide + 1][MaxCells]struct {
		once      sync.Once
		table     *Table
		multiTile multiTile
	}
	bytes atomic.Int64
}

// Bytes returns the memory of the tables, those being built included.
func (s *Set) Bytes() int64 { return s.bytes.Load() }

// countBuild counts the memory of a build that is about to begin. Calling done leaves only its table counted.
func (s *Set) countBuild(cells int) (done func()) {
	const scratchPerEntry = 6 // a copy of the table, and two frontiers as they grow
	entries := int64(factorial(cells) / 2)
	s.bytes.Add(overheadBytes + entries + scratchPerEntry*entries)
	return func() { s.bytes.Add(-scratchPerEntry * entries) }
}

// For returns the table of a shape whose goal has the blank in the given cell.
// While one is being built, only those who need that one wait.
func (s *Set) For(shape grid.Shape, blank grid.Cell) *Table {
	goal := &s.goals[shape.Rows][shape.Cols][blank]
	goal.once.Do(func() {
		t := newTable(shape, blank)
		if t.toCanonical.To == shape && t.blank == blank {
			t.distances = s.load(shape, blank)
		} else {
			t.distances = s.For(t.toCanonical.To, t.blank).distances
		}
		goal.table = t
		s.bytes.Add(overheadBytes)
	})
	return goal.table
}
