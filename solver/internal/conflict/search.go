package conflict

import (
	"slices"

	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/ida"
)

// Solve works on a task, and returns a shortest solution if it finds one.
func Solve(task *ida.Task) (path grid.Path, found bool) {
	p := &task.Position
	root := newBoard(p)
	neighbours := p.Neighbours()
	mirrored := p.MirroredMoves()
	estimate := Estimate(p)
	return task.Deepen(estimate, func(length int) (grid.Path, bool) {
		first := &lane{board: *root, neighbours: neighbours, length: length, walk: make([]grid.Cell, length+1)}
		first.walk[0] = p.At[p.Blank]
		for _, from := range slices.Backward(neighbours[first.walk[0]]) {
			if !slices.Contains(mirrored, from) {
				first.stack = append(first.stack, node{estimate: int16(estimate), from: from})
			}
		}
		finder, found := ida.Finish(task, first)
		if !found {
			return nil, false
		}
		return finder.path(*p), true
	})
}

// A node is a move to try, after the first depth moves of a lane's walk.
type node struct {
	depth, estimate int16 // before the move
	from            grid.Cell
}

// A lane is an ida.Lane.
type lane struct {
	board      // after depth moves
	neighbours [][]grid.Cell
	length     int         // of the longest solution wanted
	walk       []grid.Cell // where the blank was after each number of moves
	depth      int
	stack      []node
}

func (l *lane) Run(nodes int) (tried int, found bool) {
	stack, walk, depth := l.stack, l.walk, l.depth
	for ; tried < nodes && len(stack) > 0 && !found; tried++ {
		n := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for ; depth > int(n.depth); depth-- {
			// Undo a move.
			here, before := walk[depth], walk[depth-1]
			l.occupant[here] = l.occupant[before]
			l.occupant[before] = l.blank
		}
		blank := walk[depth]
		estimate := int(n.estimate) + l.slide(n.from, blank)
		depth++
		walk[depth] = n.from
		found = estimate == 0
		if depth+estimate > l.length {
			continue
		}
		for _, from := range slices.Backward(l.neighbours[n.from]) {
			if from != blank {
				stack = append(stack, node{int16(depth), int16(estimate), from})
			}
		}
	}
	l.stack, l.depth = stack, depth
	return tried, found
}

func (l *lane) Pending() int { return len(l.stack) }

func (l *lane) Split(idle *lane) *lane {
	if idle == nil {
		idle = &lane{neighbours: l.neighbours, length: l.length}
	}
	idle.board = l.board
	idle.depth = l.depth
	idle.walk = append(idle.walk[:0], l.walk...)
	l.stack, idle.stack = ida.SplitStack(l.stack, idle.stack)
	return idle
}

func (*lane) Collect(*lane) {}

// path follows the walk from the position at its start.
func (l *lane) path(p grid.Position) grid.Path {
	path := make(grid.Path, l.depth)
	for i := range path {
		path[i] = p.Occupant(l.walk[i+1])
		p.Slide(path[i])
	}
	return path
}

// slide moves a tile into the blank and returns the change in the estimate.
// The tile keeps its order in the line it moves along, so conflicts change
// only if it crosses into or out of its home line.
func (b *board) slide(from, to grid.Cell) (change int) {
	tile := b.occupant[from]
	kind := rows
	if b.line[rows][from] == b.line[rows][to] {
		kind = cols
	}
	home, left, entered := b.line[kind][tile], b.line[kind][from], b.line[kind][to]
	change = 1
	towardsHome := home != left && (home > left) == (entered > left)
	if towardsHome {
		change = -1
	}
	crosses := home == left || home == entered
	if crosses {
		change -= 2 * b.detours(kind, home)
	}
	b.occupant[from], b.occupant[to] = b.blank, tile
	if crosses {
		change += 2 * b.detours(kind, home)
	}
	return change
}
