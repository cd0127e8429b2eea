package pattern

// In a block, rows of 24 bits are packed end to end: eight to three words.
const (
	rowsPerGroup  = 8
	wordsPerGroup = 3
	maxRows       = 1 << 11 // rounded up, to spare bounds checks
)

// A rowStep is what a reordering does to a whole row.
type rowStep struct {
	row     uint16
	shuffle shuffle
}

// rowOrders restates orders for working on whole rows.
type rowOrders struct {
	steps [mirrored + 1][][rowsPerGroup]rowStep // by group

	// shuffled holds the result of each shuffle on each of a row's three bytes,
	// for each value of that byte.
	shuffled [shuffles][3][256]uint32
}

func newRowOrders(o *orders) *rowOrders {
	r := new(rowOrders)
	for how := range mirrored + 1 {
		r.steps[how] = make([][rowsPerGroup]rowStep, groups(o.rows()))
		for row := range o.rows() {
			before := order{interleaving: uint8(row / o.outers), outer: arrangement(row % o.outers)}
			after := o.apply(how, before)
			step := rowStep{row: uint16(o.row(after)), shuffle: o.steps[how][before.interleaving].inner}
			r.steps[how][row/rowsPerGroup][row%rowsPerGroup] = step
		}
	}
	for by := range o.shuffled {
		for before, after := range o.shuffled[by][:arrangements] {
			results := &r.shuffled[by][before/8]
			bit := 1 << (before % 8)
			for lower := range bit {
				results[bit|lower] = results[lower] | 1<<after
			}
		}
	}
	return r
}

func groups(rows int) int { return (rows + rowsPerGroup - 1) / rowsPerGroup }

// An orderSet collects the orders of one block. It is the union of a packed
// part, to which whole words are added, and a part with each row on its own.
type orderSet struct {
	*rowOrders
	packed []uint64
	loose  [maxRows]uint32
}

func (s *orderSet) add(block []uint64) { union(s.packed, block) }

// addReordered adds a block's orders as they are after a reordering.
// Building spends most of its time here.
func (s *orderSet) addReordered(block []uint64, how reordering) {
	shuffled := &s.shuffled
	steps := s.steps[how]
	add := func(step rowStep, row uint64) {
		bytes := &shuffled[step.shuffle%shuffles]
		s.loose[step.row%maxRows] |= bytes[0][uint8(row)] | bytes[1][uint8(row>>8)] | bytes[2][uint8(row>>16)]
	}
	for group := range steps {
		words := (*[wordsPerGroup]uint64)(block[group*wordsPerGroup:])
		a, b, c := words[0], words[1], words[2]
		if a|b|c == 0 {
			continue
		}
		step := &steps[group]
		add(step[0], a)
		add(step[1], a>>24)
		add(step[2], a>>48|b<<16)
		add(step[3], b>>8)
		add(step[4], b>>32)
		add(step[5], b>>56|c<<8)
		add(step[6], c>>16)
		add(step[7], c>>40)
	}
}

// reorder reorders everything in the set.
func (s *orderSet) reorder(how reordering) {
	s.addReordered(s.words(), how)
	clear(s.packed)
}

// words returns the set as a block.
func (s *orderSet) words() []uint64 {
	for group := range len(s.packed) / wordsPerGroup {
		rows := (*[rowsPerGroup]uint32)(s.loose[group*rowsPerGroup:])
		words := (*[wordsPerGroup]uint64)(s.packed[group*wordsPerGroup:])
		words[0] |= uint64(rows[0]) | uint64(rows[1])<<24 | uint64(rows[2])<<48
		words[1] |= uint64(rows[2])>>16 | uint64(rows[3])<<8 | uint64(rows[4])<<32 | uint64(rows[5])<<56
		words[2] |= uint64(rows[5])>>8 | uint64(rows[6])<<16 | uint64(rows[7])<<40
		*rows = [rowsPerGroup]uint32{}
	}
	return s.packed
}

// clear empties a set whose words have been taken.
func (s *orderSet) clear() { clear(s.packed) }

func union(into, from []uint64) {
	into = into[:len(from)]
	for i := 0; i < len(from)-2; i += wordsPerGroup {
		into[i] |= from[i]
		into[i+1] |= from[i+1]
		into[i+2] |= from[i+2]
	}
}
