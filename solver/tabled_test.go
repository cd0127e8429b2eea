package solver_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"puzzlebot/solver"
)

func TestEvery3x3Board(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	s := newSolver(t, solver.Options{})
	goal := solver.Standard(size3x3)
	reached := plainSearch(goal, everyDepth)
	boards := 0
	everyBoard(goal, func(b solver.Board) {
		boards++
		p := toStandard(b)
		want := plainDistance(reached, b)
		if got, err := s.Distance(t.Context(), p); got != want || err != nil {
			t.Fatalf("Distance(%v) = %d, %v; want %d", b, got, err, want)
		}
		if got := solve(t, s, p); got != want {
			t.Fatalf("%v: solved in %d moves, want %d", b, got, want)
		}
	})
	if boards != 362_880 {
		t.Errorf("tried %d boards", boards)
	}
}

func TestLongEvery3x3SolutionIsCounted(t *testing.T) {
	long(t)
	s := newSolver(t, solver.Options{})
	goal := solver.Standard(size3x3)
	most, sum := 0, 0
	everyBoard(goal, func(b solver.Board) {
		if all, _ := s.Solutions(t.Context(), toStandard(b)); b != goal {
			most = max(most, all.Count)
			sum += all.Count
		}
	})
	if most != 64 || sum != 500_880 {
		t.Errorf("at most %d solutions and %d in all, want 64 and 500880", most, sum)
	}
}

func TestTabledSizesWithAnyGoal(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	s := newSolver(t, solver.Options{})
	rng := seeded()
	sizes := []solver.Size{{Rows: 2, Cols: 2}, size2x3, {Rows: 3, Cols: 2}, {Rows: 2, Cols: 4}, {Rows: 4, Cols: 2}}
	for _, size := range sizes {
		for blank := range size.Cells() {
			checkTable(t, s, randomGoal(size, blank, rng))
		}
	}
	for _, blank := range []int{2, 4, 5} {
		checkTable(t, s, randomGoal(size3x3, blank, rng))
	}
}

func TestLongTabledSizesWithAnyGoal(t *testing.T) {
	long(t)
	s := newSolver(t, solver.Options{})
	rng := seeded()
	for blank := range size3x3.Cells() {
		checkTable(t, s, randomGoal(size3x3, blank, rng))
	}
	checkTable(t, s, randomGoal(solver.Size{Rows: 2, Cols: 5}, 7, rng))
	checkTable(t, s, randomGoal(solver.Size{Rows: 5, Cols: 2}, 1, rng))
	checkTable(t, s, randomGoal(solver.Size{Rows: 5, Cols: 2}, 6, rng))
}

// checkTable compares every kind of answer with the plain search's, on random boards.
func checkTable(t *testing.T, s *solver.Solver, goal solver.Board) {
	t.Helper()
	reached := plainSearch(goal, everyDepth)
	rng := seeded()
	diameter := len(reached) - 1
	if got, ok := s.Diameter(goal); got != diameter || !ok {
		t.Errorf("Diameter(%v) = %d, %t; want %d", goal, got, ok, diameter)
	}
	for distance := range diameter + 1 {
		if b, err := s.Scramble(goal, distance, rng); err != nil || plainDistance(reached, b) != distance {
			t.Errorf("Scramble(%v, %d) = %v, %v", goal, distance, b, err)
		}
	}
	for range 200 {
		b := randomGoal(goal.Size(), rng.IntN(goal.Size().Cells()), rng)
		p := solver.Puzzle{Board: b, Goal: goal}
		want := plainDistance(reached, b)
		wantMoves(t, s, p, want)
		if got, _ := s.Distance(t.Context(), p); got != want || p.Solvable() != (want >= 0) {
			t.Errorf("%v: distance %d and solvable %t, want %d", p, got, p.Solvable(), want)
		}
		if got, err := s.Solutions(t.Context(), p); got.Count != plainSolutions(reached, b) || err != nil {
			t.Errorf("Solutions(%v) = %+v, %v; want %d", p, got, err, plainSolutions(reached, b))
		}
		if got, _ := s.BestMoves(t.Context(), p); !slices.Equal(got, plainBestMoves(reached, b)) {
			t.Errorf("BestMoves(%v) = %v, want %v", p, got, plainBestMoves(reached, b))
		}
		estimates := []int{p.Hamming(), p.Manhattan(), p.LinearConflict(), want}
		if want >= 0 && !slices.IsSorted(estimates) {
			t.Errorf("%v: the estimates and the distance are %v", p, estimates)
		}
	}
}

func TestPublishedHistograms(t *testing.T)     { checkHistograms(t, "2x2 2x3 2x4 3x3") }
func TestLongPublishedHistograms(t *testing.T) { long(t); checkHistograms(t, "2x5") }

func checkHistograms(t *testing.T, sizes string) {
	t.Helper()
	s := newSolver(t, solver.Options{})
	rows := publishedRows(t, "histograms.tsv")
	for name := range strings.FieldsSeq(sizes) {
		var size solver.Size
		if _, err := fmt.Sscanf(name, "%dx%d", &size.Rows, &size.Cols); err != nil {
			t.Fatal(err)
		}
		goal := solver.Standard(size)
		diameter, _ := s.Diameter(goal)
		got := make([]int, diameter+1)
		everyBoard(goal, func(b solver.Board) {
			if distance, _ := s.Distance(t.Context(), solver.Puzzle{Board: b, Goal: goal}); distance >= 0 {
				got[distance]++
			}
		})
		row := slices.IndexFunc(rows, func(row []string) bool { return row[0] == name })
		if want := numbers(t, rows[row][1]); !slices.Equal(got, want) {
			t.Errorf("%s has %v boards at each distance, want %v", name, got, want)
		}
	}
}

func TestLookupAllocatesNothing(t *testing.T) {
	s := newSolver(t, solver.Options{})
	ctx := t.Context()
	p := randomPuzzles(solver.Snail(size3x3), 1)[0]
	if allocations := testing.AllocsPerRun(100, func() { _, _ = s.Distance(ctx, p) }); allocations != 0 {
		t.Errorf("a lookup allocates %v times", allocations)
	}
}

func TestScrambleIsUniform(t *testing.T) {
	s := newSolver(t, solver.Options{})
	rng := seeded()
	goal := solver.Standard(size2x3)
	wantUniform(t, 44, func() solver.Board {
		b, _ := s.Scramble(goal, 14, rng)
		return b
	})
}

func TestRandomBoardIsUniformAndSolvable(t *testing.T) {
	rng := seeded()
	goal := solver.Snail(size2x3)
	reached := plainSearch(goal, everyDepth)
	wantUniform(t, 6*5*4*3*2/2, func() solver.Board {
		b := solver.RandomBoard(goal, rng)
		if plainDistance(reached, b) == solver.Unsolvable {
			t.Fatalf("%v cannot reach %v", b, goal)
		}
		return b
	})
}

// wantUniform makes a chi-squared test, allowing four standard deviations.
func wantUniform(t *testing.T, boards int, draw func() solver.Board) {
	t.Helper()
	const expected = 100
	counts := map[solver.Board]float64{}
	for range boards * expected {
		counts[draw()]++
	}
	chiSquared := 0.0
	freedom := float64(boards - 1)
	for _, count := range counts {
		chiSquared += (count - expected) * (count - expected) / expected
	}
	if len(counts) != boards || chiSquared > freedom+4*math.Sqrt(2*freedom) {
		t.Errorf("drew %d of %d boards, with chi-squared %.0f", len(counts), boards, chiSquared)
	}
}

func TestScrambleRefusals(t *testing.T) {
	s := newSolver(t, solver.Options{})
	for _, c := range []struct {
		goal     solver.Board
		distance int
		want     string
	}{
		{solver.Standard(size3x3), 32, "from 0 to 31 moves"},
		{solver.Snail(size3x3), -1, "from 0 to 30 moves"},
		{solver.Standard(size4x4), 5, "up to 10 cells, not 4x4"},
		{solver.Board{}, 0, "up to 10 cells"},
	} {
		if _, err := s.Scramble(c.goal, c.distance, seeded()); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("Scramble(%v, %d) = %v, want %q", c.goal, c.distance, err, c.want)
		}
	}
}
