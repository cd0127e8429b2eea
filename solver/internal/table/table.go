// Package table answers boards of up to ten cells from complete tables, which
// hold one byte for each solvable position: its distance from the goal.
package table

import (
	"iter"
	"math/rand/v2"
	"strings"

	"puzzlebot/solver/internal/grid"
)

// MaxCells is the size of the largest tabled board, whose table is 1.8 MB.
const MaxCells = 10

// A Table knows the distance of every position from one goal. It is read-only.
type Table struct {
	toCanonical, fromCanonical grid.Symmetry // the other fields are in the canonical goal's terms
	blank                      grid.Cell
	neighbours                 [][]grid.Cell
	distances                  string // by index
}

// newTable returns a table that still lacks its distances.
func newTable(shape grid.Shape, blank grid.Cell) *Table {
	symmetry := grid.Canonical(shape, blank)
	return &Table{
		toCanonical:   symmetry,
		fromCanonical: symmetry.Inverse(),
		blank:         symmetry.Image[blank],
		neighbours:    symmetry.To.Neighbours(),
	}
}

func (t *Table) cells() int { return len(t.neighbours) }

func (t *Table) arrange(p *grid.Position) (a arrangement) {
	for home, c := range p.At[:t.cells()] {
		a |= pieceBits(t.toCanonical.Image[home], t.toCanonical.Image[c])
	}
	return a
}

func (t *Table) distance(a arrangement) int { return int(t.distances[a.rank(t.cells()).index()]) }

// Distance returns the fewest moves that solve a solvable position.
func (t *Table) Distance(p *grid.Position) int { return t.distance(t.arrange(p)) }

// Between returns the fewest moves from a board to the table's goal, or false
// if there is no way. Both are given as the labels of their pieces, cell by
// cell, which saves the time of making a Position.
func Between[Label ~uint8](t *Table, board, goal *[MaxCells]Label) (int, bool) {
	n := t.cells()
	var byLabel arrangement
	for c, label := range board[:n] {
		byLabel |= pieceBits(grid.Cell(label), t.toCanonical.Image[c])
	}
	r := newRank()
	for i, home := range t.fromCanonical.Image[:n-1] {
		r = r.then(byLabel.at(grid.Cell(goal[home])), n-i)
	}
	// A move is a swap, so of such a pair the solvable one has the parity of the distance.
	distance := int(t.distances[r.index()])
	return distance, distance&1 == r.parity()
}

// closer yields each tile whose move brings a solvable arrangement nearer to
// the goal, with the result.
func (t *Table) closer(a arrangement) iter.Seq2[grid.Cell, arrangement] {
	return func(yield func(grid.Cell, arrangement) bool) {
		here := t.distance(a)
		for _, to := range t.neighbours[a.at(t.blank)] {
			tile, next := a.slide(t.blank, to)
			if t.distance(next) < here && !yield(tile, next) {
				return
			}
		}
	}
}

// Path returns an optimal solution of a solvable position.
func (t *Table) Path(p *grid.Position) grid.Path {
	a := t.arrange(p)
	path := make(grid.Path, t.distance(a))
	for i := range path {
		for tile, next := range t.closer(a) {
			path[i] = t.fromCanonical.Image[tile]
			a = next
			break
		}
	}
	return path
}

// Diameter returns the greatest distance.
func (t *Table) Diameter() int {
	distance := 0
	for strings.IndexByte(t.distances, byte(distance+1)) >= 0 {
		distance++
	}
	return distance
}

// Pick draws uniformly from the positions at a distance between 0 and Diameter.
func (t *Table) Pick(distance int, rng *rand.Rand) grid.Position {
	entry := string([]byte{byte(distance)})
	index := -1
	for range 1 + rng.IntN(strings.Count(t.distances, entry)) {
		index += 1 + strings.Index(t.distances[index+1:], entry)
	}
	a := arrangementAt(t.cells(), index, distance&1)
	p := grid.Position{Shape: t.toCanonical.To, Blank: t.blank}
	for home := range grid.Cell(t.cells()) {
		p.At[home] = a.at(home)
	}
	return t.fromCanonical.Position(&p)
}
