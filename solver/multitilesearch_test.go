package solver_test

import (
	"context"
	"errors"
	"flag"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"puzzlebot/solver"
)

var multiTileWalks = flag.Int("multi-tile-walks", 0, "check so many more boards of each goal, and further out")

// solveMultiTile returns the multi-tile moves in a solution that it has replayed.
func solveMultiTile(ctx context.Context, tb testing.TB, s *solver.Solver, p solver.Puzzle) int {
	tb.Helper()
	got, err := s.SolveMultiTile(ctx, p)
	end := p
	for _, tile := range got.Tiles {
		end.Board, _ = end.Board.Slide(tile)
	}
	if err != nil || !end.Solved() || got.Moves != p.Board.MultiTileMoves(got.Tiles) {
		tb.Errorf("%v: %+v is not a solution: %v", p, got, err)
	}
	return got.Moves
}

// A look is a board of up to 16 cells as people see it: a byte for each label, and 0 for the blank.
type look [16]byte

func lookOf(b solver.Board, labels solver.Labels) (l look) {
	for cell, tile := range b.Tiles() {
		l[cell] = byte(tile)
		if tile != solver.Blank && !labels.Numbered() {
			l[cell] = labels.Of(tile)[0]
		}
	}
	return l
}

// pushes lists the results of all multi-tile moves.
func (l look) pushes(size solver.Size) (all []look) {
	blank := strings.IndexByte(string(l[:]), 0)
	for _, step := range [][2]int{{0, 1}, {0, -1}, {1, 0}, {-1, 0}} {
		next, from := l, blank
		row, col := blank/size.Cols+step[0], blank%size.Cols+step[1]
		for ; row >= 0 && row < size.Rows && col >= 0 && col < size.Cols; row, col = row+step[0], col+step[1] {
			to := row*size.Cols + col
			next[from], next[to] = next[to], 0
			all, from = append(all, next), to
		}
	}
	return all
}

// meetInTheMiddle counts multi-tile moves by breadth-first search from both ends.
func meetInTheMiddle(p solver.Puzzle) int {
	size := p.Board.Size()
	start, goal := lookOf(p.Board, p.Labels), lookOf(p.Goal, p.Labels)
	seen := [2]map[look]bool{{start: true}, {goal: true}}
	frontiers := [2][]look{{start}, {goal}}
	for moves := 0; ; moves++ {
		side := moves % 2
		var further []look
		for _, l := range frontiers[side] {
			if seen[1-side][l] {
				return moves
			}
			for _, next := range l.pushes(size) {
				if !seen[side][next] {
					seen[side][next] = true
					further = append(further, next)
				}
			}
		}
		frontiers[side] = further
	}
}

// shove makes random multi-tile moves, along rows and columns in turn.
func shove(b solver.Board, moves int, rng *rand.Rand) solver.Board {
	ways := [2][2]solver.Direction{{solver.Up, solver.Down}, {solver.Left, solver.Right}}
	for axis := rng.IntN(2); moves > 0; moves, axis = moves-1, 1-axis {
		var reached []solver.Board
		for _, d := range ways[axis] {
			next := b
			for tile, ok := next.Mover(d); ok; tile, ok = next.Mover(d) {
				next, _ = next.Slide(tile)
				reached = append(reached, next)
			}
		}
		b = reached[rng.IntN(len(reached))]
	}
	return b
}

func TestMultiTileSearchesAgreeWithBreadthFirstSearch(t *testing.T) {
	t.Parallel()
	s := newSolver(t, solver.Options{SmallTables: true})
	for _, c := range []struct {
		size     solver.Size
		furthest int
	}{
		{size4x4, 16},
		{size3x4, 18}, {solver.Size{Rows: 4, Cols: 3}, 18},
		{size2x6, 20}, {solver.Size{Rows: 6, Cols: 2}, 20},
		{solver.Size{Rows: 5, Cols: 3}, 16}, {solver.Size{Rows: 2, Cols: 7}, 18},
	} {
		t.Run(c.size.String(), func(t *testing.T) {
			t.Parallel() // on one solver, whose tables they share
			rng := seeded()
			if testing.Short() {
				c.furthest -= 6
			}
			for i := range c.size.Cells() * (1 + *multiTileWalks) {
				goal := randomGoal(c.size, i%c.size.Cells(), rng)
				moves := max(c.furthest-i, 0)
				if i >= c.size.Cells() {
					moves = c.furthest + rng.IntN(8)
				}
				p := solver.Puzzle{Board: shove(goal, moves, rng), Goal: goal}
				if got, want := solveMultiTile(t.Context(), t, s, p), meetInTheMiddle(p); got != want {
					t.Errorf("%v: %d moves, want %d", p, got, want)
				}
			}
		})
	}
}

func spelling(t *testing.T, size solver.Size, letters string) solver.Puzzle {
	t.Helper()
	labels, err := solver.NewLabels(strings.Split(letters, ""))
	if err != nil {
		t.Fatal(err)
	}
	return solver.Puzzle{Board: solver.Standard(size), Goal: solver.Standard(size), Labels: labels}
}

func TestMultiTileSearchesTakeEqualTilesAsEqual(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	s := newSolver(t, solver.Options{SmallTables: true})
	rng := seeded()
	for _, p := range []solver.Puzzle{
		spelling(t, size4x4, "RATEYOURMINDPAL"), spelling(t, size4x4, "ABCDEFGHIJKLMNO"),
		spelling(t, size3x4, "MISSISSIPPI"), spelling(t, size2x6, "ABRACADABRA"),
	} {
		for moves := range 15 + *multiTileWalks {
			p.Board = shove(p.Goal, moves%20, rng)
			if p.Board.Size() == size3x4 {
				p.Board = p.Board.Swap(p.Board.Find(2), p.Board.Find(5)) // two of the I, which spoils the parity
			}
			if got, want := solveMultiTile(t.Context(), t, s, p), meetInTheMiddle(p); got != want {
				t.Errorf("%v: %d moves, want %d", p, got, want)
			}
		}
	}
	many := spelling(t, size4x4, "AAAAAAAABBBBBBB")
	if _, err := s.SolveMultiTile(t.Context(), many); err == nil || many.MultiTileProvable() {
		t.Error("a board with very many assignments is taken")
	}
}

func TestANearMultiTileBoardBuildsNoTable(t *testing.T) {
	s := newSolver(t, solver.Options{})
	p := toStandard(shove(solver.Standard(size4x4), 6, seeded()))
	moves := solveMultiTile(t.Context(), t, s, p)
	s.Close()
	if moves != 6 || s.TableBytes() != 0 {
		t.Errorf("%d moves, and %d bytes of tables", moves, s.TableBytes())
	}
}

func TestAStoppedMultiTileSearchGivesATrueBound(t *testing.T) {
	t.Parallel()
	s := newSolver(t, solver.Options{SmallTables: true})
	s.Close() // so that the work is the same in every run
	p := toStandard(shove(solver.Standard(size4x4), 10, seeded()))
	want, highest := meetInTheMiddle(p), 0
	for allowed := 0; ; allowed++ {
		ctx, stop := context.WithCancel(t.Context())
		yields := 0
		got, err := s.SolveMultiTile(solver.WithYield(ctx, func() {
			if yields++; yields > allowed {
				stop()
			}
		}), p)
		stop()
		unfinished, stopped := errors.AsType[*solver.UnfinishedError](err)
		if !stopped {
			if got.Moves != want || highest != want {
				t.Errorf("got %v, %v after a bound of %d; want %d moves", got, err, highest, want)
			}
			return
		}
		if unfinished.AtLeast < highest || unfinished.AtLeast > want || !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v after a bound of %d, for %d moves", err, highest, want)
		}
		highest = unfinished.AtLeast
	}
}

func TestMultiTileTablesAreBudgetedAndDroppedOnlyWhenIdle(t *testing.T) {
	t.Parallel()
	s := newSolver(t, solver.Options{})
	var asked atomic.Int64
	ctx := solver.WithBudget(t.Context(), func(_ context.Context, bytes int64, build func()) error {
		asked.Add(bytes)
		build()
		return nil
	})
	p := toStandard(shove(solver.Standard(size4x4), 18, seeded()))
	want := solveMultiTile(ctx, t, s, p)
	s.Close()
	built := s.TableBytes()
	if inUse, idle := s.DroppableBytes(); inUse != 0 || idle != built || built == 0 || built > asked.Load() {
		t.Fatalf("of %d bytes asked for, %d are built, %d in use and %d idle", asked.Load(), built, inUse, idle)
	}
	meanwhile := solver.WithYield(ctx, func() {
		s.DropIdleTables()
		if inUse, idle := s.DroppableBytes(); inUse != built || idle != 0 {
			t.Errorf("during a search, %d of %d bytes are in use and %d idle", inUse, built, idle)
		}
	})
	if got := solveMultiTile(meanwhile, t, s, p); got != want {
		t.Errorf("%d moves, and then %d", want, got)
	}
	if s.DropIdleTables(); s.TableBytes() != 0 {
		t.Errorf("%d bytes are left", s.TableBytes())
	}
}

// earnLargeTable searches until it has called for the corner's large table, and waits for that.
func earnLargeTable(tb testing.TB, s *solver.Solver) {
	tb.Helper()
	ctx, stop := context.WithCancel(tb.Context())
	defer stop()
	built := make(chan struct{})
	ctx = solver.WithBudget(ctx, func(_ context.Context, bytes int64, build func()) error {
		if bytes > 30e6 {
			stop()
			defer close(built)
		}
		build()
		return nil
	})
	for _, p := range randomPuzzles(solver.Standard(size4x4), 100) {
		if _, err := s.SolveMultiTile(ctx, p); err != nil {
			<-built
			return
		}
	}
	tb.Fatal("100 boards did not call for the large table")
}

// This is the only test that builds a large multi-tile table.
func TestLongMultiTileWithTheLargeTable(t *testing.T) {
	long(t)
	m := newTableMeter(t, solver.Options{})
	earnLargeTable(t, m.Solver)
	m.check(t, "with the large multi-tile table", 1.1)

	rng := seeded()
	for _, corner := range []int{0, 3, 12, 15} {
		goal := randomGoal(size4x4, corner, rng)
		p := solver.Puzzle{Board: shove(goal, 20, rng), Goal: goal}
		if got, want := solveMultiTile(t.Context(), t, m.Solver, p), meetInTheMiddle(p); got != want {
			t.Errorf("%v: %d moves, want %d", p, got, want)
		}
	}
	t.Run("published", func(t *testing.T) {
		for _, row := range publishedRows(t, "multitile50.tsv") {
			p := toStandard(boardOf(t, 4, numbers(t, row[0])))
			if got := solveMultiTile(t.Context(), t, m.Solver, p); strconv.Itoa(got) != row[1] {
				t.Errorf("%v: %d moves, want %s", p, got, row[1])
			}
		}
	})
}
