package guide

import "puzzlebot/solver/internal/pattern"

// batchSize is enough nodes to keep the memory busy.
const batchSize = 64

// A batch is nodes that are tried together.
//
// Almost every read of a table waits for main memory, but a processor can wait
// for dozens at once. So the work is done in stages, each over the whole batch:
// find the entries, read them, judge them. The stages avoid branches whose way
// depends on the data, since each wrong guess would empty the pipeline. Indexes
// are always in range: taking them modulo a size only spares a bounds check.
type batch struct {
	nodes   [batchSize]node
	changes [batchSize][views]change // by node, in the order they were looked up

	// These three run in step, and shrink as nodes are ruled out.
	live    [batchSize]uint8 // indexes of nodes
	entries [batchSize]pattern.Entry
	bits    [batchSize]uint8
}

// try copies nodes to the batch and makes each move that the round's length
// allows. It returns the indexes of those.
func (s *search) try(nodes []node) []uint8 {
	b := &s.batch
	live := b.live[:copy(b.nodes[:], nodes)]
	for i := range live {
		live[i] = uint8(i)
	}
	// A move that the tighter view rules out needs no lookup in the other.
	for turn := range uint8(views) {
		s.locate(live, turn)
		read(b.entries[:len(live)], b.bits[:])
		live = s.judge(live, turn)
	}
	for _, i := range live {
		b.nodes[i%batchSize].advance(&b.changes[i%batchSize])
	}
	return live
}

func (s *search) locate(live []uint8, turn uint8) {
	b := &s.batch
	for at, i := range live {
		n, c := &b.nodes[i%batchSize], &b.changes[i%batchSize][turn%views]
		view := (n.tighter() ^ turn) % views
		number := n.mover().in(view)
		p := &s.patterns[view][number]
		c.view, c.pattern = view, number
		c.state, b.entries[at] = p.Slide(n.states[view][number], p.Place[n.move.Blank()], p.Place[n.blank])
	}
}

func read(entries []pattern.Entry, bits []uint8) {
	bits = bits[:len(entries)]
	for at, entry := range entries {
		bits[at] = entry.Bit()
	}
}

// judge drops the nodes whose move would take the cost past the round's length.
func (s *search) judge(live []uint8, turn uint8) []uint8 {
	b, kept := &s.batch, 0
	for at, i := range live {
		n, c := &b.nodes[i%batchSize], &b.changes[i%batchSize][turn%views]
		c.rise = c.state.Settle(b.bits[at])
		over := int((s.length - n.cost[c.view] - 2*c.rise) >> 7) // 1 if it went below zero
		live[kept] = i
		kept += 1 - over
		if n.remaining() < over*s.fringe.cutoff {
			s.fringe.add(n)
		}
	}
	return live[:kept]
}
