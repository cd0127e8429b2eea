package patternsearch

import (
	"bytes"

	"puzzlebot/solver/internal/grid"
)

// A Plan says what to build for one goal.
type Plan struct {
	// Partitions draws each partition on the goal: '.' for the blank, A to C for each
	// tile's pattern, and a space between rows. No pattern is larger than A,
	// so the table that takes most memory to build is built first.
	Partitions [partitions]string
	// PruneDepth is the length of the longest redundant walks to avoid. Two more
	// save up to a fifth of the nodes, and take four times as long to build.
	PruneDepth int
}

// The homes of the blank in the three canonical 4x4 goals.
const (
	corner = 0
	edge   = 1
	centre = 5
)

// SmallPlan returns the plan for a canonical goal that builds in a fraction of
// a second. It reports false unless the shape is 4x4, 3x4 or 2x6.
//
// The shapes of the patterns change the time of a 4x4 search severalfold. These
// were the best of the compact 6-6-3 splits on random boards.
func SmallPlan(shape grid.Shape, blank grid.Cell) (Plan, bool) {
	plan := Plan{PruneDepth: 8}
	switch {
	case shape.Cells() == 12:
		plan.Partitions = [partitions]string{halves(shape, blank, 6, "AB"), halves(shape, blank, 5, "BA")}
	case shape != grid.Shape{Rows: 4, Cols: 4}:
		return Plan{}, false
	case blank == corner:
		plan.Partitions = [partitions]string{".AAA AAAC BBBC BBBC", ".ABB AABB AABB ACCC"}
	case blank == edge:
		plan.Partitions = [partitions]string{"A.AA AAAC BBBC BBBC", "C.AA BBAA BBAA BBCC"}
	case blank == centre:
		plan.Partitions = [partitions]string{"AAAA C.AA CBBB CBBB", "ACCC A.BB AABB AABB"}
	}
	return plan, true
}

// LargePlan returns the plan for a canonical goal that searches fastest. It
// reports false unless the shape is 4x4. All three share the table of pattern
// A, which is 90 MB. The corner's B is 17.5 MB. Seven tiles in B would halve the
// rarer goals' searches too, but their tables would leave no room to read an image.
func LargePlan(shape grid.Shape, blank grid.Cell) (Plan, bool) {
	plan := Plan{PruneDepth: 12}
	switch {
	case shape != grid.Shape{Rows: 4, Cols: 4}:
		return Plan{}, false
	case blank == corner:
		plan.Partitions = [partitions]string{".BBB BBBB AAAA AAAA", ".BAA BBAA BBAA BBAA"}
	case blank == edge:
		plan.Partitions = [partitions]string{"B.BC BBBB AAAA AAAA", "C.AA BBAA BBAA BBAA"}
	case blank == centre:
		plan.Partitions = [partitions]string{"BBBB B.BC AAAA AAAA", "BBAA B.AA BBAA BCAA"}
	}
	return plan, true
}

// halves draws a partition that gives one letter to so many tiles on the left, taken
// column by column, and the other letter to the rest.
func halves(shape grid.Shape, blank grid.Cell, onLeft int, letters string) string {
	rows := make([][]byte, shape.Rows)
	for col := range shape.Cols {
		for row := range shape.Rows {
			letter := letters[1]
			if shape.Cell(row, col) == blank {
				letter = '.'
			} else if onLeft > 0 {
				letter = letters[0]
				onLeft--
			}
			rows[row] = append(rows[row], letter)
		}
	}
	return string(bytes.Join(rows, []byte{' '}))
}
