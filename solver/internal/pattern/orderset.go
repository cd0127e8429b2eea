package pattern

// In a block, rows of 24 bits are packed end to end: eight to three words.
const (
	rowsPerGroup  = 8
	wordsPerGroup = 3
)

// A shuffler shuffles the columns of a whole row at once. It holds the result
// for each shuffle, each of the row's three bytes and each value of that byte.
type shuffler [1 << columnBits][3][256]uint32

func newShuffler(o *orders) *shuffler {
	s := new(shuffler)
	for shuffle := range mirrorShuffle + 1 {
		for column, image := range o.shuffles[shuffle][:columns] {
			results, bit := &s[shuffle][column/8], 1<<(column%8)
			for lower := range bit {
				results[bit|lower] = results[lower] | 1<<image
			}
		}
	}
	return s
}

// An orderSet collects the orders of one block. It is the union of a packed
// part, to which whole words are added, and a part with each row on its own.
type orderSet struct {
	packed   []uint64
	loose    [1 << (16 - columnBits)]uint32
	shuffler *shuffler
}

func newOrderSet(words int, s *shuffler) *orderSet {
	return &orderSet{packed: make([]uint64, words), shuffler: s}
}

func (s *orderSet) add(block []uint64) { unite(s.packed, block) }

// addReordered adds a block's orders as they are after a reordering's steps.
// Building spends most of its time here.
func (s *orderSet) addReordered(block []uint64, steps []order) {
	shuffler := s.shuffler
	add := func(step order, row uint64) {
		shuffle := &shuffler[step.column()]
		s.loose[step.row()] |= shuffle[0][uint8(row)] | shuffle[1][uint8(row>>8)] | shuffle[2][uint8(row>>16)]
	}
	for group := 0; len(block) >= wordsPerGroup; group, block = group+1, block[wordsPerGroup:] {
		a, b, c := block[0], block[1], block[2]
		if a|b|c == 0 {
			continue
		}
		step := (*[rowsPerGroup]order)(steps[group*rowsPerGroup:][:rowsPerGroup])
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

// reorder applies a reordering's steps to everything in the set.
func (s *orderSet) reorder(steps []order) {
	s.addReordered(s.words(), steps)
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

func unite(into, from []uint64) {
	into = into[:len(from)]
	for i := 0; i < len(from)-2; i += wordsPerGroup {
		into[i] |= from[i]
		into[i+1] |= from[i+1]
		into[i+2] |= from[i+2]
	}
}
