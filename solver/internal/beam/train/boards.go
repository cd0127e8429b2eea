package main

import (
	"math/rand/v2"

	"puzzlebot/solver/internal/grid"
)

// randomPosition returns a position to learn from. Most are shuffled; the rest are the
// other kinds that people bring.
func randomPosition(shape grid.Shape, rng *rand.Rand) grid.Position {
	// Goals mostly have the blank in a corner, but a backward search's is anywhere.
	blank := grid.Cell(shape.Cells() - 1)
	if rng.IntN(shape.Cells()) < 12 {
		blank = grid.Cell(rng.IntN(shape.Cells()))
	}
	p := grid.Solved(shape, blank)
	switch rng.IntN(16) {
	case 0:
		randomWalk(&p, shape.Cells()*(4+rng.IntN(40)), rng)
	case 1:
		turn(&p, rng)
		randomWalk(&p, rng.IntN(shape.Cells()), rng)
	case 2:
		for range 2 + rng.IntN(4) {
			swap(&p, rng)
		}
	default:
		rng.Shuffle(shape.Cells(), func(i, j int) { p.At[i], p.At[j] = p.At[j], p.At[i] })
	}
	for !p.Solvable() {
		swap(&p, rng)
	}
	return p
}

func swap(p *grid.Position, rng *rand.Rand) {
	i, j := rng.IntN(p.Cells()), rng.IntN(p.Cells())
	p.At[i], p.At[j] = p.At[j], p.At[i]
}

func randomWalk(p *grid.Position, moves int, rng *rand.Rand) {
	neighbours := p.Neighbours()
	for range moves {
		next := neighbours[p.At[p.Blank]]
		p.Slide(p.Occupant(next[rng.IntN(len(next))]))
	}
}

// turn puts the pieces where a turn or reflection of the goal has them.
func turn(p *grid.Position, rng *rand.Rand) {
	all := grid.Symmetries(p.Shape) // the first changes nothing, as no shape here is tall
	p.At = all[1+rng.IntN(len(all)-1)].Image
}
