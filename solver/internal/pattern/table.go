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
// An entry is found by its block (blocks.go), then by the order of its tiles
// (order.go).
package pattern

// A Table holds the distances of one pattern. It is read-only once built.
type Table struct {
	directory
	orders
	snake      snake
	goal       footprint
	goalOrder  order
	blockWords int
	words      []uint64
}

// A State is where a pattern's tiles are, and how far that is from home.
type State struct {
	tiles    places
	order    order
	distance uint8
}

// Distance returns the fewest moves of the pattern's tiles that bring them home.
func (s State) Distance() int { return int(s.distance) }

// Update completes a move made by Slide, given the bit of its entry. It returns
// 1 if the move led away from home, and 0 if it led nearer.
func (s *State) Update(bit uint8) (rise uint8) {
	rise = ((s.distance-1)>>1 ^ bit) & 1
	s.distance += 2*rise - 1
	return rise
}

// An Entry is one bit of a Table, not yet read.
type Entry struct {
	word  *uint64
	shift uint8
}

// Bit reads the entry, which nearly always misses the processor's cache.
func (e Entry) Bit() uint8 { return uint8(*e.word>>(e.shift%64)) & 1 }

// Slide moves the tile at from to the neighbouring place to, and returns the
// new state and its entry, with the blank at from. It leaves the reading of
// the entry to the caller, who can wait for many slow reads at once, and the
// new distance to Update.
func (t *Table) Slide(s State, from, to Place) (State, Entry) {
	tiles := s.tiles ^ setOf(from) ^ setOf(to)
	next := State{tiles, t.apply(slide(s.tiles.before(from), tiles.before(to)), s.order), s.distance}
	return next, t.entry(t.find(tiles, from), next.order)
}

func (t *Table) entry(b block, o order) Entry {
	if b.mirrored() {
		o = t.apply(mirrored, o)
	}
	bit := uint(t.bit(o))
	return Entry{&t.words[b.number()*t.blockWords+int(bit/64)], uint8(bit % 64)}
}

// fullDistance recovers a whole distance from the bits. The entry and the parity
// give its lowest two, which is all that Update needs to walk down to the goal.
func (t *Table) fullDistance(s State, blank Place) (steps uint8) {
	s.distance = t.entry(t.find(s.tiles, blank), s.order).Bit()<<1 | t.parity(s.tiles)
	for ; ; steps++ {
		here := footprint{s.tiles, t.snake.region(s.tiles, blank)}
		if here == t.goal && s.order == t.goalOrder {
			return steps
		}
		s, blank = t.descend(s, here)
	}
}

func (t *Table) descend(s State, here footprint) (next State, blank Place) {
	for from, to := range t.snake.slides(here) {
		next, entry := t.Slide(s, from, to)
		rise := next.Update(entry.Bit())
		if rise == 0 {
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
