package game

import (
	"math/rand/v2"
	"slices"
	"testing"

	"puzzlebot/solver"
)

func TestMistakesAreExactlyTheMovesThatLeadAway(t *testing.T) {
	s := solver.New(solver.Options{})
	rng := rand.New(rand.NewPCG(5, 6))
	goal := solver.Snail(solver.Size{Rows: 3, Cols: 3})
	distance := func(puzzle solver.Puzzle) int {
		moves, _ := s.Distance(t.Context(), puzzle) // a lookup cannot fail
		return moves
	}
	for range 200 {
		w := Walk{Puzzle: solver.Puzzle{Board: solver.RandomBoard(goal, rng), Goal: goal}}
		var want, got []int
		for range rng.IntN(80) {
			now := w.At(len(w.Tiles))
			if tile, ok := now.Board.Mover(solver.Direction(rng.IntN(4))); ok {
				if distance(After(now, tile)) > distance(now) {
					want = append(want, len(w.Tiles))
				}
				w.Tiles = append(w.Tiles, tile)
			}
		}
		limit := 1 + rng.IntN(40)
		grade, err := w.Grade(t.Context(), s, limit)
		for _, m := range grade.Mistakes {
			got = append(got, m.Index)
			if before := w.At(m.Index); distance(After(before, m.Better)) != max(0, distance(before)-1) {
				t.Errorf("%v: %+v is no better", w, m)
			}
		}
		listed := want[:min(len(want), limit)]
		if err != nil || !slices.Equal(got, listed) || grade.Wasted(len(w.Tiles)) != len(want) {
			t.Fatalf("%v: got %+v, %v; want the first %d of %v", w, grade, err, limit, want)
		}
	}
}
