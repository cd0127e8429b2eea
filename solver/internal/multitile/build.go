package multitile

import (
	"context"
	"runtime"
	"slices"
)

// spansPerPause is about a millisecond of building.
const spansPerPause = 32

// fill finds the entries by breadth-first search from the goal. Its error is the context's.
func (t *table) fill(ctx context.Context, spans []span) error {
	t.entries = slices.Repeat([]entry{farther}, t.size)
	goal, _ := t.number(t.goal(), uint8(t.blankRow))
	t.entries[goal] = everyColumn

	b := builder{table: t, reached: true}
	for ; b.reached && b.distance < maxDistance; b.distance++ {
		b.reached = false
		for some := range slices.Chunk(spans, spansPerPause) {
			for _, s := range some {
				b.expand(s)
			}
			runtime.Gosched() // quick answers should not queue behind a build
			if err := ctx.Err(); err != nil {
				return err
			}
		}
	}
	t.entries[goal] = 0 // no move is needed from any column
	return nil
}

// longestSpan is above the 7,560 tails that a 5x3 head can have.
const longestSpan = 1 << 13

// A builder takes a table from one distance to the next.
type builder struct {
	*table
	distance int
	reached  bool // some state has that distance
	ranks    [longestSpan]uint16
	orders   [longestSpan]order
}

// expand marks the neighbours of those of a span's states that are at the distance.
//
// The states that one column's moves join are all neighbours. So if a column
// leads nearer, its other states were marked from there, and it is left out.
func (b *builder) expand(s span) {
	entries := b.entries[s.first:][:len(s.tails)]
	frontier := b.frontier(entries)
	if len(frontier) == 0 {
		return
	}
	b.reached = true
	for col, bit := range b.bits[0][:b.Cols] {
		n := 0
		for _, rank := range frontier {
			b.orders[n%longestSpan] = s.head | s.tails[rank]
			if entries[rank]&bit == bit {
				n++
			}
		}
		for to := range uint8(b.Rows) {
			if to != s.blankRow {
				b.mark(b.orders[:n], &b.slides[col][s.blankRow][to], &b.cuts[to], col)
			}
		}
	}
}

// frontier returns the ranks of the entries that are at the distance.
func (b *builder) frontier(entries []entry) []uint16 {
	n, distance := 0, b.distance
	for rank, e := range entries {
		b.ranks[n%longestSpan] = uint16(rank) // kept only if n goes up, which needs no branch
		if e.distance() == distance {
			n++
		}
	}
	return b.ranks[:n]
}

// mark records that the states after a slide can return by its column.
func (b *builder) mark(orders []order, s *slide, to *cut, col int) {
	next := uint32(b.distance+1) << columnBits
	entries := b.entries
	bits := [2]entry{b.bits[0][col], b.bits[mirrored][col]}
	reach := func(number uint32, bit entry) {
		e := &entries[number]
		marked := min(uint32(*e), next|everyColumn)
		if marked >= next {
			marked &^= uint32(bit)
		}
		*e = entry(marked)
	}
	for _, o := range orders {
		block, ranks := to.split(s.apply(o))
		reach(block.first()+ranks.of(block), bits[block&mirrored])
		if block&symmetric != 0 {
			reach(block.first()+ranks.of(mirrored), bits[mirrored])
		}
	}
}
