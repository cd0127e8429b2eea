package patternsearch

import "slices"

const (
	maxFrontier  = 4096                  // nodes; more find a solution no sooner
	maxRemaining = partitions * maxMoves // above the sum of the estimates of any node
)

// A frontier keeps the most promising nodes that a round cut off: those with the
// least remaining. It affects how soon a solution is found, never which length.
type frontier struct {
	nodes       []node // with some that no longer make the cutoff
	cutoff      int    // only nodes with less remaining are wanted
	counts      [maxRemaining]int32
	kept, limit int32
}

// reset empties the frontier, and sets how many nodes it may keep.
func (f *frontier) reset(limit int) {
	*f = frontier{nodes: f.nodes[:0], limit: int32(limit)}
	if limit > 0 {
		f.cutoff = maxRemaining
	}
}

// follow empties the frontier, to gather only nodes that another would keep.
func (f *frontier) follow(other *frontier) {
	*f = frontier{nodes: f.nodes[:0], limit: other.limit, cutoff: other.cutoff}
}

// add keeps a node that makes the cutoff, then lowers that to stay in the limit.
func (f *frontier) add(n *node) {
	f.nodes = append(f.nodes, *n)
	f.counts[n.remaining()]++
	f.kept++
	for f.kept > f.limit {
		f.cutoff--
		f.kept -= f.counts[f.cutoff]
	}
	if len(f.nodes) > 2*int(f.limit) {
		f.nodes = slices.DeleteFunc(f.nodes, func(n node) bool { return n.remaining() >= f.cutoff })
	}
}

// bestLast overwrites a stack with the nodes, the most promising on top.
func (f *frontier) bestLast(stack []node) []node {
	stack = slices.Grow(stack[:0], int(f.kept))[:f.kept]
	var next [maxRemaining]int32 // a counting sort
	end := f.kept
	for remaining, count := range f.counts[:f.cutoff] {
		end -= count
		next[remaining] = end
	}
	for i := range f.nodes {
		if remaining := f.nodes[i].remaining(); remaining < f.cutoff {
			stack[next[remaining]] = f.nodes[i]
			next[remaining]++
		}
	}
	return stack
}
