package prune

import (
	"math/bits"

	"puzzlebot/solver/internal/grid"
)

// A walk is the cells that the blank visits, four bits each, after a leading 1.
type walk uint64

const emptyWalk walk = 1

func (w walk) then(c grid.Cell) walk { return w<<cellBits | walk(c) }
func (w walk) last() grid.Cell       { return grid.Cell(w % (1 << cellBits)) }
func (w walk) withoutLast() walk     { return w >> cellBits }

func (w walk) withoutFirst() walk {
	lead := walk(1) << (bits.Len64(uint64(w)) - 1 - cellBits)
	return lead | w&(lead-1)
}

// An effect is what a walk does: for each cell, four bits name the cell from
// which its piece came. It also tells where the walk started, unless it ended there.
type effect uint64

const noEffect effect = 0xfedcba9876543210

func (e effect) swap(a, b grid.Cell) effect {
	differ := (e>>(a*cellBits) ^ e>>(b*cellBits)) % (1 << cellBits)
	return e ^ differ<<(a*cellBits) ^ differ<<(b*cellBits)
}

// redundantWalks lists the walks of up to depth moves that have the effect of
// an earlier one, and contain no shorter such walk.
func redundantWalks(neighbours [][]grid.Cell, depth int) (redundant []walk) {
	type outcome struct {
		effect effect
		blank  grid.Cell
	}
	type trial struct {
		walk   walk
		effect effect
	}
	var kept []trial
	seen := map[outcome]bool{}
	isKept := map[walk]bool{}
	for c := range grid.Cell(len(neighbours)) {
		kept = append(kept, trial{emptyWalk.then(c), noEffect})
		seen[outcome{noEffect, c}] = true
		isKept[emptyWalk.then(c)] = true
	}
	for range depth {
		var longer []trial
		for _, t := range kept {
			for _, c := range neighbours[t.walk.last()] {
				next := trial{t.walk.then(c), t.effect.swap(t.walk.last(), c)}
				switch {
				case !isKept[next.walk.withoutFirst()]: // It contains a shorter one.
				case seen[outcome{next.effect, c}]:
					redundant = append(redundant, next.walk)
				default:
					seen[outcome{next.effect, c}] = true
					isKept[next.walk] = true
					longer = append(longer, next)
				}
			}
		}
		kept = longer
	}
	return redundant
}
