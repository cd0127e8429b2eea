package pattern

import "math/bits"

// An order numbers a sequence in three parts. The four tiles with the middle
// labels are the inner tiles, and the rest are the outer. The interleaving says at
// which indexes of the sequence the inner ones come, and each group has its own
// arrangement.
//
// What a move does to each part depends on the interleaving alone. So a few kilobytes
// describe every move of all 40,320 orders of eight tiles, and the builder can
// treat the 24 inner arrangements at once.
type order struct {
	interleaving uint8
	outer, inner arrangement
}

// A reordering is a change of sequence: the mirror, or one made by slide.
type reordering uint8

const (
	unchanged reordering = 0 // slide(0, 0)
	mirrored  reordering = MaxTiles * MaxTiles
)

// slide is the reordering that sequence.slide makes.
func slide(from, to int) reordering { return reordering(from*MaxTiles + to) }

// A shuffle is a change of arrangement. One that rearranges the tiles has the
// number of the arrangement that it gives to sorted ones, and the mirror of n
// tiles has firstMirror+n.
type shuffle uint8

const (
	firstMirror shuffle = arrangements
	shuffles            = 32 // rounded up, to spare bounds checks
)

// A step is what a reordering does to the orders of one interleaving.
type step struct {
	interleaving uint8
	outer, inner shuffle
	_            uint8
}

// maxInterleavings is the number of ways to choose four indexes of eight.
const maxInterleavings = 70

// orders numbers the sequences of one length, and reorders them by number.
type orders struct {
	tiles, innerTiles     int
	lowestInner           uint8
	interleavings, outers int                  // how many of each
	interleavingOf        [1 << MaxTiles]uint8 // by the set of inner indexes
	steps                 [mirrored + 1][maxInterleavings]step
	shuffled              [shuffles][shuffles]arrangement
	bits                  [2]orderBits // in an order's own block, and in its mirror image's
}

func newOrders(tiles int) orders {
	o := orders{tiles: tiles, innerTiles: min(tiles, maxArranged), outers: 1}
	outerTiles := tiles - o.innerTiles
	o.lowestInner = uint8(outerTiles / 2)
	for n := range outerTiles {
		o.outers *= n + 1
	}
	var sorted []sequence // by interleaving
	for indexes := range uint(1) << tiles {
		if bits.OnesCount(indexes) == o.innerTiles {
			o.interleavingOf[indexes] = uint8(len(sorted))
			sorted = append(sorted, o.interleave(indexes))
		}
	}
	o.interleavings = len(sorted)

	for interleaving, s := range sorted {
		for from := range tiles {
			for to := range tiles {
				after := o.number(s.slide(from, to))
				o.steps[slide(from, to)][interleaving] = step{
					interleaving: after.interleaving,
					outer:        shuffle(after.outer),
					inner:        shuffle(after.inner),
				}
			}
		}
		// Only an even number of tiles is ever mirrored, so the inner ones stay inner.
		o.steps[mirrored][interleaving] = step{
			interleaving: o.number(s.mirror(tiles)).interleaving,
			outer:        firstMirror + shuffle(outerTiles),
			inner:        firstMirror + shuffle(o.innerTiles),
		}
	}
	o.fillShuffled()
	o.fillBits()
	return o
}

func (o *orders) fillShuffled() {
	for before := range arrangement(arrangements) {
		s := before.sequence()
		for by := range arrangement(arrangements) {
			var after sequence
			for i, pick := range by.sequence() {
				after[i] = s[pick]
			}
			o.shuffled[by][before] = arrange(after, maxArranged)
		}
		for n := range maxArranged + 1 {
			o.shuffled[firstMirror+shuffle(n)][before] = arrange(s.mirror(n), n)
		}
	}
}

// interleave returns the sequence with its inner tiles at the given indexes, and both groups sorted.
func (o *orders) interleave(indexes uint) (s sequence) {
	inner := o.lowestInner
	outer := uint8(0)
	for i := range o.tiles {
		if indexes>>i&1 != 0 {
			s[i] = inner
			inner++
			continue
		}
		if outer == o.lowestInner {
			outer += uint8(o.innerTiles)
		}
		s[i] = outer
		outer++
	}
	return s
}

// number returns the order of s.
func (o *orders) number(s sequence) order {
	var inner, outer sequence
	var indexes uint
	for i, label := range s[:o.tiles] {
		met := bits.OnesCount(indexes)
		if label >= o.lowestInner && int(label-o.lowestInner) < o.innerTiles {
			inner[met] = label
			indexes |= 1 << i
		} else {
			outer[i-met] = label
		}
	}
	return order{o.interleavingOf[indexes], arrange(outer, o.tiles-o.innerTiles), arrange(inner, o.innerTiles)}
}

func (o *orders) apply(r reordering, before order) order {
	s := o.steps[r][before.interleaving]
	return order{
		s.interleaving,
		o.shuffled[s.outer%shuffles][before.outer%shuffles],
		o.shuffled[s.inner%shuffles][before.inner%shuffles],
	}
}

// A block has a row for each interleaving and outer arrangement, and a row has a bit
// for each inner arrangement.
func (o *orders) rows() int        { return o.interleavings * o.outers }
func (o *orders) row(of order) int { return int(of.interleaving)*o.outers + int(of.outer) }
func (o *orders) bit(of order) int { return o.row(of)*arrangements + int(of.inner) }

// orderBits finds an order's bit as a sum over its parts, on each of which the mirror
// acts alone. The arrays are as long as a byte can count, to spare bounds checks.
type orderBits struct {
	interleaving, outer, inner [256]uint16
}

func (b *orderBits) of(o order) uint16 {
	return b.interleaving[o.interleaving] + b.outer[o.outer] + b.inner[o.inner]
}

func (o *orders) fillBits() {
	for side, how := range [...]reordering{unchanged, mirrored} {
		for n := range uint8(o.interleavings) {
			after := o.apply(how, order{interleaving: n})
			o.bits[side].interleaving[n] = uint16(o.bit(order{interleaving: after.interleaving}))
		}
		for n := range arrangement(arrangements) {
			after := o.apply(how, order{outer: n, inner: n})
			o.bits[side].outer[n] = uint16(o.bit(order{outer: after.outer}))
			o.bits[side].inner[n] = uint16(after.inner)
		}
	}
}
