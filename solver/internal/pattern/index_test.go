package pattern

import (
	"math/rand/v2"
	"testing"

	"puzzlebot/solver/internal/grid"
)

func everySequence(tiles int) []sequence {
	all := []sequence{{}}
	for tile := range tiles {
		var longer []sequence
		for _, s := range all {
			s[tile] = uint8(tile)
			for index := range tile + 1 {
				longer = append(longer, s.slide(tile, index))
			}
		}
		all = longer
	}
	return all
}

func TestOrdersGiveEachSequenceItsOwnBit(t *testing.T) {
	for tiles := 1; tiles <= MaxTiles; tiles++ {
		o := newOrders(tiles)
		used := make([]bool, o.rows()*arrangements)
		for _, s := range everySequence(tiles) {
			bit := o.bit(o.number(s))
			if used[bit] {
				t.Fatalf("%v shares bit %d", s, bit)
			}
			used[bit] = true
		}
	}
}

func TestReorderingByNumberIsReorderingTheSequence(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for tiles := 1; tiles <= MaxTiles; tiles++ {
		o := newOrders(tiles)
		for _, s := range everySequence(tiles) {
			from, to := rng.IntN(tiles), rng.IntN(tiles)
			if o.apply(slide(from, to), o.number(s)) != o.number(s.slide(from, to)) {
				t.Fatalf("%v: wrong slide from %d to %d", s, from, to)
			}
			if tiles%2 == 0 && o.apply(mirrored, o.number(s)) != o.number(s.mirror(tiles)) {
				t.Fatalf("%v: wrong mirror", s)
			}
		}
	}
}

func TestOrderSetReordersLikeSingleOrders(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	o := newOrders(MaxTiles)
	all := everySequence(MaxTiles)
	byRow := newRowOrders(&o)
	words := groups(o.rows()) * wordsPerGroup
	for how := range mirrored + 1 {
		block, want := make([]uint64, words), make([]uint64, words)
		for range 1000 {
			before := o.number(all[rng.IntN(len(all))])
			from, to := o.bit(before), o.bit(o.apply(how, before))
			block[from/64] |= 1 << (from % 64)
			want[to/64] |= 1 << (to % 64)
		}
		set, got := newOrderSet(byRow, words), make([]uint64, words)
		set.add(block, how)
		set.replace(got)
		for i, word := range got {
			if word != want[i] {
				t.Fatalf("reordering %d: word %d is %x, want %x", how, i, word, want[i])
			}
		}
	}
}

func TestDirectoryFindsEveryFootprint(t *testing.T) {
	s := newSnake(grid.Shape{Rows: 4, Cols: 4})
	for tiles, symmetric := range map[int]bool{7: false, 8: true} {
		d := newDirectory(&s, tiles, symmetric)
		for set := range 1 << MaxCells {
			covered := places(set)
			if covered.count() != tiles {
				continue
			}
			for blank := range (^covered).all() {
				want := footprint{covered, s.region(covered, blank)}
				b := d.find(covered, blank)
				if b.mirrored() {
					want = footprint{s.mirror(want.tiles), s.mirror(want.region)}
				}
				if got := d.footprints[b.number()]; got != want {
					t.Fatalf("%x with the blank at %d is filed under %x, want %x", covered, blank, got, want)
				}
			}
		}
	}
}
