package pattern

// groupOf returns the words of a group of rows.
func groupOf(block []uint64, group uint16) *[wordsPerGroup]uint64 {
	first := int(group) * wordsPerGroup
	return (*[wordsPerGroup]uint64)(block[first : first+wordsPerGroup])
}

// An orderSet collects the orders of one block.
type orderSet struct {
	*rowOrders
	blocks [][]uint64 // read only at the end, so that their waits for memory overlap

	// What was reordered is in two parts: whole groups, and rows on their own.
	reordered bool
	packed    []uint64
	loose     [maxRows]uint32

	spare []uint64 // an empty block
}

func newOrderSet(r *rowOrders, blockWords int) *orderSet {
	return &orderSet{rowOrders: r, packed: make([]uint64, blockWords), spare: make([]uint64, blockWords)}
}

// add adds a block's orders as they are after a reordering. The block must not change
// until the set is emptied. Building spends most of its time here.
func (s *orderSet) add(block []uint64, how reordering) {
	if how == unchanged {
		s.blocks = append(s.blocks, block)
		return
	}
	s.reordered = true
	steps := &s.steps[how]
	s.addTogether(block, steps.together)
	s.addApart(block, steps.apart)
	s.addShuffled(block, steps.shuffled)
}

func (s *orderSet) addTogether(block []uint64, steps []groupStep) {
	for i := range steps {
		from, to := groupOf(block, steps[i].group), groupOf(s.packed, steps[i].rows[0]/rowsPerGroup)
		to[0] |= from[0]
		to[1] |= from[1]
		to[2] |= from[2]
	}
}

// The next two read a word again for each row. Given all three at once, the compiler
// takes out every byte first, and runs out of registers.

func (s *orderSet) addApart(block []uint64, steps []groupStep) {
	add := func(to uint16, row uint64) { s.loose[to%maxRows] |= uint32(row) % (1 << arrangements) }
	for i := range steps {
		words, to := groupOf(block, steps[i].group), &steps[i].rows
		if words[0]|words[1]|words[2] == 0 {
			continue
		}
		add(to[0], words[0])
		add(to[1], words[0]>>24)
		add(to[2], words[0]>>48|words[1]<<16)
		add(to[3], words[1]>>8)
		add(to[4], words[1]>>32)
		add(to[5], words[1]>>56|words[2]<<8)
		add(to[6], words[2]>>16)
		add(to[7], words[2]>>40)
	}
}

func (s *orderSet) addShuffled(block []uint64, steps []groupStep) {
	var low, middle, high *[256]uint32
	add := func(to uint16, row uint64) {
		s.loose[to%maxRows] |= low[uint8(row)] | middle[uint8(row>>8)] | high[uint8(row>>16)]
	}
	for i := range steps {
		words, to := groupOf(block, steps[i].group), &steps[i].rows
		if words[0]|words[1]|words[2] == 0 {
			continue
		}
		bytes := &s.shuffled[steps[i].shuffle%shuffles]
		low, middle, high = &bytes[0], &bytes[1], &bytes[2]
		add(to[0], words[0])
		add(to[1], words[0]>>24)
		add(to[2], words[0]>>48|words[1]<<16)
		add(to[3], words[1]>>8)
		add(to[4], words[1]>>32)
		add(to[5], words[1]>>56|words[2]<<8)
		add(to[6], words[2]>>16)
		add(to[7], words[2]>>40)
	}
}

// reorder reorders everything in the set, by anything but unchanged.
func (s *orderSet) reorder(how reordering) {
	s.replace(s.spare)
	s.add(s.spare, how)
	clear(s.spare)
}

// replace overwrites a block with the orders of the set that it does not have, and
// reports whether there are any. It leaves the set empty.
func (s *orderSet) replace(block []uint64) (some bool) {
	if s.reordered {
		s.pack()
		s.add(s.packed, unchanged)
	}
	var found uint64
	blocks := s.blocks
	for group := range uint16(len(block) / wordsPerGroup) {
		var a, b, c uint64
		for _, added := range blocks {
			words := groupOf(added, group)
			a, b, c = a|words[0], b|words[1], c|words[2]
		}
		words := groupOf(block, group)
		a, b, c = a&^words[0], b&^words[1], c&^words[2]
		words[0], words[1], words[2] = a, b, c
		found |= a | b | c
	}
	if s.reordered {
		clear(s.packed)
	}
	s.blocks, s.reordered = s.blocks[:0], false
	return found != 0
}

// pack moves the loose rows to the packed ones.
func (s *orderSet) pack() {
	for group := range len(s.packed) / wordsPerGroup {
		rows := (*[rowsPerGroup]uint32)(s.loose[group*rowsPerGroup%maxRows:])
		words := groupOf(s.packed, uint16(group))
		words[0] |= uint64(rows[0]) | uint64(rows[1])<<24 | uint64(rows[2])<<48
		words[1] |= uint64(rows[2])>>16 | uint64(rows[3])<<8 | uint64(rows[4])<<32 | uint64(rows[5])<<56
		words[2] |= uint64(rows[5])>>8 | uint64(rows[6])<<16 | uint64(rows[7])<<40
		*rows = [rowsPerGroup]uint32{}
	}
}

func union(into, from []uint64) {
	into = into[:len(from)]
	for i := 0; i < len(from)-2; i += wordsPerGroup {
		into[i] |= from[i]
		into[i+1] |= from[i+1]
		into[i+2] |= from[i+2]
	}
}
