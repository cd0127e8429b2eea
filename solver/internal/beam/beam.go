// Package beam finds short solutions by beam search: a breadth-first search
// that keeps only the best-scored boards of each depth.
package beam

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/score"
	"puzzlebot/solver/internal/yield"
)

// A Task describes one search.
type Task struct {
	Position grid.Position // solvable
	Model    *score.Model
	Noise    uint64 // see Scorer.Load
	AtMost   int    // longer solutions are of no interest
	MaxWidth int    // the most boards to keep at any depth

	// Width, if not nil, may ask for fewer, given the best one's Manhattan distance.
	Width func(depth, distance int) int
	// OnDepth, if not nil, is called at each depth once its boards are chosen.
	OnDepth func()
}

// A Beam runs one search at a time, and reuses its memory for the next.
type Beam struct {
	Scorer   *score.Scorer
	Phase    int
	Nodes    []score.Node // the boards of the present depth
	Expanded int          // nodes, by all searches

	size           int
	layouts, spare []uint8 // size bytes for each node
	children       []score.Node
	buckets        []uint16 // of the children
	seen           []uint32 // parts of keys; a newer one overwrites an older
	history        history
	unpolled       int
}

// Layout returns the layout of one of the Nodes.
func (b *Beam) Layout(node int) *score.Layout { return (*score.Layout)(b.layouts[node*b.size:]) }

// Ancestors returns, for each depth from 1 that OnDepth was called at, the node
// that led to the solution just found.
func (b *Beam) Ancestors() []int { return b.history.ancestors }

// Search returns a solution, unless it loses its way or ctx ends.
func (b *Beam) Search(ctx context.Context, task *Task) (path grid.Path, found bool) {
	b.start(task)
	best := b.Nodes[0]
	progress := stall{distance: math.MaxInt}
	if best.Distance() == 0 {
		return nil, true
	}
	for depth := 1; ; depth++ {
		if phase := score.Phase(task.Position.Shape, best.Distance()); phase > b.Phase {
			b.enterPhase(ctx, task, phase)
		}
		b.Scorer.SetPressure(progress.pressure(&best))
		width := task.MaxWidth
		if task.Width != nil {
			width = min(width, task.Width(depth, best.Distance()))
		}
		best, found = b.expand(ctx, task.AtMost-depth)
		if !found {
			return nil, false
		}
		if best.Distance() == 0 {
			p := task.Position
			for _, move := range b.history.trace(best.Edge) {
				path = append(path, b.Scorer.Slide(&p, move))
			}
			return path, true
		}
		b.choose(width, best.Score)
		b.layOut(ctx)
		if task.OnDepth != nil {
			task.OnDepth()
		}
	}
}

func (b *Beam) start(task *Task) {
	p, width := &task.Position, task.MaxWidth
	b.Scorer = score.New(p.Shape, p.Blank)
	b.Phase = -1
	b.size = score.LayoutSize(p.Shape)
	b.Nodes = resized(b.Nodes, width+1)
	b.children = resized(b.children, 3*width+1)
	b.buckets = resized(b.buckets, len(b.children))
	bytes := width*b.size + len(score.Layout{})
	b.layouts = resized(b.layouts, bytes)
	b.spare = resized(b.spare, bytes)
	b.seen = resized(b.seen, 1<<bits.Len(uint(max(3*width, 1<<13))))
	clear(b.seen)
	b.history.reset()

	*b.Layout(0) = b.Scorer.Layout(p)
	b.Nodes = append(b.Nodes[:0], b.Scorer.Root(b.Layout(0)))
}

// nodeBytes is about what start allocates for each board of the width: a node
// and three children, two layouts, and its share of buckets and seen.
func nodeBytes(shape grid.Shape) int { return 4*24 + 2*score.LayoutSize(shape) + 30 }

// resized returns a slice of length n with any contents, in s's memory if it fits.
func resized[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}

const (
	batch     = 512       // nodes to handle at a time, so that they stay in the cache
	pollEvery = 8 * batch // about a millisecond's
)

// spend counts work, in nodes, and reports whether to go on.
func (b *Beam) spend(ctx context.Context, nodes int) bool {
	b.unpolled += nodes
	if b.unpolled < pollEvery {
		return true
	}
	b.unpolled = 0
	return yield.Point(ctx) == nil
}

// enterPhase changes to the weights of a phase.
func (b *Beam) enterPhase(ctx context.Context, task *Task, phase int) {
	b.Phase = phase
	b.Scorer.Load(task.Model[phase], task.Noise)
	for i := range b.Nodes {
		b.Scorer.Rescore(&b.Nodes[i], b.Layout(i))
		b.spend(ctx, b.size/64)
	}
}

// dropped is the score of a child that is not worth keeping.
const dropped = math.MaxInt32

// expand lists the children, and returns the goal if it is among them, or else
// the best. It returns false if all were dropped, or ctx has ended.
func (b *Beam) expand(ctx context.Context, movesLeft int) (best score.Node, ok bool) {
	b.children = b.children[:0]
	best.Score = dropped
	for first := 0; first < len(b.Nodes); first += batch {
		end := min(first+batch, len(b.Nodes))
		all := b.children
		for i := first; i < end; i++ {
			all = b.Scorer.Expand(all, &b.Nodes[i], b.Layout(i), i)
		}
		added := all[len(b.children):]
		b.children = all
		b.dropUseless(added, movesLeft)
		for i := range added {
			child := &added[i]
			if child.Distance() == 0 {
				return *child, movesLeft >= 0
			}
			if child.Score < best.Score {
				best = *child
			}
		}
		b.Expanded += end - first
		if !b.spend(ctx, end-first) {
			return best, false
		}
	}
	return best, best.Score != dropped
}

// dropUseless drops the children that were met before, or are too far from the goal.
// It is a loop of its own, without branches, so that its waits for memory overlap.
func (b *Beam) dropUseless(children []score.Node, movesLeft int) {
	seen := b.seen
	for i := range children {
		child := &children[i]
		slot := &seen[child.Key>>40&uint64(len(seen)-1)]
		check := uint32(child.Key >> 8)
		drop := oneIf(*slot == check) | oneIf(child.Distance() > movesLeft)
		child.Score += int32(drop) * (dropped - child.Score)
		*slot = check
	}
}

// oneIf compiles to no branch.
func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// choose makes the width best children the nodes, in their order. Counting the
// scores into buckets finds the cut without a sort.
func (b *Beam) choose(width int, lowest int32) {
	const last = 1023 // takes all that are far behind; the dropped come after it
	var counts [last + 2]int32
	children := b.children
	buckets := b.buckets[:len(b.children)]
	for i := range children {
		score := children[i].Score
		buckets[i] = uint16(min(uint32(score-lowest)/2, last)) + uint16(oneIf(score == dropped))
	}
	for _, bucket := range buckets {
		counts[bucket]++
	}
	// All the buckets below the cut are kept, and there is room for so many of its own.
	cut := uint16(0)
	room := width
	for ; cut < last && int(counts[cut]) < room; cut++ {
		room -= int(counts[cut])
	}
	nodes := b.Nodes[:width+1]
	kept := 0
	for i, bucket := range buckets {
		nodes[kept] = children[i]
		kept += oneIf(bucket < cut)
		if bucket == cut && room > 0 {
			kept++
			room--
		}
	}
	b.history.add(len(b.Nodes), nodes[:kept])
	b.Nodes = nodes[:kept]
}

// layOut replaces the parents' layouts with those of the nodes.
func (b *Beam) layOut(ctx context.Context) {
	next, size := b.spare, b.size
	for nodes := range slices.Chunk(b.Nodes, batch) {
		for i := range nodes {
			parent := int(nodes[i].Edge / score.Moves)
			copy(next[:size], b.layouts[parent*size:])
			b.Scorer.Apply(&nodes[i], (*score.Layout)(next))
			next = next[size:]
		}
		b.spend(ctx, len(nodes)/4)
	}
	b.layouts, b.spare = b.spare, b.layouts
}
