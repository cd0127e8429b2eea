package table

import (
	"bytes"

	"puzzlebot/solver/internal/grid"
)

// Build finds the distance of every solvable position from a canonical goal, by index.
func Build(shape grid.Shape, blank grid.Cell) []byte {
	b := newBuilder(rays(shape, 1), blank)
	for b.step() {
	}
	return b.distances
}

// A ray is the cells that the blank passes in one direction. A move ends in any of them.
type ray []grid.Cell

// rays lists the rays from each cell, cut off at a length.
func rays(shape grid.Shape, length int) [][]ray {
	all := make([][]ray, shape.Cells())
	for from, neighbours := range shape.Neighbours() {
		for _, first := range neighbours {
			r := ray{first}
			step := first - grid.Cell(from)
			inLine := func(c grid.Cell) bool { return int(c) < len(all) && shape.Steps(c-step, c) == 1 }
			for c := first + step; len(r) < length && inLine(c); c += step {
				r = append(r, c)
			}
			all[from] = append(all[from], r)
		}
	}
	return all
}

// A builder is a breadth-first search outwards from a canonical goal.
type builder struct {
	rays      [][]ray
	blank     grid.Cell
	distances []byte

	frontier, next []arrangement
	distance       byte // of those in next
}

const unseen = 0xff

func newBuilder(rays [][]ray, blank grid.Cell) *builder {
	n := len(rays)
	b := &builder{rays: rays, blank: blank, distances: bytes.Repeat([]byte{unseen}, factorial(n)/2)}
	b.distances[0] = 0
	b.next = []arrangement{arrangementAt(n, 0, 0)}
	return b
}

// step does about a millisecond of work, and reports whether there is more.
func (b *builder) step() bool {
	const parentsPerStep = 4096
	if len(b.frontier) == 0 {
		b.frontier, b.next = b.next, b.frontier
		b.distance++
	}
	rest := max(0, len(b.frontier)-parentsPerStep)
	for _, parent := range b.frontier[rest:] {
		for _, r := range b.rays[parent.at(b.blank)] {
			child := parent
			for _, to := range r {
				_, child = child.slide(b.blank, to)
				i := child.rank(len(b.rays)).index()
				if b.distances[i] == unseen {
					b.distances[i] = b.distance
					b.next = append(b.next, child)
				}
			}
		}
	}
	b.frontier = b.frontier[:rest]
	return len(b.frontier)+len(b.next) > 0
}
