// Package grid is the geometry that the tables and searches share.
//
// It knows nothing of the numbers on the tiles. A piece, be it a tile or the
// blank, is named by its home: the cell where the goal wants it. All goals
// that put the blank in the same cell are then one and the same.
package grid

// MaxCells is the most cells a shape may have.
const MaxCells = 100

// A Cell is a place on the board, counted from 0 in reading order.
type Cell = uint8

// A Shape is the size of a board.
type Shape struct {
	Rows, Cols int
}

// Cells counts the shape's cells.
func (s Shape) Cells() int { return s.Rows * s.Cols }

// Cell returns the cell in a row and column.
func (s Shape) Cell(row, col int) Cell { return Cell(row*s.Cols + col) }

// Locate returns the row and column of a cell.
func (s Shape) Locate(c Cell) (row, col int) { return int(c) / s.Cols, int(c) % s.Cols }

func (s Shape) contains(row, col int) bool {
	return row >= 0 && row < s.Rows && col >= 0 && col < s.Cols
}

// Steps counts the rows and columns between two cells.
func (s Shape) Steps(a, b Cell) int {
	rowA, colA := s.Locate(a)
	rowB, colB := s.Locate(b)
	return max(rowA-rowB, rowB-rowA) + max(colA-colB, colB-colA)
}

// Neighbours lists, for each cell, the cells that touch it, in ascending order.
func (s Shape) Neighbours() [][]Cell {
	neighbours := make([][]Cell, s.Cells())
	all := make([]Cell, 0, 4*s.Cells())
	for c := range Cell(s.Cells()) {
		row, col := s.Locate(c)
		first := len(all)
		for _, next := range [...][2]int{{row - 1, col}, {row, col - 1}, {row, col + 1}, {row + 1, col}} {
			if s.contains(next[0], next[1]) {
				all = append(all, s.Cell(next[0], next[1]))
			}
		}
		neighbours[c] = all[first:len(all):len(all)]
	}
	return neighbours
}
