package patternsearch

import "puzzlebot/solver/internal/pattern"

// batchSize is enough nodes to keep the memory busy.
const batchSize = 64

// A batch is nodes that are tried together, so that their waits for memory overlap.
//
// Like the lookups, the work goes in stages, each over the whole batch and with no
// branch whose way depends on the data. Indexes are always in range: taking them
// modulo a size only spares a bounds check.
type batch struct {
	// These two have an element for each node and partition, in that order.
	lookups [batchSize * partitions]pattern.Lookup
	slack   [batchSize * partitions]uint8 // how far the partition's cost may rise

	live, failed [batchSize]uint8 // indexes of lookups, at most one for each node
	passed       [batchSize]node  // after their moves
}

// try makes each move that the round's length allows, and returns the results.
// Half are ruled out, so only the others are copied.
func (s *search) try(nodes []node) []node {
	b := &s.batch
	live := b.prepare(nodes, s.moves, s.length)
	// A move that the tighter partition rules out needs no lookup in the other.
	for range partitions {
		pattern.LookUp(b.lookups[:], live)
		var failed []uint8
		live, failed = b.filter(live)
		for _, i := range failed {
			if n := &nodes[i/partitions]; n.remaining() < s.frontier.cutoff {
				s.frontier.add(n)
			}
		}
	}
	passed := b.passed[:len(live)]
	for at, index := range live {
		i := uint(index) / partitions % batchSize
		passed[at] = nodes[i]
		passed[at].advance(&b.lookups[partitions*i], &b.lookups[partitions*i+1])
	}
	return passed
}

// prepare fills in both lookups of each node, and lists those in its tighter partition.
func (b *batch) prepare(nodes []node, moves *moves, length uint8) (live []uint8) {
	for i := range min(len(nodes), batchSize) {
		n, first, second := &nodes[i], &b.lookups[partitions*i], &b.lookups[partitions*i+1]
		move, tile := n.move.LastMove(), n.movedTile()
		b.slack[partitions*i], b.slack[partitions*i+1] = length-n.cost[0], length-n.cost[1]
		b.live[i] = uint8(partitions*i) + n.tighter()
		first.State, second.State = n.states[0][tile.in(0)], n.states[1][tile.in(1)]
		first.Move, second.Move = &moves[0][tile.in(0)][move], &moves[1][tile.in(1)][move]
	}
	return b.live[:len(nodes)]
}

// filter sets apart the lookups that would take the cost past the round's length.
// Each of the rest gives way to its node's lookup in the other partition.
func (b *batch) filter(live []uint8) (next, failed []uint8) {
	var kept uint
	for at, index := range live {
		i := uint(index) % (batchSize * partitions)
		over := uint(b.slack[i]-b.lookups[i].Rise()) >> 7 // 1 if it went below zero
		b.live[kept%batchSize], b.failed[(uint(at)-kept)%batchSize] = index^1, index
		kept += 1 - over
	}
	return b.live[:kept], b.failed[:uint(len(live))-kept]
}
