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

func (t *Table) entry(b block, o order) (word *uint64, shift uint8) {
	bit := t.bits[b&1].of(o)
	return &t.words[b.number()*t.blockWords+int(bit/64)], uint8(bit % 64)
}

// fullDistance recovers a whole distance from the bits. The entry and the parity
// give its lowest two, which is all that a Lookup needs to walk down to the goal.
func (t *Table) fullDistance(s State, blank Place) (steps uint8) {
	word, shift := t.entry(t.find(s.tiles, blank), s.order)
	s.distance = uint8(*word>>shift&1)<<1 | t.parity(s.tiles)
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
		move := t.move(from, to)
		lookup := []Lookup{{Move: &move, State: s}}
		LookUp(lookup, []uint8{0})
		if lookup[0].Rise() == 0 {
			return lookup[0].After(), from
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
