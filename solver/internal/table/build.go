package table

import (
	"bytes"

	"puzzlebot/solver/internal/grid"
)

// Build finds the distance of every solvable position, by index, with one
// breadth-first search outwards from a canonical goal.
func Build(shape grid.Shape, blank grid.Cell) []byte {
	const unseen = 0xff
	n, neighbours := shape.Cells(), shape.Neighbours()
	distances := bytes.Repeat([]byte{unseen}, factorial(n)/2)
	distances[0] = 0

	frontier, next := []arrangement{arrangementAt(n, 0, 0)}, []arrangement(nil)
	for distance := byte(1); len(frontier) > 0; distance++ {
		for _, parent := range frontier {
			for _, to := range neighbours[parent.at(blank)] {
				_, child := parent.slide(blank, to)
				if i := child.rank(n).index(); distances[i] == unseen {
					distances[i] = distance
					next = append(next, child)
				}
			}
		}
		frontier, next = next, frontier[:0]
	}
	return distances
}
