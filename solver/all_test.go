package solver_test

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"puzzlebot/solver"
)

// wantSolutions checks the count, and that as many different solutions are listed.
func wantSolutions(t *testing.T, s *solver.Solver, p solver.Puzzle, moves, count int) {
	t.Helper()
	all, err := s.Solutions(t.Context(), p)
	if err != nil || all.Moves != moves || all.Count != count || all.More {
		t.Fatalf("%v: got %+v, %v, want %d solutions of %d moves", p, all, err, count, moves)
	}
	checkListed(t, p, all)
}

func checkListed(t *testing.T, p solver.Puzzle, all solver.Solutions) {
	t.Helper()
	listed := map[string]bool{}
	for _, tiles := range slices.Collect(all.All()) {
		if len(tiles) != all.Moves || listed[string(tiles)] {
			t.Fatalf("%v: %v is not another solution of %d moves", p, tiles, all.Moves)
		}
		wantSolution(t, "Solutions", p, tiles)
		listed[string(tiles)] = true
	}
	if len(listed) != all.Count {
		t.Errorf("%v: listed %d of %d solutions", p, len(listed), all.Count)
	}
	for range all.All() {
		break // which must end the iterator
	}
}

// The boards with most solutions are those of which a search's shortcuts drop most.
func TestSolutionsNearAnyGoal(t *testing.T) {
	t.Parallel()
	s := newSolver(t, solver.Options{SmallTables: true})
	rng := seeded()
	for _, c := range []struct {
		size  solver.Size
		depth int
	}{
		{size3x3, 18}, {size3x4, 14}, {solver.Size{Rows: 4, Cols: 3}, 14}, {size2x6, 22}, {size4x4, 12},
	} {
		goal := randomGoal(c.size, rng.IntN(c.size.Cells()), rng)
		for moves, layer := range plainSearch(goal, c.depth) {
			boards := slices.Sorted(maps.Keys(layer))
			most := slices.MaxFunc(boards, func(a, b string) int { return layer[a] - layer[b] })
			var tiles []int
			for _, tile := range []byte(most) {
				tiles = append(tiles, int(tile))
			}
			wantSolutions(t, s, solver.Puzzle{Board: boardOf(t, c.size.Cols, tiles), Goal: goal}, moves, layer[most])
		}
	}
}

func checkKorfCounts(t *testing.T, s *solver.Solver, rows [][]string) {
	t.Helper()
	for _, row := range rows {
		p := solver.Puzzle{Board: boardOf(t, 4, numbers(t, row[0])), Goal: solver.BlankFirst(size4x4)}
		wantSolutions(t, s, p, numbers(t, row[1])[0], numbers(t, row[2])[0])
	}
}

func TestKorfCounts(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	checkKorfCounts(t, newSolver(t, solver.Options{SmallTables: true}), publishedRows(t, "korf-counts.tsv")[1:2])
}

func TestLongKorfCounts(t *testing.T) {
	long(t)
	checkKorfCounts(t, newSolver(t, solver.Options{}), publishedRows(t, "korf-counts.tsv"))
}

func TestUnsolvableBoardsHaveNoSolutions(t *testing.T) {
	s := newSolver(t, solver.Options{})
	for _, size := range []solver.Size{size2x3, size4x4} {
		wantSolutions(t, s, toStandard(solver.Standard(size).Swap(0, 1)), solver.Unsolvable, 0)
	}
}

// Among equal tiles the blank may cross the board by any shortest way: 18 choose 9 of them.
func TestSolutionsStopAtTheLimit(t *testing.T) {
	s := newSolver(t, solver.Options{})
	rows := strings.Repeat("AAAAAAAAAA/", 8)
	goal := "AAAAAAAAAA/" + rows + "AAAAAAAAA_"
	all, err := s.Solutions(t.Context(), lettered(t, "_AAAAAAAAA/"+rows+"AAAAAAAAAA", goal))
	if err != nil || all.Count != 48_620 || all.More {
		t.Errorf("got %+v, %v, want 48,620 solutions", all, err)
	}

	// Here it crosses to move one tile, and comes back, in hundreds of ways each.
	rows = strings.Repeat("AAAAAAAA/", 5)
	all, err = s.Solutions(t.Context(), lettered(t, "BAAAAAAA/"+rows+"AAAAAAA_", "AAAAAAAA/B"+rows[1:]+"AAAAAAA_"))
	if err != nil || all.Count != solver.MaxSolutions || !all.More {
		t.Fatalf("got %+v, %v, want more than the limit", all, err)
	}
	listed := map[string]bool{}
	for tiles := range all.All() {
		listed[string(tiles)] = true
	}
	if len(listed) != solver.MaxSolutions {
		t.Errorf("listed %d different solutions", len(listed))
	}
}

func TestStoppedCountGivesNoCount(t *testing.T) {
	s := newSolver(t, solver.Options{})
	p := toStandard(wander(solver.Standard(size4x4), 20, seeded()))
	moves := solve(t, s, p)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	searches := 0
	all, err := s.Solutions(solver.WithYield(ctx, func() {
		if searches++; searches == 5 {
			cancel()
		}
	}), p)
	unfinished, ok := errors.AsType[*solver.UnfinishedError](err)
	if !ok || unfinished.AtLeast != moves || !errors.Is(err, context.Canceled) || all.Count != 0 {
		t.Errorf("got %+v, %v, want no count and at least %d moves", all, err, moves)
	}
	if all, err := s.Solutions(ctx, toStandard(board(t, "8 6 7/2 5 4/3 0 1"))); err != nil || all.Count != 40 {
		t.Errorf("got %+v, %v from a table, want 40 solutions", all, err)
	}
}
