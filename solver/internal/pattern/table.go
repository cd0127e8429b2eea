// Package pattern builds and reads additive pattern databases.
//
// A pattern is a few of the tiles. Its table holds, for every way to place
// them and the blank, the fewest moves of those tiles that bring them home
// when all other tiles move for free. No move is counted by two patterns that
// share no tile, so the sum of their distances never exceeds the true one.
//
// Since the other tiles are free, only the blank's region matters and not its
// cell. A move of a pattern tile then changes the distance by exactly one, up
// or down, and the table need only tell which. One bit an entry does that: the
// distance's second lowest, in which d-1 and d+1 always differ (Clausecker and
// Reinefeld, "Zero-Aware Pattern Databases with 1-Bit Compression", 2019).
//
// An entry is found by its block (blocks.go), then by the row and column of
// the order of its tiles (order.go).
package pattern

// A Table holds the distances of one pattern. It is read-only once built.
type Table struct {
	directory
	orders
	snake      snake
	goal       footprint
	blockWords int
	words      []uint64
}

// A State is where a pattern's tiles are.
type State struct {
	tiles places
	order order
}

// An Entry is one bit of a Table, not yet read.
type Entry struct {
	word  *uint64
	shift uint8
}

// Bit reads the entry, which nearly always misses the processor's cache.
func (e Entry) Bit() uint8 { return uint8(*e.word>>(e.shift%64)) & 1 }

// Slide moves the tile at from to the neighbouring place to, and returns the
// new state and its entry, with the blank at from. It does not read the entry,
// so that a caller can wait for many slow reads at once.
func (t *Table) Slide(s State, from, to Place) (State, Entry) {
	tiles := s.tiles ^ only(from) ^ only(to)
	next := State{tiles, t.apply(slide(s.tiles.before(from), tiles.before(to)), s.order)}
	b := t.find(tiles, from)
	return next, t.entry(b, t.apply(reordering(b&1)*mirrored, next.order))
}

func (t *Table) entry(b block, stored order) Entry {
	bit := uint(stored.row()*columns + stored.column())
	return Entry{&t.words[b.number()*t.blockWords+int(bit/64)], uint8(bit % 64)}
}

// Rise is 1 if a move from a state at the given distance, to one whose entry
// is bit, leads away from the goal, and 0 if it leads nearer. Only the lowest
// two bits of the distance matter.
func Rise(distance, bit uint8) uint8 { return ((distance-1)>>1 ^ bit) & 1 }

// distance recovers a whole distance from the bits, by walking down to the goal.
func (t *Table) distance(s State, blank Place) int {
	b, stored := t.find(s.tiles, blank), s.order
	if b.mirrored() {
		stored = t.apply(mirrored, stored)
	}
	lowBits := t.entry(b, stored).Bit()<<1 | t.parity(s.tiles)
	for steps := 0; ; steps++ {
		here := footprint{s.tiles, t.snake.region(s.tiles, blank)}
		if here == t.goal && s.order == 0 {
			return steps
		}
		s, blank = t.descend(s, here, lowBits-uint8(steps))
	}
}

func (t *Table) descend(s State, here footprint, distance uint8) (next State, blank Place) {
	for from, to := range t.snake.slides(here) {
		if next, entry := t.Slide(s, from, to); Rise(distance, entry.Bit()) == 0 {
			return next, from
		}
	}
	panic("pattern: no way down from a position that should be solvable")
}

// parity returns the lowest bit of the distance. Odd and even places alternate
// like the squares of a chessboard, and each move changes one tile's colour.
func (t *Table) parity(tiles places) uint8 {
	const odd = 0xaaaa
	return uint8(((tiles ^ t.goal.tiles) & odd).count() & 1)
}
