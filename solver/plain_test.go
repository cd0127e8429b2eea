package solver_test

import (
	"strings"

	"puzzlebot/solver"
)

// A reach is what a plain search knows of one board.
type reach struct {
	distance  int
	solutions int // of that length
}

// plainSearch is the reference for every other: breadth first from the goal up
// to a depth, on strings of tiles, sharing no code with the solver.
func plainSearch(goal solver.Board, depth int) map[string]reach {
	rows, cols := goal.Size().Rows, goal.Size().Cols
	reached := map[string]reach{key(goal): {0, 1}}
	for queue := []string{key(goal)}; len(queue) > 0 && reached[queue[0]].distance < depth; queue = queue[1:] {
		here := reached[queue[0]]
		blank := strings.IndexByte(queue[0], 0)
		for _, step := range [][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
			row, col := blank/cols+step[0], blank%cols+step[1]
			if row < 0 || row == rows || col < 0 || col == cols {
				continue
			}
			tiles := []byte(queue[0])
			tiles[blank] = tiles[row*cols+col]
			tiles[row*cols+col] = 0
			next := string(tiles)
			there, seen := reached[next]
			if !seen {
				queue = append(queue, next)
			}
			if !seen || there.distance > here.distance {
				reached[next] = reach{here.distance + 1, there.solutions + here.solutions}
			}
		}
	}
	return reached
}

const everyDepth = 1000

func key(b solver.Board) string {
	tiles := make([]byte, b.Size().Cells())
	for cell := range tiles {
		tiles[cell] = byte(b.At(cell))
	}
	return string(tiles)
}

// plainDistance is the distance of b, if the search reached it.
func plainDistance(reached map[string]reach, b solver.Board) int {
	if r, ok := reached[key(b)]; ok {
		return r.distance
	}
	return solver.Unsolvable
}

// plainBestMoves lists the tiles whose move leads to a board that is closer.
func plainBestMoves(reached map[string]reach, b solver.Board) (best []solver.Tile) {
	for tile := range solver.Tile(b.Size().Cells()) {
		after, legal := b.Slide(tile)
		if r, ok := reached[key(after)]; legal && ok && r.distance < reached[key(b)].distance {
			best = append(best, tile)
		}
	}
	return best
}

// everyBoard visits each arrangement of b's tiles, solvable or not.
func everyBoard(b solver.Board, visit func(solver.Board)) {
	var arrange func(b solver.Board, cell int)
	arrange = func(b solver.Board, cell int) {
		if cell == b.Size().Cells()-1 {
			visit(b)
			return
		}
		for other := cell; other < b.Size().Cells(); other++ {
			arrange(b.Swap(cell, other), cell+1)
		}
	}
	arrange(b, 0)
}
