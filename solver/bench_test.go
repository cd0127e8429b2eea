package solver_test

import (
	"fmt"
	"testing"

	"puzzlebot/solver"
)

// randomPuzzles returns the same puzzles on every run.
func randomPuzzles(goal solver.Board, count int) []solver.Puzzle {
	rng := seeded()
	puzzles := make([]solver.Puzzle, count)
	for i := range puzzles {
		puzzles[i] = solver.Puzzle{Board: solver.RandomBoard(goal, rng), Goal: goal}
	}
	return puzzles
}

func BenchmarkLookup3x3(b *testing.B) {
	for _, goal := range []struct {
		name  string
		board solver.Board
	}{
		{"standard", solver.Standard(size3x3)},
		{"snail", solver.Snail(size3x3)},
		{"edge", solver.Standard(size3x3).Swap(5, 8)},
	} {
		b.Run(goal.name, func(b *testing.B) {
			const count = 1024
			s := newSolver(b, solver.Options{})
			ctx := b.Context()
			puzzles := randomPuzzles(goal.board, count)
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				if _, err := s.Distance(ctx, puzzles[i%count]); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkScramble3x3(b *testing.B) {
	s := newSolver(b, solver.Options{})
	rng := seeded()
	for b.Loop() {
		if _, err := s.Scramble(solver.Standard(size3x3), 24, rng); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkCold times a new Solver's answer to one random board.
func BenchmarkCold(b *testing.B) {
	for _, size := range []solver.Size{size3x3, {Rows: 2, Cols: 5}, size3x4, size2x6, size4x4} {
		b.Run(size.String(), func(b *testing.B) {
			puzzles := randomPuzzles(solver.Standard(size), 100)
			for i := 0; b.Loop(); i++ {
				s := solver.New(solver.Options{})
				solve(b, s, puzzles[i%len(puzzles)])
				s.Close()
			}
		})
	}
}

// BenchmarkWarm times random boards once their tables are built. Boards differ
// a thousandfold, so each operation solves the same hundred.
func BenchmarkWarm(b *testing.B) {
	for _, c := range []struct {
		size    solver.Size
		options solver.Options
	}{
		{size3x4, solver.Options{}},
		{size2x6, solver.Options{}},
		{size4x4, solver.Options{SmallTables: true}},
		{size4x4, solver.Options{}},
	} {
		b.Run(fmt.Sprintf("%s/SmallTables=%t", c.size, c.options.SmallTables), func(b *testing.B) {
			timeWarm(b, c.options, randomPuzzles(solver.Standard(c.size), 100))
		})
	}
}

func BenchmarkKorf100(b *testing.B) {
	var puzzles []solver.Puzzle
	for _, row := range publishedRows(b, "korf100.tsv") {
		board := boardOf(b, 4, numbers(b, row[1]))
		puzzles = append(puzzles, solver.Puzzle{Board: board, Goal: solver.BlankFirst(size4x4)})
	}
	timeWarm(b, solver.Options{}, puzzles)
}

func timeWarm(b *testing.B, options solver.Options, puzzles []solver.Puzzle) {
	b.Helper()
	s := newSolver(b, options)
	for _, p := range randomPuzzles(puzzles[0].Goal, 300) { // enough to earn every table
		solve(b, s, p)
	}
	for b.Loop() {
		for _, p := range puzzles {
			if _, err := s.Solve(b.Context(), p); err != nil {
				b.Fatal(err)
			}
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*len(puzzles)), "ms/board")
}
