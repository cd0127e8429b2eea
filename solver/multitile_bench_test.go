package solver_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"puzzlebot/solver"
)

var multiTileBoards = flag.String("multi-tile-boards", "", "write the boards of BenchmarkMultiTile100 to this `file`")

// BenchmarkMultiTile100 times 100 seeded 4x4 boards together: from nothing, and with the tables built.
func BenchmarkMultiTile100(b *testing.B) {
	puzzles := randomPuzzles(solver.Standard(size4x4), 100)
	if *multiTileBoards != "" {
		var lines strings.Builder
		for _, p := range puzzles {
			fmt.Fprintln(&lines, strings.ReplaceAll(p.Board.String(), "/", " "))
		}
		if err := os.WriteFile(*multiTileBoards, []byte(lines.String()), 0o600); err != nil {
			b.Fatal(err)
		}
	}
	solveAll := func(b *testing.B, s *solver.Solver) {
		b.Helper()
		moves := 0
		for _, p := range puzzles {
			moves += solveMultiTile(b.Context(), b, s, p)
		}
		b.ReportMetric(float64(moves)/float64(len(puzzles)), "moves/board")
	}
	b.Run("cold", func(b *testing.B) {
		for b.Loop() {
			s := solver.New(solver.Options{})
			solveAll(b, s)
			s.Close()
		}
	})
	b.Run("warm", func(b *testing.B) {
		s := newSolver(b, solver.Options{})
		earnLargeTable(b, s)
		for b.Loop() {
			solveAll(b, s)
		}
	})
}
