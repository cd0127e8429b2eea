package multitile

import "slices"

// An index numbers the states of a view: an order, and the blank's row.
//
// A state's head is the upper half of its rows, and its tail is the rest. Each
// head has a block of numbers, one for every tail that has the other tiles. A
// state is as far from the goal as its mirror image, left to right, so a head
// and its image share a block.
type index struct {
	cuts [maxLines]cut // by the blank's row
	size int
}

// A cut numbers the states that have the blank in one row.
type cut struct {
	headMask  order
	tailShift uint8
	blocks    []block // by head
	ranks     []ranks // by tail
}

// A block is the first of a head's numbers, above two flags.
type block uint32

const (
	mirrored  block = 1 << iota // the block is that of the head's image
	symmetric                   // the head is its own image
	flagBits  = iota
)

func (b block) first() uint32 { return uint32(b >> flagBits) }

// ranks has a tail's rank among those of its census, and above that its image's.
type ranks uint32

const rankBits = 16

// of returns the image's rank if the block is mirrored, and else the tail's own.
func (r ranks) of(b block) uint32 { return uint32(uint16(r >> (b & mirrored * rankBits))) }

// A span lists the states of a block.
type span struct {
	first    uint32
	head     order
	blankRow uint8
	tails    []order // by rank, and shifted to follow the head
}

// newIndex also returns all the states, in the order of their numbers.
func newIndex(v view) (x index, spans []span) {
	whole := v.goal().census(v.Cells() - 1)
	for blankRow := range uint8(v.Rows) {
		heads, tails := v.halves(int(blankRow))
		c := &x.cuts[blankRow]
		c.headMask, c.tailShift = firstTiles(heads.tiles), uint8(kindBits*heads.tiles)
		byCensus := c.rank(tails, whole)
		c.blocks = make([]block, heads.orders)
		for head := range heads.orders {
			rest := byCensus[whole.without(head.census(heads.tiles))]
			if rest == nil {
				continue
			}
			image := head.mirror(heads.rows)
			if image < head {
				c.blocks[head] = c.blocks[image] | mirrored
				continue
			}
			c.blocks[head] = block(x.size) << flagBits
			if image == head {
				c.blocks[head] |= symmetric
			}
			spans = append(spans, span{uint32(x.size), head, blankRow, rest})
			x.size += len(rest)
		}
	}
	return x, spans
}

// A half describes the heads of a cut, or its tails.
type half struct {
	rows   []int // the number of tiles in each
	tiles  int
	orders order // all are below this
}

func (v view) halves(blankRow int) (heads, tails half) {
	rows := slices.Repeat([]int{v.Cols}, v.Rows)
	rows[blankRow]--
	return v.half(rows[:v.Rows/2]), v.half(rows[v.Rows/2:])
}

func (v view) half(rows []int) half {
	h := half{rows: rows}
	for _, tiles := range rows {
		h.tiles += tiles
	}
	allOnes := firstTiles(h.tiles) / (maxKinds - 1)
	h.orders = allOnes*order(v.kinds-1) + 1
	return h
}

// rank sets the ranks of the tails, and lists those of each census.
func (c *cut) rank(tails half, whole census) map[census][]order {
	byCensus := map[census][]order{}
	c.ranks = make([]ranks, tails.orders)
	for tail := range tails.orders {
		counts := tail.census(tails.tiles)
		if rest := whole.without(counts); slices.Min(rest[:]) >= 0 {
			rank := ranks(len(byCensus[counts]))
			c.ranks[tail] |= rank
			c.ranks[tail.mirror(tails.rows)] |= rank << rankBits
			byCensus[counts] = append(byCensus[counts], tail<<c.tailShift)
		}
	}
	return byCensus
}

// split returns the block of an order's head, and the ranks of its tail.
func (c *cut) split(o order) (block, ranks) {
	return c.blocks[o&c.headMask], c.ranks[o>>(c.tailShift%32)]
}

// number returns a state's number, and 1 if that is its image's.
func (x *index) number(o order, blankRow uint8) (number uint32, image uint8) {
	b, r := x.cuts[blankRow%maxLines].split(o)
	return b.first() + r.of(b), uint8(b & mirrored)
}

// indexBytes returns the memory of the view's index.
func (v view) indexBytes() (bytes int64) {
	for blankRow := range v.Rows {
		heads, tails := v.halves(blankRow)
		bytes += 4 * int64(heads.orders+tails.orders)
	}
	return bytes
}
