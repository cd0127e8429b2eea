package solver_test

import (
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"puzzlebot/solver"
	"puzzlebot/solver/sharedtest"
)

var (
	size2x3 = solver.Size{Rows: 2, Cols: 3}
	size3x3 = solver.Size{Rows: 3, Cols: 3}
	size3x4 = solver.Size{Rows: 3, Cols: 4}
	size2x6 = solver.Size{Rows: 2, Cols: 6}
	size4x4 = solver.Size{Rows: 4, Cols: 4}
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(15, 1879)) }

func newSolver(tb testing.TB, options solver.Options) *solver.Solver {
	tb.Helper()
	s := solver.New(options)
	tb.Cleanup(s.Close)
	return s
}

// skipIfShort marks a test that is mostly computing, which the race detector makes slow.
func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("left out by -short")
	}
}

func long(t *testing.T) {
	t.Helper()
	if os.Getenv("PUZZLEBOT_LONG_TESTS") != "1" {
		t.Skip("set PUZZLEBOT_LONG_TESTS=1 to run the long tests")
	}
}

func read(tb testing.TB, path string) string {
	tb.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

// publishedRows reads a file of published answers, as tab-separated fields.
func publishedRows(tb testing.TB, name string) (rows [][]string) {
	tb.Helper()
	for line := range strings.Lines(string(sharedtest.Read(tb, "data/"+name))) {
		rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
	}
	return rows
}

func numbers(tb testing.TB, text string) (all []int) {
	tb.Helper()
	for field := range strings.FieldsSeq(text) {
		n, err := strconv.Atoi(field)
		if err != nil {
			tb.Fatal(err)
		}
		all = append(all, n)
	}
	return all
}

func boardOf(tb testing.TB, cols int, tiles []int) solver.Board {
	tb.Helper()
	b, err := solver.NewBoard(solver.Size{Rows: len(tiles) / cols, Cols: cols}, tiles)
	if err != nil {
		tb.Fatal(err)
	}
	return b
}

// board reads a board as Board.String writes it.
func board(t *testing.T, text string) solver.Board {
	t.Helper()
	tiles := numbers(t, strings.ReplaceAll(text, "/", " "))
	return boardOf(t, len(tiles)/(1+strings.Count(text, "/")), tiles)
}

func toStandard(b solver.Board) solver.Puzzle {
	return solver.Puzzle{Board: b, Goal: solver.Standard(b.Size())}
}

// randomGoal returns any arrangement that has the blank in the given cell.
func randomGoal(size solver.Size, blank int, rng *rand.Rand) solver.Board {
	goal := solver.Standard(size)
	rng.Shuffle(size.Cells(), func(i, j int) { goal = goal.Swap(i, j) })
	return goal.Swap(goal.Find(solver.Blank), blank)
}

// wander makes random moves from a board, never undoing the last.
func wander(b solver.Board, moves int, rng *rand.Rand) solver.Board {
	for last := solver.Blank; moves > 0; {
		if tile, ok := b.Mover(solver.Direction(rng.IntN(4))); ok && tile != last {
			b, _ = b.Slide(tile)
			last = tile
			moves--
		}
	}
	return b
}

func reaches(p solver.Puzzle, tiles []solver.Tile) bool {
	b, legal := p.Board, true
	for i := 0; legal && i < len(tiles); i++ {
		b, legal = b.Slide(tiles[i])
	}
	return legal && b == p.Goal
}

// solve returns the number of moves in a solution that it has replayed to the goal.
func solve(tb testing.TB, s *solver.Solver, p solver.Puzzle) int {
	tb.Helper()
	solution, err := s.Solve(tb.Context(), p)
	if err != nil {
		tb.Errorf("%v: %v", p, err)
	}
	if solution.Moves == solver.Unsolvable && len(solution.Tiles) == 0 {
		return solver.Unsolvable
	}
	if !reaches(p, solution.Tiles) || solution.Moves != len(solution.Tiles) {
		tb.Errorf("%v: %+v is not a solution", p, solution)
	}
	return solution.Moves
}

func wantMoves(t *testing.T, s *solver.Solver, p solver.Puzzle, want int) {
	t.Helper()
	if got := solve(t, s, p); got != want {
		t.Errorf("%v: solved in %d moves, want %d", p, got, want)
	}
}
