package solver_test

import (
	"sync"
	"testing"

	"puzzlebot/solver"
)

func TestMultiTileMoves(t *testing.T) {
	b := board(t, "1 2 3/4 5 6/7 8 0")
	for _, c := range []struct {
		tiles []solver.Tile
		want  int
	}{
		{nil, 0},
		{[]solver.Tile{8, 7}, 1},
		{[]solver.Tile{8, 8}, 2},
		{[]solver.Tile{6, 3, 2, 1, 4}, 3},
		{[]solver.Tile{8, 1, 5}, 1},
	} {
		if got := b.MultiTileMoves(c.tiles); got != c.want {
			t.Errorf("%v is %d moves, want %d", c.tiles, got, c.want)
		}
	}
}

// plainMultiTile finds the distance of every board by breadth-first search.
func plainMultiTile(goal solver.Board) map[solver.Board]int {
	distances := map[solver.Board]int{goal: 0}
	for queue := []solver.Board{goal}; len(queue) > 0; queue = queue[1:] {
		for d := solver.Up; d <= solver.Right; d++ {
			b := queue[0]
			for tile, ok := b.Mover(d); ok; tile, ok = b.Mover(d) {
				b, _ = b.Slide(tile)
				if _, seen := distances[b]; !seen {
					distances[b] = distances[queue[0]] + 1
					queue = append(queue, b)
				}
			}
		}
	}
	return distances
}

func TestMultiTileSolutionsToAnyGoal(t *testing.T) {
	t.Parallel()
	s := newSolver(t, solver.Options{})
	rng := seeded()
	blanksBySize := map[solver.Size][]int{
		{Rows: 2, Cols: 2}: {3},
		size2x3:            {0, 4, 5},
		{Rows: 3, Cols: 2}: {1, 2},
		{Rows: 4, Cols: 2}: {5},
	}
	for size, blanks := range blanksBySize {
		for _, blank := range blanks {
			goal := randomGoal(size, blank, seeded())
			distances := plainMultiTile(goal)
			for range 100 {
				p := solver.Puzzle{Board: wander(goal, rng.IntN(200), rng), Goal: goal}
				got, _ := s.SolveMultiTile(t.Context(), p)
				if got.Moves != distances[p.Board] || !reaches(p, got.Tiles) {
					t.Fatalf("%v: got %v, want a solution of %d moves", p, got, distances[p.Board])
				}
			}
		}
	}
	for _, size := range []solver.Size{size2x3, size4x4} {
		got, err := s.SolveMultiTile(t.Context(), toStandard(solver.Standard(size).Swap(0, 1)))
		if got.Moves != solver.Unsolvable || err != nil {
			t.Errorf("an unsolvable %s got %v, %v", size, got, err)
		}
	}
	for _, p := range []solver.Puzzle{toStandard(solver.Standard(size5x5)), {}} {
		if got, err := s.SolveMultiTile(t.Context(), p); err == nil || p.MultiTileProvable() {
			t.Errorf("%v got %v", p, got)
		}
	}
}

func TestAPausedMultiTileBuildHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	s := newSolver(t, solver.Options{})
	hardest := toStandard(board(t, "1 4 7/2 0 8/3 6 5"))
	var meanwhile solver.Solution
	solveMeanwhile := func() { meanwhile, _ = s.SolveMultiTile(t.Context(), hardest) }
	ctx := solver.WithYield(t.Context(), sync.OnceFunc(solveMeanwhile))
	if got, _ := s.SolveMultiTile(ctx, hardest); got.Moves != 24 || meanwhile.Moves != 24 {
		t.Errorf("got %d moves, and %d during the pause; want 24", got.Moves, meanwhile.Moves)
	}
}
