package patternsearch

import (
	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/pattern"
	"puzzlebot/solver/internal/prune"
)

// A node is a position in the search, and the move that is to be tried from it.
// It depends on no other node, so nodes can be taken in any order.
type node struct {
	members uint64 // the membership of the tile in each cell, four bits each
	path    packedPath
	states  [partitions][maxPatterns]pattern.State
	cost    [partitions]uint8 // moves made, plus the partition's estimate of those left
	depth   uint8             // moves made
	choice  uint8             // the move's place among those that the automaton offered
	move    prune.State       // the automaton's state after the move
}

// maxMoves is above the length of any shortest solution. 4x4 and 2x6 need at
// most 80 moves to a goal with the blank in a corner, and 2 more to any other.
const maxMoves = 96

// A packedPath records each move in two bits, as a choice among those that the
// automaton offered.
type packedPath [maxMoves / 32]uint64

func (p *packedPath) record(depth uint8, choice uint8) {
	p[depth/32] |= uint64(choice) << (depth % 32 * 2)
}
func (p *packedPath) choice(depth uint8) int { return int(p[depth/32] >> (depth % 32 * 2) & 3) }

// root returns the node of a position, with no move yet.
func (t *Tables) root(p *grid.Position) node {
	n := node{move: prune.Start(p.At[p.Blank])}
	for home, c := range p.At[:p.Cells()] {
		n.members |= uint64(t.membership[home]) << (4 * c)
	}
	for partition, patterns := range t.patterns {
		for i := range patterns {
			n.states[partition][i] = patterns[i].Locate(p)
			n.cost[partition] += uint8(n.states[partition][i].Distance())
		}
	}
	return n
}

// movedTile returns the membership of the tile that the move slides.
func (n *node) movedTile() membership {
	return membership(n.members >> (4 * n.move.LastMove().To()) & 0xf)
}

// tighter returns the partition with the higher cost, which is likelier to rule the move out.
func (n *node) tighter() uint8 { return (n.cost[0] - n.cost[1]) >> 7 }

// remaining sums the partitions' estimates. The lower it is, the more promising the node.
func (n *node) remaining() int { return int(n.cost[0]) + int(n.cost[1]) - partitions*int(n.depth) }

// advance makes the move, given its lookup in each partition.
func (n *node) advance(first, second *pattern.Lookup) {
	tile, blank := n.movedTile(), 4*n.move.LastMove().From()
	n.members = n.members&^(0xf<<blank) | uint64(tile)<<blank
	n.cost[0] += 2 * first.Rise()
	n.cost[1] += 2 * second.Rise()
	n.states[0][tile.in(0)], n.states[1][tile.in(1)] = first.After(), second.After()
	n.path.record(n.depth, n.choice)
	n.depth++
}

// follow makes n a copy of its parent with one of the next moves. It returns 1, or 0 if that is None.
func (n *node) follow(parent *node, moves *[prune.MaxMoves]prune.State, choice uint8) (made int) {
	*n = *parent
	n.move, n.choice = moves[choice], choice
	if n.move != prune.None {
		made = 1
	}
	return made
}

// replay follows a node's path from the position at its root.
func (t *Tables) replay(p grid.Position, n *node) grid.Path {
	path := make(grid.Path, n.depth)
	state := prune.Start(p.At[p.Blank])
	for depth := range n.depth {
		state = t.automaton.Next(state)[n.path.choice(depth)]
		path[depth] = p.Occupant(state.LastMove().To())
		p.Slide(path[depth])
	}
	return path
}
