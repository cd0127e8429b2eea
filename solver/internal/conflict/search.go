package conflict

import (
	"slices"

	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/ida"
)

// Solve works on a task, and returns a shortest solution if it finds one.
func Solve(task *ida.Task) (path grid.Path, found bool) {
	p := &task.Position
	s := search{board: newBoard(p), task: task, neighbours: p.Neighbours()}
	start, estimate := p.At[p.Blank], Estimate(p)
	found = task.Deepen(estimate, func(length int) bool { return s.descend(start, start, estimate, length) })
	slices.Reverse(s.path)
	return s.path, found
}

type search struct {
	*board
	task       *ida.Task
	neighbours [][]grid.Cell
	path       grid.Path // filled backwards once the goal is found
}

// descend tries every move but the one that takes the blank back to previous.
func (s *search) descend(blank, previous grid.Cell, estimate, movesLeft int) bool {
	if estimate == 0 {
		return true
	}
	for _, from := range s.neighbours[blank] {
		if from == previous || !s.task.Spend(1) {
			continue
		}
		tile := s.occupant[from]
		next := estimate + s.slide(from, blank)
		if next < movesLeft && s.descend(from, blank, next, movesLeft-1) {
			s.path = append(s.path, tile)
			return true
		}
		s.occupant[from], s.occupant[blank] = tile, s.blank
	}
	return false
}

// slide moves a tile into the blank and returns the change in the estimate.
// The tile keeps its order in the line it moves along, so conflicts change
// only if it crosses into or out of its home line.
func (b *board) slide(from, to grid.Cell) (change int) {
	tile, kind := b.occupant[from], rows
	if b.line[rows][from] == b.line[rows][to] {
		kind = cols
	}
	home, left, entered := b.line[kind][tile], b.line[kind][from], b.line[kind][to]
	change = 1
	if home != left && (home > left) == (entered > left) {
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
