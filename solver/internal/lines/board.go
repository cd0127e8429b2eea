package lines

import (
	"slices"

	"puzzlebot/solver/internal/grid"
)

// A board is a position that is being solved.
type board struct {
	grid.Position
	locked [grid.MaxCells]bool // cells that the blank keeps out of
	moves  grid.Path

	neighbours [][]grid.Cell
	queue      []step
	seen       []uint64 // a bit for each state; all clear between searches
}

func newBoard(p *grid.Position) *board {
	cells := p.Cells()
	return &board{Position: *p, neighbours: p.Neighbours(), seen: make([]uint64, cells*cells*cells/64+1)}
}

func (b *board) slide(tile grid.Cell) {
	b.Slide(tile)
	b.moves = append(b.moves, tile)
}

// An aim wants a piece, which may be the blank, in a cell.
type aim struct{ piece, cell grid.Cell }

// A state holds the cells of the blank and of the two pieces that have aims.
type state struct{ blank, first, second grid.Cell }

// A step is a state that a search has reached.
type step struct {
	state
	parent int32
}

// bring makes the fewest moves that meet one or two aims, through cells that
// are not locked. If there is no way it makes none, and returns false.
func (b *board) bring(aims ...aim) bool {
	first, second := aims[0], aims[len(aims)-1]
	b.queue = b.queue[:0]
	defer func() {
		for _, s := range b.queue {
			b.seen[b.index(s.state)/64] = 0
		}
	}()
	b.visit(state{b.At[b.Blank], b.At[first.piece], b.At[second.piece]}, 0)
	for i := int32(0); int(i) < len(b.queue); i++ {
		s := b.queue[i]
		if s.first == first.cell && s.second == second.cell {
			b.walkTo(i)
			return true
		}
		for _, next := range b.neighbours[s.blank] {
			if !b.locked[next] {
				b.visit(state{next, swapped(s.first, s.blank, next), swapped(s.second, s.blank, next)}, i)
			}
		}
	}
	return false
}

// swapped follows the piece in cell c when two cells exchange theirs.
func swapped(c, one, other grid.Cell) grid.Cell {
	if c == one || c == other {
		return c ^ one ^ other
	}
	return c
}

func (b *board) index(s state) uint {
	cells := uint(len(b.neighbours))
	return (uint(s.first)*cells+uint(s.second))*cells + uint(s.blank)
}

func (b *board) visit(s state, parent int32) {
	i := b.index(s)
	if b.seen[i/64]&(1<<(i%64)) == 0 {
		b.seen[i/64] |= 1 << (i % 64)
		b.queue = append(b.queue, step{s, parent})
	}
}

// walkTo makes the moves that lead to a step of the queue.
func (b *board) walkTo(i int32) {
	var cells []grid.Cell
	for ; i > 0; i = b.queue[i].parent {
		cells = append(cells, b.queue[i].blank)
	}
	for _, c := range slices.Backward(cells) {
		b.slide(b.Occupant(c))
	}
}
