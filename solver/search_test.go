package solver_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"puzzlebot/solver"
)

// seventy needs 70 moves, far more than the tables estimate.
const seventy = "0 15 8 3/12 11 7 4/14 10 6 5/9 13 2 1"

func TestSearchedSizesWithAnyGoal(t *testing.T) {
	t.Parallel()
	s := newSolver(t, solver.Options{SmallTables: true})
	rng := seeded()
	sizes := []solver.Size{
		size3x4, {Rows: 6, Cols: 2}, size4x4, {Rows: 5, Cols: 3}, {Rows: 2, Cols: 10}, {Rows: 10, Cols: 10},
	}
	for _, size := range sizes {
		for range 3 {
			checkNearGoal(t, s, randomGoal(size, rng.IntN(size.Cells()), rng), 9)
		}
	}
}

// checkNearGoal compares searches with the plain one, within its reach.
func checkNearGoal(t *testing.T, s *solver.Solver, goal solver.Board, depth int) {
	t.Helper()
	reached := plainSearch(goal, depth)
	rng := seeded()
	for i := range 50 {
		b := wander(goal, max(depth-i/4, 0), rng)
		p := solver.Puzzle{Board: b, Goal: goal}
		wantMoves(t, s, p, plainDistance(reached, b))
		if got, err := s.BestMoves(t.Context(), p); err != nil || !slices.Equal(got, plainBestMoves(reached, b)) {
			t.Errorf("BestMoves(%v) = %v, %v; want %v", p, got, err, plainBestMoves(reached, b))
		}
		p.Board = b.Swap(b.Find(1), b.Find(2))
		wantMoves(t, s, p, solver.Unsolvable)
	}
}

// A solution read backwards is one for the opposite puzzle, whose goal has
// other tables. So a fault in either's tables shows as a difference.
func checkBothWays(t *testing.T, s *solver.Solver, p solver.Puzzle) {
	t.Helper()
	wantMoves(t, s, solver.Puzzle{Board: p.Goal, Goal: p.Board}, solve(t, s, p))
}

func TestTwelveCellsBothWaysAtOnce(t *testing.T) {
	t.Parallel()
	s := newSolver(t, solver.Options{})
	var searches sync.WaitGroup
	for _, size := range []solver.Size{size3x4, {Rows: 4, Cols: 3}, size2x6, {Rows: 6, Cols: 2}} {
		searches.Go(func() {
			rng := seeded()
			for i := range 5 * size.Cells() {
				goal := randomGoal(size, i%size.Cells(), rng)
				checkBothWays(t, s, solver.Puzzle{Board: solver.RandomBoard(goal, rng), Goal: goal})
			}
		})
	}
	searches.Wait()
}

// These are at the greatest distances that exhaustive searches have found.
func TestHardestBoardsOfTwelveCells(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	s := newSolver(t, solver.Options{})
	for text, want := range map[string]int{
		"3 2 1 0/11 6 5 4/7 10 9 8": 53,
		"3 2 1 8/7 6 5 4/11 10 9 0": 53,
		"5 10 3 2 7 1/11 4 9 8 6 0": 80,
		"5 4 3 2 7 6/11 10 9 8 1 0": 80,
	} {
		b := board(t, text)
		wantMoves(t, s, solver.Puzzle{Board: b, Goal: solver.BlankFirst(b.Size())}, want)
	}
}

func TestBestMovesAreThoseThatShortenTheSolution(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	s := newSolver(t, solver.Options{})
	for _, p := range randomPuzzles(solver.Snail(size3x4), 50) {
		var want []solver.Tile
		for tile := range solver.Tile(size3x4.Cells()) {
			after, ok := p.Board.Slide(tile)
			if ok && solve(t, s, solver.Puzzle{Board: after, Goal: p.Goal}) < solve(t, s, p) {
				want = append(want, tile)
			}
		}
		if got, err := s.BestMoves(t.Context(), p); err != nil || !slices.Equal(got, want) {
			t.Errorf("BestMoves(%v) = %v, %v; want %v", p, got, err, want)
		}
	}
}

func TestStoppedSearchGivesItsBound(t *testing.T) {
	t.Parallel()
	s := newSolver(t, solver.Options{SmallTables: true})
	for _, p := range []solver.Puzzle{
		toStandard(board(t, seventy)),
		randomPuzzles(solver.Standard(solver.Size{Rows: 10, Cols: 10}), 1)[0],
	} {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		_, err := s.Distance(ctx, p)
		cancel()
		unfinished, ok := errors.AsType[*solver.UnfinishedError](err)
		if !ok || !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("%v: got %v, want an unfinished search", p, err)
		}
		if unfinished.AtLeast < p.LinearConflict() || p.Board.Size() == size4x4 && unfinished.AtLeast > 70 {
			t.Errorf("%v: %v", p, err)
		}
	}
}

func TestOnlySearchesHeedTheContext(t *testing.T) {
	s := newSolver(t, solver.Options{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for b, want := range map[solver.Board]int{
		board(t, "1 0 3/4 2 5/7 8 6"):       3,
		solver.Standard(size4x4):            0,
		solver.Standard(size4x4).Swap(0, 1): solver.Unsolvable,
	} {
		if got, err := s.Distance(ctx, toStandard(b)); got != want || err != nil {
			t.Errorf("Distance(%v) = %d, %v; want %d", b, got, err, want)
		}
	}
	if _, err := s.BestMoves(ctx, toStandard(board(t, seventy))); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled search returned %v", err)
	}
}

func TestLongCloseEndsALargeBuild(t *testing.T) {
	long(t)
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var building []bool
	s := solver.New(solver.Options{Progress: func(p solver.Progress) {
		if p.AtLeast == 0 {
			building = append(building, p.Building)
			cancel()
		}
	}})
	if _, err := s.Solve(ctx, toStandard(board(t, seventy))); !errors.Is(err, context.Canceled) {
		t.Errorf("a search cancelled during the build returned %v", err)
	}
	s.Close()
	if !slices.Equal(building, []bool{true, false}) {
		t.Errorf("Building was reported as %v", building)
	}
	checkNearGoal(t, s, solver.Standard(size4x4), 9)
}

func TestMalformedPuzzles(t *testing.T) {
	s := newSolver(t, solver.Options{})
	for p, want := range map[solver.Puzzle]string{
		{}:                                "a puzzle needs both a board and a goal",
		{Board: solver.Standard(size3x3)}: "a puzzle needs both a board and a goal",
		{Board: solver.Standard(size2x6), Goal: solver.Standard(size3x4)}: "the board is 2x6 but the goal is 3x4",
	} {
		_, distanceErr := s.Distance(t.Context(), p)
		_, solveErr := s.Solve(t.Context(), p)
		_, bestErr := s.BestMoves(t.Context(), p)
		_, countErr := s.Solutions(t.Context(), p)
		for _, err := range []error{distanceErr, solveErr, bestErr, countErr} {
			if err == nil || err.Error() != want {
				t.Errorf("%v: got %v, want %q", p, err, want)
			}
		}
		if p.Solvable() || p.LinearConflict() != 0 {
			t.Errorf("%v was taken for a puzzle", p)
		}
	}
}

// mirrored returns a board that a few swaps, each made with its image in the
// main diagonal, take away from the standard goal. It may not be solvable.
func mirrored(size solver.Size, swaps int, rng *rand.Rand) solver.Board {
	b := solver.Standard(size)
	image := func(c int) int { return c%size.Cols*size.Cols + c/size.Cols }
	for swaps > 0 {
		one, other := rng.IntN(size.Cells()), rng.IntN(size.Cells())
		onDiagonal := one == image(one)
		switch {
		case onDiagonal != (other == image(other)):
			continue
		case onDiagonal || other == image(one):
			b = b.Swap(one, other)
		default:
			b = b.Swap(one, other).Swap(image(one), image(other))
		}
		swaps--
	}
	return b
}

// checkMirrored compares boards that are their own mirror images with the boards
// a move away, which are not, and so are searched in every direction.
func checkMirrored(t *testing.T, s *solver.Solver, boards, swaps int) {
	t.Helper()
	for rng := seeded(); boards > 0; {
		p := toStandard(mirrored(size4x4, swaps, rng))
		if !p.Solvable() || p.Board == p.Goal {
			continue
		}
		boards--
		nearest := math.MaxInt
		for d := solver.Up; d <= solver.Right; d++ {
			if tile, ok := p.Board.Mover(d); ok {
				next, _ := p.Board.Slide(tile)
				nearest = min(nearest, solve(t, s, toStandard(next)))
			}
		}
		wantMoves(t, s, p, nearest+1)
	}
}

func TestBoardsThatAreTheirOwnMirrorImages(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	checkMirrored(t, newSolver(t, solver.Options{SmallTables: true}), 8, 1)
}
