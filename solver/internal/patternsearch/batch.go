package patternsearch

import "puzzlebot/solver/internal/pattern"

// batchSize is enough nodes to keep the memory busy.
const batchSize = 64

// A batch is nodes that are tried together.
//
// Almost every read of a table waits for main memory, but a processor can wait
// for dozens at once. So the work is done in stages, each over the whole batch:
// find the entries, read them, filter them. The stages avoid branches whose way
// depends on the data, since each wrong guess would empty the pipeline. Indexes
// are always in range: taking them modulo a size only spares a bounds check.
type batch struct {
	passed  [batchSize]node               // after their moves
	changes [batchSize][partitions]change // by node, in the order they were looked up

	// These three run in step, and shrink as nodes are ruled out.
	live    [batchSize]uint8 // indexes of nodes
	entries [batchSize]pattern.Entry
	bits    [batchSize]uint8
}

// try makes each move that the round's length allows, and returns the results.
// Half are ruled out, so only the others are copied.
func (s *search) try(nodes []node) []node {
	b := &s.batch
	live := b.live[:len(nodes)]
	for i := range live {
		live[i] = uint8(i)
	}
	// A move that the tighter partition rules out needs no lookup in the other.
	for pass := range uint8(partitions) {
		s.locate(nodes, live, pass)
		read(b.entries[:len(live)], b.bits[:])
		live = s.filter(nodes, live, pass)
	}
	passed := b.passed[:len(live)]
	for at, i := range live {
		passed[at] = nodes[i]
		passed[at].advance(&b.changes[i%batchSize])
	}
	return passed
}

func (s *search) locate(nodes []node, live []uint8, pass uint8) {
	b := &s.batch
	for at, i := range live {
		n, c := &nodes[i], &b.changes[i%batchSize][pass%partitions]
		partition := (n.tighter() ^ pass) % partitions
		number := n.movedTile().in(partition)
		p := &s.patterns[partition][number]
		c.partition, c.pattern = partition, number
		from, to := p.Place[n.move.Blank()], p.Place[n.blank]
		c.state, b.entries[at] = p.Slide(n.states[partition][number], from, to)
	}
}

func read(entries []pattern.Entry, bits []uint8) {
	bits = bits[:len(entries)]
	for at, entry := range entries {
		bits[at] = entry.Bit()
	}
}

// filter drops the nodes whose move would take the cost past the round's length.
func (s *search) filter(nodes []node, live []uint8, pass uint8) []uint8 {
	b, kept := &s.batch, 0
	for at, i := range live {
		n, c := &nodes[i], &b.changes[i%batchSize][pass%partitions]
		c.rise = c.state.Update(b.bits[at])
		over := int((s.length - n.cost[c.partition] - 2*c.rise) >> 7) // 1 if it went below zero
		live[kept] = i
		kept += 1 - over
		if n.remaining() < over*s.frontier.cutoff { // so it was ruled out, but makes the cutoff
			s.frontier.add(n)
		}
	}
	return live[:kept]
}
