package table

import (
	_ "embed"

	"puzzlebot/solver/internal/grid"
)

//go:generate go run generate.go

// The 3x3 tables take longer to build than the program takes to start, so they
// are part of it. Each is named for where its goal has the blank.
var (
	//go:embed 3x3-corner.bin
	corner3x3 string
	//go:embed 3x3-edge.bin
	edge3x3 string
	//go:embed 3x3-centre.bin
	centre3x3 string
)

// load returns the distances to a canonical goal.
func (s *Set) load(shape grid.Shape, blank grid.Cell) string {
	switch {
	case shape != grid.Shape{Rows: 3, Cols: 3}:
		done := s.countBuild(shape.Cells())
		defer done()
		return string(Build(shape, blank))
	case blank == 0:
		return corner3x3
	case blank == 1:
		return edge3x3
	default:
		return centre3x3
	}
}
