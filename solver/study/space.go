package study

import (
	"strings"

	"puzzlebot/solver"
	"puzzlebot/solver/internal/conflict"
	"puzzlebot/solver/internal/grid"
)

// A state is a board's tiles in reading order, a byte each. A search keeps too
// many to hold them as Boards.
type state string

func stateOf(board solver.Board) state {
	cells := make([]byte, board.Size().Cells())
	for cell := range cells {
		cells[cell] = byte(board.At(cell))
	}
	return state(cells)
}

func (s state) blank() grid.Cell { return grid.Cell(strings.IndexByte(string(s), byte(solver.Blank))) }

func (s state) swap(a, b grid.Cell) state {
	cells := []byte(s)
	cells[a], cells[b] = cells[b], cells[a]
	return state(cells)
}

// A space is the moves and the estimates for one goal.
type space struct {
	shape grid.Shape
	goal  state
	// moves lists where the blank can go from each cell: up, left, right, down.
	moves [][]grid.Cell
	// home is each tile's cell in the goal, and steps its distance from there by
	// cell, which is 0 for the blank.
	home  [grid.MaxCells]grid.Cell
	steps [grid.MaxCells][grid.MaxCells]uint8
	// limit is how many boards a search may keep: every 3x3 board, and fewer of
	// a size whose boards cost more.
	limit int
}

func newSpace(goal solver.Board) *space {
	const mostBoards = 200_000
	size := goal.Size()
	limit := min(mostBoards, mostBoards*fifteenCells/size.Cells())
	s := &space{shape: grid.Shape(size), goal: stateOf(goal), limit: limit}
	s.moves = s.shape.Neighbours()
	for home, tile := range goal.Tiles() {
		s.home[tile] = grid.Cell(home)
		for cell := range grid.Cell(size.Cells()) {
			if tile != solver.Blank {
				s.steps[tile][cell] = uint8(s.shape.Steps(cell, grid.Cell(home)))
			}
		}
	}
	return s
}

func (s *space) misplaced(board state) (n int) {
	for cell := range len(board) {
		n += min(1, int(s.steps[board[cell]][cell]))
	}
	return n
}

func (s *space) manhattan(board state) (sum int) {
	for cell := range len(board) {
		sum += int(s.steps[board[cell]][cell])
	}
	return sum
}

func (s *space) linearConflict(board state) int {
	position := grid.Position{Shape: s.shape, Blank: s.home[solver.Blank]}
	for cell := range len(board) {
		position.At[s.home[board[cell]]] = grid.Cell(cell)
	}
	return conflict.Estimate(&position)
}
