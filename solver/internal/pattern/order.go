package pattern

import "slices"

// MaxTiles is the most tiles that a pattern may have.
const MaxTiles = 8

// A sequence lists a pattern's tiles as the snake meets them. Each is labelled
// with its turn in the goal, whose sequence is therefore 0, 1, 2 and so on.
type sequence [MaxTiles]uint8

// An order numbers a sequence by a row and a column.
//
// The four tiles with the middle labels are the inner tiles. The row says
// where all the other tiles are in the sequence, and the column says in which
// of their 24 arrangements the inner tiles fill the gaps. A move does the same
// to every sequence in a row: it takes them all to one other row and shuffles
// the columns. So the builder can move 24 entries at once, and the search gets
// by with lookup tables that fit in the processor's cache.
type order uint16

const (
	innerTiles = 4
	columns    = 24 // the factorial of innerTiles
	columnBits = 5
	columnMask = 1<<columnBits - 1
)

func (o order) row() int    { return int(o >> columnBits) }
func (o order) column() int { return int(o & columnMask) }

// A reordering is a change of sequence: the mirror, or one made by slide.
type reordering uint8

const (
	unchanged reordering = 0
	mirrored  reordering = MaxTiles * MaxTiles
)

// slide is the reordering that takes the tile at index from of the sequence
// and puts it back at index to.
func slide(from, to int) reordering {
	r := reordering(from*MaxTiles + to)
	if from == to {
		r = unchanged
	}
	return r
}

// orders numbers the sequences of a given length and reorders them by number.
type orders struct {
	tiles, inner int
	rows         int              // rounded up to whole groups
	rowOf        map[sequence]int // by the row's sequence in column 0
	arrangements []sequence       // of the inner tiles, by column

	// steps holds, for each reordering and row, the new row and, in place of a
	// column, the number of the shuffle that gives the new column.
	steps    [mirrored + 1][]order
	shuffles [1 << columnBits][1 << columnBits]uint8
}

// mirrorShuffle is the number of the mirror's shuffle. Every other shuffle has
// the number of the column to which it takes column 0.
const mirrorShuffle = columns

func newOrders(tiles int) *orders {
	o := &orders{tiles: tiles, inner: min(tiles, innerTiles), rowOf: map[sequence]int{}}
	o.arrangements = permutations(o.inner)
	var rows []sequence
	for _, s := range permutations(tiles) {
		if sorted, _ := o.split(s); sorted == s {
			o.rowOf[s] = len(rows)
			rows = append(rows, s)
		}
	}
	o.rows = (len(rows) + rowsPerGroup - 1) / rowsPerGroup * rowsPerGroup
	o.fillShuffles()

	for r := range o.steps {
		o.steps[r] = make([]order, o.rows)
	}
	for row, s := range rows {
		for from := range tiles {
			for to := range tiles {
				o.steps[slide(from, to)][row] = o.number(s.slide(from, to))
			}
		}
		o.steps[mirrored][row] = o.number(s.mirror(tiles))&^columnMask | mirrorShuffle
	}
	return o
}

func (o *orders) fillShuffles() {
	for column, arrangement := range o.arrangements {
		for shuffle, picks := range o.arrangements {
			var shuffled sequence
			for i, pick := range picks[:o.inner] {
				shuffled[i] = arrangement[pick]
			}
			o.shuffles[shuffle][column] = uint8(slices.Index(o.arrangements, shuffled))
		}
		o.shuffles[mirrorShuffle][column] = uint8(slices.Index(o.arrangements, arrangement.mirror(o.inner)))
	}
}

// split returns s with its inner tiles sorted, and the arrangement they had.
func (o *orders) split(s sequence) (sorted, arrangement sequence) {
	lowest, met := uint8(o.tiles-o.inner)/2, uint8(0)
	for i, label := range s[:o.tiles] {
		if label >= lowest && label < lowest+uint8(o.inner) {
			arrangement[met], s[i] = label-lowest, lowest+met
			met++
		}
	}
	return s, arrangement
}

// number returns the order of s. The goal's is 0.
func (o *orders) number(s sequence) order {
	sorted, arrangement := o.split(s)
	return order(o.rowOf[sorted]<<columnBits | slices.Index(o.arrangements, arrangement))
}

func (o *orders) apply(r reordering, before order) order {
	step := o.steps[r][before.row()]
	return step&^columnMask | order(o.shuffles[step.column()][before.column()])
}

func (s sequence) slide(from, to int) sequence {
	tile := s[from]
	if from < to {
		copy(s[from:to], s[from+1:])
	} else {
		copy(s[to+1:], s[to:from])
	}
	s[to] = tile
	return s
}

// mirror reverses the first n tiles and, as the goal is mirrored too, their
// labels. For an even n the inner tiles stay the inner tiles.
func (s sequence) mirror(n int) (image sequence) {
	for i, label := range s[:n] {
		image[n-1-i] = uint8(n-1) - label
	}
	return image
}

// permutations lists the sequences of n tiles in dictionary order.
func permutations(n int) []sequence {
	if n == 0 {
		return []sequence{{}}
	}
	var all []sequence
	tails := permutations(n - 1)
	for head := range uint8(n) {
		for _, tail := range tails {
			s := sequence{head}
			for i, label := range tail[:n-1] {
				if label >= head {
					label++
				}
				s[i+1] = label
			}
			all = append(all, s)
		}
	}
	return all
}
