package multitile

import (
	"math/bits"
	"slices"

	"puzzlebot/solver/internal/grid"
)

const (
	// batchSize is how many nodes are expanded together, so that their waits for memory overlap.
	batchSize = 256
	// pollEvery is the work between polls, in lookups: a millisecond or two.
	pollEvery = 1 << 16
	// seeWork and replayWork are about the lookups that a start, and a move replayed, are worth.
	seeWork, replayWork = 16, 2
)

// An axis is a direction of moves.
type axis int

const (
	alongColumns axis = iota
	alongRows
)

// after returns the axis so many moves later.
func (a axis) after(moves int) axis { return (a + axis(moves)) % 2 }

// orient returns a position in which the axis runs along the columns.
func (a axis) orient(p *grid.Position) grid.Position {
	if a == alongColumns {
		return *p
	}
	turned := grid.Position{Shape: grid.Shape{Rows: p.Cols, Cols: p.Rows}}
	image := func(c grid.Cell) grid.Cell {
		row, col := p.Locate(c)
		return turned.Cell(col, row)
	}
	turned.Blank = image(p.Blank)
	for home, c := range p.At[:p.Cells()] {
		turned.At[image(grid.Cell(home))] = image(c)
	}
	return turned
}

// A node is a board as both views see it. Its next move is along a column of
// one, the mover, and so along a row of the other.
type node struct {
	mover, other order
	parent       uint16  // its index in the batch above, or for a root in the starts
	row, col     uint8   // of the blank, in the mover
	targets      lineSet // the rows to which the blank may go
}

// A level is one depth of the search.
type level struct {
	nodes []node // room for the children of a batch
	batch []node // those whose children are in the next level
}

// A round looks for a solution of one length that begins along one axis. It is
// depth first, but a batch of nodes at a time. Which solution it finds does not
// depend on the tables.
type round struct {
	starts []grid.Position
	tables [2]*table   // by axis
	poll   func() bool // returns false to interrupt

	length int
	first  axis

	levels  []level
	numbers []uint32 // of the children being made
	images  []uint8
	entries []entry
	work    int // since the last poll

	solution    *Solution
	interrupted bool
}

// run returns nil if there is no such solution, or the round was interrupted.
func (r *round) run(length int, first axis) *Solution {
	r.length, r.first, r.interrupted = length, first, false
	most := batchSize * (max(r.starts[0].Rows, r.starts[0].Cols) - 1)
	if r.numbers == nil {
		r.numbers, r.images, r.entries = make([]uint32, most), make([]uint8, most), make([]entry, most)
	}
	for len(r.levels) <= length {
		r.levels = append(r.levels, level{nodes: make([]node, most)})
	}
	roots := make([]node, len(r.starts))
	for i := range roots {
		roots[i] = r.root(i)
	}
	r.work += seeWork * len(roots)
	r.search(0, roots)
	return r.solution
}

func (r *round) root(start int) node {
	second := r.first.after(1)
	mover, other := r.first.orient(&r.starts[start]), second.orient(&r.starts[start])
	row, col := mover.Locate(mover.At[mover.Blank])
	t := r.tables[second]
	n := node{
		mover: r.tables[r.first].see(&mover), other: t.see(&other),
		parent: uint16(start), row: uint8(row), col: uint8(col),
	}
	number, image := t.number(n.other, n.col)
	n.targets = t.within(r.length / 2)[image][t.entries[number]] &^ (1 << row)
	return n
}

func (r *round) search(depth int, nodes []node) {
	for batch := range slices.Chunk(nodes, batchSize) {
		r.levels[depth].batch = batch
		t, left := r.tables[r.first.after(depth)], r.length-depth-1
		children := t.expand(batch, r.levels[depth+1].nodes)
		r.lookUp(t, children)
		children = r.prune(children, t.within(left/2))
		if left == 0 {
			r.check(children)
		} else {
			r.search(depth+1, children)
		}
		if r.work >= pollEvery && !r.interrupted {
			r.work = 0
			r.interrupted = !r.poll()
		}
		if r.solution != nil || r.interrupted {
			return
		}
	}
}

// expand makes the moves of a batch, whose mover is t's view. The children have no targets yet.
func (t *table) expand(batch, room []node) []node {
	n := 0
	for i := range batch {
		parent := &batch[i]
		slides := &t.slides[parent.col%maxLines][parent.row%maxLines]
		for targets := parent.targets; targets != 0; targets &= targets - 1 {
			to := uint8(bits.TrailingZeros8(uint8(targets)))
			child := &room[n] // set in place, since to copy a literal stalls the processor
			child.mover, child.other = parent.other, slides[to%maxLines].apply(parent.mover)
			child.parent, child.row, child.col = uint16(i), parent.col, to
			n++
		}
	}
	return room[:n]
}

// lookUp reads the children's entries. Each loop is short, so that many of its reads are under way at once.
func (r *round) lookUp(t *table, children []node) {
	numbers, images, entries := r.numbers[:len(children)], r.images[:len(children)], r.entries[:len(children)]
	for i := range children {
		numbers[i], images[i] = t.number(children[i].other, children[i].col)
	}
	all := t.entries
	for i, number := range numbers {
		entries[i] = all[number]
	}
	r.work += len(children)
}

// prune sets the children's targets, and keeps those that have any. The next
// move chooses the column in which the view that has just moved will move again.
func (r *round) prune(children []node, within *columnsByEntry) []node {
	images, entries := r.images[:len(children)], r.entries[:len(children)]
	kept := 0
	for i := range children {
		targets := within[images[i]%2][entries[i]] &^ (1 << (children[i].row % maxLines))
		children[kept] = children[i]
		children[kept].targets = targets
		if targets != 0 {
			kept++
		}
	}
	return children[:kept]
}

// check replays the way to each leaf, since tiles of one kind may yet be in each other's homes.
func (r *round) check(leaves []node) {
	if len(leaves) == 0 {
		return
	}
	lines := make([]uint8, r.length)
	var path grid.Path
	for _, n := range leaves {
		for depth := range slices.Backward(lines) {
			lines[depth] = n.col
			n = r.levels[depth].batch[n.parent]
		}
		p := r.starts[n.parent]
		path = path[:0]
		for depth, line := range lines {
			path = r.first.after(depth).move(&p, int(line), path)
		}
		r.work += replayWork * len(path)
		if p.Manhattan() == 0 {
			r.solution = &Solution{Start: int(n.parent), Path: path}
			return
		}
	}
}

// move takes the blank along the axis to a row or column, and adds the tiles that slide to a path.
func (a axis) move(p *grid.Position, line int, path grid.Path) grid.Path {
	blank := int(p.At[p.Blank])
	from, step := blank/p.Cols, p.Cols
	if a == alongRows {
		from, step = blank%p.Cols, 1
	}
	end := blank + (line-from)*step
	if line < from {
		step = -step
	}
	for blank != end {
		blank += step
		tile := p.Occupant(grid.Cell(blank))
		p.Slide(tile)
		path = append(path, tile)
	}
	return path
}
