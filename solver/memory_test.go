package solver_test

import (
	"context"
	"math"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"puzzlebot/solver"
	"puzzlebot/solver/internal/memorytest"
)

// These tests measure the whole heap, so none of them is parallel.

func TestShortBytesBoundsWhatShortHolds(t *testing.T) {
	skipIfShort(t)
	for _, c := range []struct {
		size   solver.Size
		effort float64
	}{
		{size4x4, 0.1},
		{size5x5, 0},
		{size5x5, 0.25},
		{solver.Size{Rows: 10, Cols: 10}, 0},
		{solver.Size{Rows: 10, Cols: 10}, 0.25},
	} {
		checkShortBytes(t, randomPuzzles(solver.Standard(c.size), 1)[0], c.effort)
	}
	// A board near its goal gets the widest beam.
	checkShortBytes(t, toStandard(wander(solver.Standard(solver.Size{Rows: 8, Cols: 8}), 100, seeded())), 0.1)
}

func TestLongShortBytesAtGreatEffort(t *testing.T) {
	long(t)
	checkShortBytes(t, randomPuzzles(solver.Standard(size5x5), 1)[0], 10)
	nearGoal := wander(solver.Standard(solver.Size{Rows: 10, Cols: 10}), 150, seeded())
	checkShortBytes(t, toStandard(nearGoal), 10)
}

func checkShortBytes(t *testing.T, p solver.Puzzle, effort float64) {
	t.Helper()
	s := newSolver(t, solver.Options{})
	every := 4 + int(100*effort)
	held := memorytest.Peak(t.Context(), every, func(ctx context.Context) { short(ctx, t, s, p, effort) })
	stated := solver.ShortBytes(p, effort)
	t.Logf("%v at effort %v: holds %d bytes, and states %d", p.Goal.Size(), effort, held, stated)
	if stated < held || stated > 2*held+2e6 {
		t.Error("the stated size is not a close upper bound")
	}
}

func TestShortBytesIsSmallWhenNothingIsSearched(t *testing.T) {
	for name, bytes := range map[string]int64{
		"tabled":     solver.ShortBytes(toStandard(solver.Standard(size3x3)), solver.MaxEffort),
		"no puzzle":  solver.ShortBytes(solver.Puzzle{}, 1),
		"bad effort": solver.ShortBytes(toStandard(solver.Standard(size5x5)), math.NaN()),
	} {
		if bytes <= 0 || bytes > 1e5 {
			t.Errorf("%s: %d bytes", name, bytes)
		}
	}
}

// A tableMeter compares a Solver's TableBytes with the growth of the heap.
type tableMeter struct {
	*solver.Solver
	before int64
}

func newTableMeter(t *testing.T, options solver.Options) tableMeter {
	t.Helper()
	s := newSolver(t, options)
	// The model that searches use is set up once, and belongs to no Solver.
	short(t.Context(), t, s, randomPuzzles(solver.Standard(size5x5), 1)[0], 0)
	runtime.GC() // It takes two collections to empty a sync.Pool.
	return tableMeter{s, memorytest.Live()}
}

// check allows TableBytes to be up to so many times the real size.
func (m tableMeter) check(t *testing.T, when string, factor float64) {
	t.Helper()
	const noise = 32 << 10
	runtime.GC()
	held := memorytest.Live() - m.before
	stated := m.TableBytes()
	t.Logf("%s: holds %d bytes, and states %d", when, held, stated)
	if stated < held-noise || float64(stated) > factor*float64(held)+noise {
		t.Errorf("%s: the stated size is not a close upper bound", when)
	}
}

func TestTableBytesFollowsTheTables(t *testing.T) {
	skipIfShort(t)
	m := newTableMeter(t, solver.Options{SmallTables: true})
	if got := m.TableBytes(); got != 0 {
		t.Errorf("%d bytes before any table", got)
	}
	p := toStandard(solver.Standard(solver.Size{Rows: 2, Cols: 5}))
	yields := 0
	building := solver.WithYield(t.Context(), func() {
		yields++
		if yields%100 == 0 {
			m.check(t, "while a table is built", 6)
		}
	})
	solveMultiTile(building, t, m.Solver, p)
	if yields < 100 {
		t.Errorf("the build yielded only %d times", yields)
	}
	solve(t, m.Solver, p)
	m.check(t, "with complete tables", 1.1)

	complete := m.TableBytes()
	solve(t, m.Solver, randomPuzzles(solver.Standard(size4x4), 1)[0])
	m.Close()
	m.check(t, "with pattern tables", 1.1)
	if m.TableBytes() == complete {
		t.Error("the search built no tables")
	}
}

// watch returns a context under which the heap is held, every so often, to what
// the tables, their builds and one search have stated.
func (m tableMeter) watch(t *testing.T) context.Context {
	t.Helper()
	var granted, begun atomic.Int64
	ctx := solver.WithBudget(t.Context(), func(_ context.Context, bytes int64, build func()) error {
		granted.Add(bytes)
		begun.Add(1)
		defer granted.Add(-bytes)
		build()
		return nil
	})
	measure := func() {
		// The build goes on while the heap is measured. One that begins meanwhile may also
		// end, and then its size was stated at neither moment.
		builds := begun.Load()
		stated := granted.Load() + m.TableBytes()
		held := memorytest.Live() - m.before
		stated = max(stated, granted.Load()+m.TableBytes())
		if held > stated+solver.SearchBytes && begun.Load() == builds {
			t.Errorf("holds %d bytes, and states %d", held, stated)
		}
	}
	yields := 0
	return solver.WithYield(ctx, func() {
		yields++
		if yields%20 == 0 {
			measure()
		}
		// Searching on would only slow the build, so the search pauses with all that it holds.
		for granted.Load() > 0 {
			measure()
			time.Sleep(20 * time.Millisecond)
		}
	})
}

func TestSearchBytesBoundsWhatASearchHolds(t *testing.T) {
	skipIfShort(t)
	s := newSolver(t, solver.Options{SmallTables: true})
	solve(t, s, randomPuzzles(solver.Standard(size4x4), 1)[0])
	s.Close()
	runtime.GC() // It takes two collections to empty a sync.Pool.
	before := memorytest.Live()

	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var held int64
	yields := 0
	_, err := s.Solve(solver.WithYield(ctx, func() {
		yields++
		if yields%50 == 0 {
			held = max(held, memorytest.Live()-before)
		}
		if yields == 500 {
			stop()
		}
	}), toStandard(board(t, "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0")))
	if err == nil || held > solver.SearchBytes || held < solver.SearchBytes/3 {
		t.Errorf("the search holds %d bytes, and ends with %v", held, err)
	}
}

func TestTablesAreBuiltOnlyInsideTheBudget(t *testing.T) {
	s := newSolver(t, solver.Options{SmallTables: true})
	var counted atomic.Int64
	ctx := solver.WithBudget(t.Context(), func(_ context.Context, bytes int64, build func()) error {
		before := s.TableBytes()
		build()
		added := s.TableBytes() - before
		if added > bytes {
			t.Errorf("%d bytes were asked for, and %d kept", bytes, added)
		}
		counted.Add(added)
		return nil
	})
	_, err := s.Solve(ctx, randomPuzzles(solver.Standard(size4x4), 1)[0])
	s.Close()
	if err != nil || s.TableBytes() == 0 || s.TableBytes() != counted.Load() {
		t.Errorf("%d of the tables' %d bytes were built inside the budget: %v", counted.Load(), s.TableBytes(), err)
	}
}
