//go:build unix

package solver_test

import (
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"puzzlebot/solver"
)

var (
	shortEffort = flag.Float64("effort", 1, "the effort of the Short benchmarks")
	shortBoards = flag.Int("boards", 1000, "the most boards of each set that the Short benchmarks take")
)

func cpuTime(b *testing.B) time.Duration {
	b.Helper()
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// timeShort reports means over some puzzles, whose fewest moves may be known.
func timeShort(b *testing.B, effort float64, puzzles []solver.Puzzle, fewest []int) {
	b.Helper()
	s := newSolver(b, solver.Options{})
	var total, slowest time.Duration
	var solved, moves, bounds, excess, optimal float64
	for b.Loop() {
		for i, p := range puzzles[:min(len(puzzles), *shortBoards)] {
			start := cpuTime(b)
			got := short(b.Context(), b, s, p, effort)
			spent := cpuTime(b) - start
			total += spent
			slowest = max(slowest, spent)
			solved++
			moves += float64(len(got.Tiles))
			bounds += float64(got.AtLeast)
			if fewest == nil {
				continue
			}
			if got.AtLeast > fewest[i] || len(got.Tiles) < fewest[i] {
				b.Errorf("%v: from %d to %d moves, and the fewest are %d", p, got.AtLeast, len(got.Tiles), fewest[i])
			}
			excess += float64(len(got.Tiles) - fewest[i])
			if len(got.Tiles) == fewest[i] {
				optimal++
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(total.Seconds()*1000/solved, "cpu-ms")
	b.ReportMetric(slowest.Seconds()*1000, "slowest-cpu-ms")
	b.ReportMetric(moves/solved, "moves")
	b.ReportMetric(bounds/solved, "at-least")
	if fewest != nil {
		b.ReportMetric(excess/solved, "excess")
		b.ReportMetric(100*optimal/solved, "%optimal")
	}
}

func BenchmarkShortPublished(b *testing.B) {
	for _, set := range []struct {
		name string
		goal solver.Board
	}{
		{"korf100", solver.BlankFirst(size4x4)},
		{"korf50", solver.BlankFirst(size5x5)},
		{"deepcubea24", solver.Standard(size5x5)},
	} {
		b.Run(set.name, func(b *testing.B) {
			var puzzles []solver.Puzzle
			var fewest []int
			for _, row := range publishedRows(b, set.name+".tsv") {
				if !strings.HasPrefix(row[0], "#") {
					board := boardOf(b, set.goal.Size().Cols, numbers(b, row[1]))
					puzzles = append(puzzles, solver.Puzzle{Board: board, Goal: set.goal})
					fewest = append(fewest, numbers(b, row[2])[0])
				}
			}
			timeShort(b, *shortEffort, puzzles, fewest)
		})
	}
}

// BenchmarkShortBaseline takes the boards on which another beam search was measured.
func BenchmarkShortBaseline(b *testing.B) {
	for _, size := range []string{"6x6", "7x7", "8x8", "10x10", "4x5", "2x10", "3x10", "5x8"} {
		b.Run(size, func(b *testing.B) {
			var puzzles []solver.Puzzle
			for _, row := range publishedRows(b, filepath.Join("..", "baseline", "beam", "testdata", size+".txt")) {
				rows := strings.Split(row[0], "/")
				tiles := numbers(b, strings.Join(rows, " "))
				puzzles = append(puzzles, toStandard(boardOf(b, len(strings.Fields(rows[0])), tiles)))
			}
			timeShort(b, *shortEffort, puzzles, nil)
		})
	}
}

func BenchmarkShortRandom(b *testing.B) {
	for side := 5; side <= solver.MaxSide; side++ {
		size := solver.Size{Rows: side, Cols: side}
		puzzles := randomPuzzles(solver.Standard(size), 20)
		b.Run(size.String(), func(b *testing.B) { timeShort(b, *shortEffort, puzzles, nil) })
	}
}

// BenchmarkShortFirst takes five boards, with any goal, of each size that has no table.
func BenchmarkShortFirst(b *testing.B) {
	var puzzles []solver.Puzzle
	rng := seeded()
	for _, size := range everySize() {
		for i := 0; i < 5 && !size.Tabled(); i++ {
			goal := randomGoal(size, rng.IntN(size.Cells()), rng)
			puzzles = append(puzzles, solver.Puzzle{Board: solver.RandomBoard(goal, rng), Goal: goal})
		}
	}
	timeShort(b, 0, puzzles, nil)
}

// BenchmarkShortHalfTurned takes the goal turned upside down.
func BenchmarkShortHalfTurned(b *testing.B) {
	for _, side := range []int{4, 5, 6, 10} {
		b.Run(fmt.Sprintf("%[1]dx%[1]d", side), func(b *testing.B) {
			p := toStandard(solver.Standard(solver.Size{Rows: side, Cols: side}))
			for cell := range side * side / 2 {
				p.Board = p.Board.Swap(cell, side*side-1-cell)
			}
			timeShort(b, *shortEffort, []solver.Puzzle{p}, nil)
		})
	}
}
