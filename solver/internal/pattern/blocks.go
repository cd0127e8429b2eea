package pattern

// A footprint is a pattern's state without the order of its tiles: the places
// they cover, and the region in which they shut the blank.
type footprint struct {
	tiles, region places
}

// A block is the part of a table that holds every order of one footprint. The
// lowest bit is set if the block belongs to the footprint's mirror image.
type block uint16

const maxBlocks = 1 << 15

func (b block) number() int    { return int(b >> 1) }
func (b block) mirrored() bool { return b&1 != 0 }

// A directory finds the block of a footprint.
type directory struct {
	footprints []footprint // by block number

	// A listing is at the sum of two offsets, one for each byte of its tiles.
	// Packed so, with no gaps, the listings stay in the processor's cache.
	low, high [256]uint16
	listings  []listing
}

// A listing is the first block of a set of tiles, in the top 16 bits, and
// three bits for each free place: how many blocks further that place's region is.
type listing uint64

const (
	regionBits      = 3
	firstBlockShift = regionBits * MaxCells
)

// newDirectory gives a block to each footprint of so many tiles. If symmetric is
// set, mirror images share one.
func newDirectory(s *snake, tiles int, symmetric bool) *directory {
	d := &directory{}
	d.listings = make([]listing, d.fillOffsets(s, tiles))
	for set := range int(s.everywhere()) + 1 {
		covered := places(set)
		image := s.mirror(covered)
		listedWithImage := symmetric && image < covered
		if covered.count() != tiles || listedWithImage {
			continue
		}
		first := listing(len(d.footprints)) << 1
		own, shared := first<<firstBlockShift, (first|1)<<firstBlockShift
		free := s.everywhere() &^ covered
		for n := listing(0); free != 0; n++ {
			region := s.region(covered, free.first())
			free &^= region
			d.footprints = append(d.footprints, footprint{covered, region})
			own |= n * fields(region)
			shared |= n * fields(s.mirror(region))
		}
		if symmetric {
			*d.listing(image) = shared
		}
		*d.listing(covered) = own
	}
	if len(d.footprints) > maxBlocks {
		panic("pattern: on 4x4, a pattern of eight tiles must be its own mirror image")
	}
	return d
}

// fields returns the listing that has a 1 for each of the places.
func fields(region places) (l listing) {
	for p := range region.all() {
		l |= 1 << (regionBits * p)
	}
	return l
}

// fillOffsets ranks the sets of so many tiles, and returns how many there are.
func (d *directory) fillOffsets(s *snake, tiles int) (sets uint16) {
	var lowBytes [MaxCells + 1]uint16 // by the number of tiles in them
	for b := range min(s.everywhere(), 0xff) + 1 {
		d.low[b] = lowBytes[b.count()]
		lowBytes[b.count()]++
	}
	for b := range s.everywhere()>>8 + 1 {
		d.high[b] = sets
		if rest := tiles - b.count(); rest >= 0 {
			sets += lowBytes[rest]
		}
	}
	return sets
}

func (d *directory) listing(tiles places) *listing {
	return &d.listings[d.high[tiles>>8]+d.low[tiles&0xff]]
}

func (d *directory) find(tiles places, blank Place) block {
	l := *d.listing(tiles)
	region := l >> (regionBits * blank % 64) & (1<<regionBits - 1)
	return block(l>>firstBlockShift) + block(region)<<1
}
