package prune

import (
	"maps"
	"testing"

	"puzzlebot/solver/internal/grid"
)

// plainDistances searches breadth first, remembering every position.
func plainDistances(start grid.Position, depth int) map[grid.Position]int {
	distances := map[grid.Position]int{start: 0}
	neighbours := start.Neighbours()
	for queue := []grid.Position{start}; len(queue) > 0 && distances[queue[0]] < depth; queue = queue[1:] {
		for _, c := range neighbours[queue[0].At[start.Blank]] {
			next := queue[0]
			next.Slide(next.Occupant(c))
			if _, seen := distances[next]; !seen {
				distances[next] = distances[queue[0]] + 1
				queue = append(queue, next)
			}
		}
	}
	return distances
}

// follow takes every walk that the automaton allows. It returns the length of
// the shortest to each position, and the number of walks.
func follow(a *Automaton, start grid.Position, depth int) (distances map[grid.Position]int, walks int) {
	distances = map[grid.Position]int{}
	var visit func(p grid.Position, s State, moves int)
	visit = func(p grid.Position, s State, moves int) {
		walks++
		if known, seen := distances[p]; !seen || moves < known {
			distances[p] = moves
		}
		for _, next := range a.Next(s) {
			if next != None && moves < depth {
				after := p
				after.Slide(p.Occupant(next.LastMove().To()))
				visit(after, next, moves+1)
			}
		}
	}
	visit(start, Start(start.Blank), 0)
	return distances, walks
}

func TestAutomatonKeepsAShortestWalkToEveryPosition(t *testing.T) {
	const depth = 8
	beyondByShape := map[grid.Shape]int{{Rows: 4, Cols: 4}: 11, {Rows: 3, Cols: 4}: 12, {Rows: 2, Cols: 6}: 16}
	for shape, beyond := range beyondByShape {
		a := New(shape, depth)
		for _, blank := range []grid.Cell{0, 2, 6, 11} {
			start := grid.Solved(shape, blank)
			if got, _ := follow(a, start, beyond); !maps.Equal(got, plainDistances(start, beyond)) {
				t.Errorf("%v from %d: a position is missed, or reached late", shape, blank)
			}
			if positions, walks := follow(a, start, depth); walks != len(positions) {
				t.Errorf("%v from %d: %d walks for %d positions", shape, blank, walks, len(positions))
			}
		}
	}
}
