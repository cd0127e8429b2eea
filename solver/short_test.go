package solver_test

import (
	"context"
	"math"
	"slices"
	"strconv"
	"testing"

	"puzzlebot/solver"
)

var size5x5 = solver.Size{Rows: 5, Cols: 5}

// short returns a solution that it has replayed, and whose bound it has checked.
func short(ctx context.Context, tb testing.TB, s *solver.Solver, p solver.Puzzle, effort float64) solver.ShortSolution {
	tb.Helper()
	solution, err := s.Short(ctx, p, effort)
	if err != nil || !reaches(p, solution.Tiles) {
		tb.Fatalf("%v: %+v is not a solution: %v", p, solution, err)
	}
	gap := len(solution.Tiles) - solution.AtLeast
	if gap < 0 || gap%2 != 0 || solution.AtLeast < p.LinearConflict() || solution.Optimal() != (gap == 0) {
		tb.Fatalf("%v: %d moves, at least %d, optimal: %v",
			p, len(solution.Tiles), solution.AtLeast, solution.Optimal())
	}
	return solution
}

func TestShortOfEveryKindOfSize(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	s := newSolver(t, solver.Options{})
	rng := seeded()
	sizes := []solver.Size{
		size2x3, size3x3, size3x4, {Rows: 10, Cols: 2}, {Rows: 4, Cols: 6}, {Rows: 8, Cols: 5}, {Rows: 10, Cols: 10},
	}
	for _, size := range sizes {
		goal := randomGoal(size, rng.IntN(size.Cells()), rng)
		p := solver.Puzzle{Board: solver.RandomBoard(goal, rng), Goal: goal}
		got := short(t.Context(), t, s, p, 0)
		if size.Tabled() && (!got.Optimal() || got.AtLeast != solve(t, s, p)) {
			t.Errorf("%v: %+v is not optimal", p, got)
		}
		// Line by line takes three times the estimate.
		if size.Cells() > 20 && len(got.Tiles) > 2*p.LinearConflict() {
			t.Errorf("%v: %d moves, and the estimate is %d", p, len(got.Tiles), p.LinearConflict())
		}
	}
}

func TestShortBracketsTheOptimum(t *testing.T) {
	t.Parallel()
	s := newSolver(t, solver.Options{SmallTables: true})
	rng := seeded()
	for range 2 {
		p := toStandard(wander(solver.Standard(size4x4), 36, rng))
		got := short(t.Context(), t, s, p, 0)
		want := solve(t, s, p)
		if got.AtLeast > want || len(got.Tiles) > want+4 {
			t.Errorf("%v: from %d to %d moves, and the fewest are %d", p, got.AtLeast, len(got.Tiles), want)
		}
	}
}

func TestShortProvesBoardsNearTheGoal(t *testing.T) {
	t.Parallel()
	s := newSolver(t, solver.Options{})
	rng := seeded()
	for _, size := range []solver.Size{size5x5, {Rows: 2, Cols: 9}, {Rows: 7, Cols: 4}, {Rows: 10, Cols: 10}} {
		for _, moves := range []int{0, 1, 20} {
			goal := randomGoal(size, rng.IntN(size.Cells()), rng)
			p := solver.Puzzle{Board: wander(goal, moves, rng), Goal: goal}
			// The test would take an hour if a proof did not end the search.
			if got := short(t.Context(), t, s, p, solver.MaxEffort); !got.Optimal() || got.AtLeast != solve(t, s, p) {
				t.Errorf("%v: got %+v", p, got)
			}
		}
	}
}

func TestShortRepeatsAndImproves(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	const effort = 0.5 // enough for a smaller beam to go before the full one
	s := newSolver(t, solver.Options{})
	for i, p := range randomPuzzles(solver.Standard(solver.Size{Rows: 8, Cols: 8}), 4) {
		t.Run(strconv.Itoa(i), func(t *testing.T) {
			t.Parallel()
			first := short(t.Context(), t, s, p, 0)
			better := short(t.Context(), t, s, p, effort)
			if len(better.Tiles) >= len(first.Tiles) || better.AtLeast < first.AtLeast {
				t.Errorf("effort took %d moves, at least %d, to %d, at least %d",
					len(first.Tiles), first.AtLeast, len(better.Tiles), better.AtLeast)
			}
			if i > 0 {
				return // One board is enough to show that the answer repeats.
			}
			again := short(t.Context(), t, s, p, effort)
			if !slices.Equal(again.Tiles, better.Tiles) || again.AtLeast != better.AtLeast {
				t.Errorf("got %+v, and then %+v", better, again)
			}
		})
	}
}

func TestShortStopsWithItsContext(t *testing.T) {
	t.Parallel()
	s := newSolver(t, solver.Options{})
	p := toStandard(solver.RandomBoard(solver.Standard(size5x5), seeded()))
	// run ends the context at a yield, and counts them all.
	run := func(effort float64, stopAt int) (moves, yields int) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		ctx = solver.WithYield(ctx, func() {
			yields++
			if yields == stopAt {
				cancel()
			}
		})
		moves = len(short(ctx, t, s, p, effort).Tiles)
		return moves, yields
	}
	first, firstYields := run(0, -1)
	// These are in the first answer, the proof and a later beam.
	for _, stopAt := range []int{1, firstYields + 1, firstYields + 8} {
		if moves, yields := run(0.05, stopAt); moves > first || yields < stopAt || yields > max(stopAt, firstYields)+2 {
			t.Errorf("stopped at yield %d of %d: %d moves, against %d with no effort", stopAt, yields, moves, first)
		}
	}
}

func TestShortRefusals(t *testing.T) {
	t.Parallel()
	s := newSolver(t, solver.Options{})
	solved := solver.Standard(size5x5)
	got, err := s.Short(t.Context(), toStandard(solved.Swap(0, 1)), 1)
	if err != nil || got.AtLeast != solver.Unsolvable || got.Tiles != nil || got.Optimal() {
		t.Errorf("an unsolvable board: got %+v, %v", got, err)
	}
	for _, effort := range []float64{-1, solver.MaxEffort + 1, math.NaN(), math.Inf(1)} {
		if got, err := s.Short(t.Context(), toStandard(solved), effort); err == nil {
			t.Errorf("effort %v: got %+v", effort, got)
		}
	}
	for _, p := range []solver.Puzzle{{}, {Board: solved, Goal: solver.Standard(size4x4)}} {
		if got, err := s.Short(t.Context(), p, 0); err == nil {
			t.Errorf("%v: got %+v", p, got)
		}
	}
}
