package ladder

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/ida"
)

const (
	testPrice = 10
	buildTime = time.Minute
)

// A fixture is a ladder with two rungs. The lower proves one more round with
// each poll but never finishes, and the upper takes buildTime to build.
type fixture struct {
	*Ladder
	position grid.Position // one move from home
	polls    int
	builds   int
	resumed  int // the bound with which the upper rung was last called
	reports  []int
}

func newFixture(t *testing.T) *fixture {
	f := &fixture{position: grid.Solved(grid.Shape{Rows: 4, Cols: 4}, 0)}
	f.position.Slide(1)
	f.Ladder = New(false, func(_ bool, atLeast int) { f.reports = append(f.reports, atLeast) })
	t.Cleanup(f.Close)

	lower := func(task *ida.Task) (grid.Path, bool) {
		return nil, task.Deepen(1, func(int) bool {
			f.polls++
			task.Spend(ida.PollEvery)
			return false
		})
	}
	upper := func(task *ida.Task) (grid.Path, bool) {
		f.resumed = task.AtLeast
		return grid.Path{1}, true
	}
	f.bottoms[goal{f.position.Shape, 0}] = &rung{solve: lower, next: newRung(testPrice, func() solver {
		f.builds++
		select {
		case <-time.After(buildTime):
			return upper
		case <-f.lifetime.Done():
			return nil
		}
	})}
	return f
}

// searchFor searches until the lower rung would have made so many polls.
func (f *fixture) searchFor(ctx context.Context, polls int) (Result, error) {
	return f.Search(ctx, &f.position, 0, 2*polls-1)
}

func TestHardSearchClimbsAndKeepsItsBound(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t)
		result, err := f.Search(t.Context(), &f.position, 0, math.MaxInt)
		if !result.Found || err != nil || f.polls != testPrice+patience || f.resumed != 2*f.polls-1 {
			t.Errorf("got %v, %v after %d polls, resumed at %d", result, err, f.polls, f.resumed)
		}
	})
}

func TestEasySearchesPayTogetherAndDoNotWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, start := newFixture(t), time.Now()
		for paid := 1; paid <= 2*testPrice; paid++ {
			if _, err := f.searchFor(t.Context(), 1); err != nil {
				t.Fatal(err)
			}
			synctest.Wait()
			if want := min(paid/testPrice, 1); f.builds != want {
				t.Fatalf("%d builds after %d polls, want %d", f.builds, paid, want)
			}
		}
		if waited := time.Since(start); waited > 0 {
			t.Errorf("waited %v", waited)
		}
	})
}

func TestDeadlineEndsTheWaitButNotTheBuild(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, start := newFixture(t), time.Now()
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		result, err := f.searchFor(ctx, 100)
		if !errors.Is(err, context.DeadlineExceeded) || result.AtLeast != 2*f.polls-1 || time.Since(start) != time.Second {
			t.Errorf("got %v, %v after %v", result, err, time.Since(start))
		}
		result, err = f.searchFor(t.Context(), 100)
		if !result.Found || err != nil || f.builds != 1 || time.Since(start) != buildTime {
			t.Errorf("got %v, %v after %v and %d builds", result, err, time.Since(start), f.builds)
		}
	})
}

func TestSearchesOutliveClose(t *testing.T) {
	for name, closeAfter := range map[string]time.Duration{"before the build": 0, "during the build": time.Second} {
		synctest.Test(t, func(t *testing.T) {
			f, start := newFixture(t), time.Now()
			time.AfterFunc(closeAfter, f.Close)
			synctest.Wait()
			if _, err := f.searchFor(t.Context(), 100); err != nil || f.polls != 100 || time.Since(start) != closeAfter {
				t.Errorf("closed %s: got %v after %d polls and %v", name, err, f.polls, time.Since(start))
			}
		})
	}
}

func TestOnlyLongSearchesReport(t *testing.T) {
	f := newFixture(t)
	f.Close()
	if _, err := f.searchFor(t.Context(), longSearch+1); err != nil {
		t.Fatal(err)
	}
	if want := []int{2*longSearch - 1, 2*longSearch + 1}; !slices.Equal(f.reports, want) {
		t.Errorf("reported %v, want %v", f.reports, want)
	}
}

func TestRungsOfEachSize(t *testing.T) {
	for _, c := range []struct {
		rows, cols int
		smallOnly  bool
		want       int
	}{{4, 4, false, 3}, {4, 4, true, 2}, {3, 4, false, 2}, {2, 6, false, 2}, {5, 5, false, 1}} {
		rungs := 0
		for r := New(c.smallOnly, nil).bottom(goal{shape: grid.Shape{Rows: c.rows, Cols: c.cols}}); r != nil; r = r.next {
			rungs++
		}
		if rungs != c.want {
			t.Errorf("%+v has %d rungs", c, rungs)
		}
	}
}
