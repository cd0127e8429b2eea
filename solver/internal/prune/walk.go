package prune

import "puzzlebot/solver/internal/grid"

// An effect is what a walk does: for each cell, four bits name the cell from
// which its piece came.
type effect uint64

const noEffect effect = 0xfedcba9876543210

func (e effect) swap(a, b grid.Cell) effect {
	differ := (e>>(a*cellBits) ^ e>>(b*cellBits)) % (1 << cellBits)
	return e ^ differ<<(a*cellBits) ^ differ<<(b*cellBits)
}

// A walk is one that is kept. It names others by their indexes, where 0 is none.
type walk struct {
	effect                    effect
	withoutFirst, withoutLast int32
	then                      [MaxMoves]int32 // for each neighbour of its last cell
	start                     grid.Cell
	last                      Move
	moves                     uint8
	// risky is set if it begins a redundant walk that contains no shorter one.
	risky bool
}

// keptWalks lists the walks of up to depth moves that have the effect of no earlier
// one. Those of no moves come first, from index 1.
func keptWalks(neighbours [][]grid.Cell, depth int) []walk {
	walks := make([]walk, 1, mostWalks(depth))
	seen := make([]map[effect]bool, len(neighbours)) // by the cell where the walks start
	for c := range grid.Cell(len(neighbours)) {
		walks = append(walks, walk{effect: noEffect, start: c, last: Move(c)})
		seen[c] = map[effect]bool{noEffect: true}
	}
	for i := int32(1); int(i) < len(walks) && int(walks[i].moves) < depth; i++ {
		w := walks[i]
		for choice, c := range neighbours[w.last.To()] {
			next := walk{
				effect:       w.effect.swap(w.last.To(), c),
				withoutFirst: int32(c) + 1,
				withoutLast:  i,
				start:        w.start,
				last:         w.last<<cellBits | Move(c),
				moves:        w.moves + 1,
			}
			if w.moves > 0 {
				next.withoutFirst = walks[w.withoutFirst].then[choice]
			}
			switch {
			case next.withoutFirst == 0: // It ends with a shorter redundant walk.
			case seen[w.start][next.effect]:
				for start := i; start != 0; start = walks[start].withoutLast {
					walks[start].risky = true
				}
			default:
				seen[w.start][next.effect] = true
				walks[i].then[choice] = int32(len(walks))
				walks = append(walks, next)
			}
		}
	}
	return walks
}
