package table

import (
	"testing"

	"puzzlebot/solver/internal/grid"
)

func TestEmbeddedTablesAreCurrent(t *testing.T) {
	shape := grid.Shape{Rows: 3, Cols: 3}
	for _, blank := range []grid.Cell{0, 1, 4} {
		if new(Set).load(shape, blank) != string(Build(shape, blank)) {
			t.Errorf("the table with the blank in cell %d differs from a fresh one: run go generate", blank)
		}
	}
}

func TestIndexNumbersEveryPairOfTwins(t *testing.T) {
	const n = 7
	for index := range factorial(n) / 2 {
		for parity := range 2 {
			a := arrangementAt(n, index, parity)
			if r := a.rank(n); r.index() != index || r.parity() != parity || inversions(a, n)%2 != parity {
				t.Fatalf("%x is number %d with parity %d, want %d with %d", a, r.index(), r.parity(), index, parity)
			}
		}
	}
}

func inversions(a arrangement, n grid.Cell) (count int) {
	for later := range n {
		for earlier := range later {
			if a.at(earlier) > a.at(later) {
				count++
			}
		}
	}
	return count
}
