package pattern

import "puzzlebot/solver/internal/grid"

// A Move slides one of a pattern's tiles to a neighbouring place, and leaves the
// blank where the tile was. It holds all that does not depend on the other tiles.
type Move struct {
	table                      *Table
	both, beforeFrom, beforeTo places
	from                       Place
}

// Move returns the move of whichever tile stands in a cell.
func (p *Pattern) Move(from, to grid.Cell) Move { return p.move(p.place[from], p.place[to]) }

func (t *Table) move(from, to Place) Move {
	return Move{t, setOf(from) | setOf(to), setOf(from) - 1, setOf(to) - 1, from}
}

// A Lookup asks what a Move does to a State.
// LookUp changes the State, but only After gives all of the new one.
type Lookup struct {
	Move  *Move
	State State

	block      block
	word       *uint64
	shift, bit uint8 // of the entry in its word
}

// LookUp answers the lookups that have the given indexes.
//
// Almost every entry is read from main memory, but a processor can wait for dozens
// at once. So each step is taken for all before the next, and none has a branch
// whose way depends on the data, since each wrong guess would empty the pipeline.
func LookUp(lookups []Lookup, indexes []uint8) {
	for _, i := range indexes {
		l := &lookups[i]
		m := l.Move
		tiles := l.State.tiles ^ m.both
		l.State.tiles, l.block = tiles, m.table.find(tiles, m.from)
	}
	for _, i := range indexes {
		l := &lookups[i]
		m, tiles := l.Move, l.State.tiles
		t, how := m.table, slide(((tiles^m.both)&m.beforeFrom).count(), (tiles&m.beforeTo).count())
		after := t.apply(how, l.State.order)
		l.State.order = after
		l.word, l.shift = t.entry(l.block, after)
	}
	for _, i := range indexes {
		l := &lookups[i]
		l.bit = uint8(*l.word >> (l.shift % 64))
	}
}

// Rise returns 1 if the move led away from home, and 0 if it led nearer.
func (l *Lookup) Rise() uint8 { return ((l.State.distance-1)>>1 ^ l.bit) & 1 }

// After returns the state that the move led to.
func (l *Lookup) After() State {
	s := l.State
	s.distance += 2*l.Rise() - 1
	return s
}
