package beam

import (
	"math/bits"
	"slices"

	"puzzlebot/solver/internal/score"
)

// A history remembers how every node was reached, in half a byte each: a depth
// has a bit for each edge from the depth before. Children keep their parents'
// order, so a depth's i-th node came by the i-th edge whose bit is set.
type history struct {
	depths    [][]uint64
	ancestors []int // of the edge last traced, by depth
}

func (h *history) reset() { *h = history{} }

func (h *history) add(parents int, children []score.Node) {
	edges := make([]uint64, parents*score.Moves/64+1)
	for i := range children {
		edge := children[i].Edge
		edges[edge/64] |= 1 << (edge % 64)
	}
	h.depths = append(h.depths, edges)
}

// trace returns the moves from the root that end with an edge from the last depth.
func (h *history) trace(edge uint32) []score.Move {
	moves := make([]score.Move, len(h.depths)+1)
	h.ancestors = make([]int, len(h.depths))
	for depth, edges := range slices.Backward(h.depths) {
		moves[depth+1] = score.Move(edge % score.Moves)
		h.ancestors[depth] = int(edge / score.Moves)
		edge = nthBit(edges, h.ancestors[depth])
	}
	moves[0] = score.Move(edge)
	return moves
}

// nthBit returns the place of the set bit that has n others before it.
func nthBit(words []uint64, n int) uint32 {
	i := 0
	for ; bits.OnesCount64(words[i]) <= n; i++ {
		n -= bits.OnesCount64(words[i])
	}
	word := words[i]
	for range n {
		word &= word - 1
	}
	return uint32(64*i + bits.TrailingZeros64(word))
}
