// Package grader runs somebody's solver on test cases, finds a small one that it
// fails, and names the cause.
package grader

import (
	"cmp"
	"context"
	"io"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/sync/errgroup"

	"puzzlebot/solver"
	"puzzlebot/solver/study"
)

const (
	// casesToDiagnose takes in every kind of case and every distance of a 3x3
	// board. A failing program gets these even if fewer were asked for.
	casesToDiagnose = 50
	// enoughTimeouts on easier boards make a case not worth waiting for.
	enoughTimeouts = 2
	// shrinkTime bounds the search for a smaller failure.
	shrinkTime = 10 * time.Second
)

// A Grader tests one program.
type Grader struct {
	Program
	Suite study.Suite
	// Progress gets a bar while the program is being run.
	Progress io.Writer

	mu      sync.Mutex
	results map[solver.Board]result
	// timeouts has the difficulty of each case that timed out.
	timeouts []int
}

// Grade runs the program on n cases, and looks into any failure.
func (g *Grader) Grade(ctx context.Context, n int) (Report, error) {
	g.results = map[solver.Board]result{}
	cases, err := g.Suite.Cases(ctx, max(n, casesToDiagnose))
	if err != nil {
		return Report{}, err
	}
	asked := cases[:min(n, len(cases))]
	if err := g.runAll(ctx, "testing", asked, nil); err != nil {
		return Report{}, err
	}
	report := g.tally(asked)
	if report.Passed == report.Cases {
		return report, nil
	}
	if err := g.runAll(ctx, "diagnosing", cases[len(asked):], nil); err != nil {
		return Report{}, err
	}
	return report, g.explain(ctx, &report, cases)
}

func (g *Grader) tally(cases []study.Case) Report {
	results := g.resultsOf(cases)
	report := Report{Cases: len(cases), Skipped: len(cases) - len(results), goal: g.Suite.Goal, format: g.Format}
	for _, r := range results {
		if r.Right() {
			report.Passed++
		}
		if r.leftChildren {
			report.LeftChildren++
		}
	}
	return report
}

// explain adds the smallest failure that can be found, and its cause.
func (g *Grader) explain(ctx context.Context, report *Report, cases []study.Case) error {
	bug, err := g.diagnose(ctx, cases)
	if err != nil {
		return err
	}
	// A wrong count that has a known cause is not upstaged by, say, a timeout.
	fails := result.failed
	if bug != nil && slices.ContainsFunc(g.resultsOf(cases), result.miscounted) {
		fails = result.miscounted
	}
	smallest, tried, err := g.shrink(ctx, cases, fails)
	if err != nil {
		return err
	}
	// The cause must account for the new runs too.
	if len(tried) > len(cases) {
		bug, err = g.diagnose(ctx, tried)
		if err != nil {
			return err
		}
	}
	solution, err := g.Suite.Solver.Solve(ctx, solver.Puzzle{Board: smallest.Board, Goal: g.Suite.Goal})
	report.setFailure(smallest, solution.Tiles, bug)
	return err
}

// diagnose returns nil unless exactly one bug fits.
func (g *Grader) diagnose(ctx context.Context, cases []study.Case) (*study.Bug, error) {
	var answers []study.Answer
	for _, r := range g.resultsOf(cases) {
		answers = append(answers, r.Answer)
	}
	bugs, err := g.Suite.Diagnose(ctx, answers)
	if len(bugs) != 1 {
		return nil, err
	}
	return &bugs[0], err
}

// shrink tries easier cases for as long as one fails. It returns the easiest
// failure, and the cases with those that it added.
func (g *Grader) shrink(
	ctx context.Context, cases []study.Case, fails func(result) bool,
) (smallest result, tried []study.Case, _ error) {
	limited, cancel := context.WithTimeout(ctx, shrinkTime)
	defer cancel()
	tried = slices.Clone(cases)
	for {
		failures := slices.DeleteFunc(g.resultsOf(tried), func(r result) bool { return !fails(r) })
		next := slices.MinFunc(failures, byDifficulty)
		// The first unsolvable case is the simplest: two tiles exchanged.
		simplest := next.Moves == 0 || next.Moves == solver.Unsolvable
		if next.Case == smallest.Case || simplest || limited.Err() != nil {
			return next, tried, ctx.Err()
		}
		smallest = next
		easier, err := g.Suite.Easier(limited, smallest.Case)
		alreadyRun := func(c study.Case) bool { return g.results[c.Board].Case == c }
		easier = slices.DeleteFunc(easier, alreadyRun)
		if err == nil {
			err = g.runAll(limited, "looking for a smaller failure", easier, fails)
		}
		if err != nil && limited.Err() == nil {
			return smallest, tried, err
		}
		tried = append(tried, easier...)
	}
}

// runAll begins the cases in order, on every core. If last is not nil, it begins
// no more after a result for which that is true.
func (g *Grader) runAll(ctx context.Context, task string, cases []study.Case, last func(result) bool) error {
	if len(cases) == 0 {
		return nil
	}
	bar := g.newBar(task, len(cases))
	defer bar.Finish() //nolint:errcheck // Progress is not worth failing for.
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	var enough atomic.Bool
	for _, c := range cases {
		group.Go(func() error {
			defer bar.Add(1) //nolint:errcheck // As above.
			if enough.Load() || g.hopeless(c) || ctx.Err() != nil {
				return ctx.Err()
			}
			r, err := g.run(ctx, c)
			if err != nil {
				return err
			}
			g.record(r)
			if last != nil && last(r) {
				enough.Store(true)
			}
			return nil
		})
	}
	return group.Wait()
}

func (g *Grader) newBar(task string, steps int) *progressbar.ProgressBar {
	return progressbar.NewOptions(steps,
		progressbar.OptionSetWriter(g.Progress),
		progressbar.OptionSetDescription(task),
		progressbar.OptionShowCount(),
		progressbar.OptionSetWidth(20),
		progressbar.OptionSetPredictTime(false),
		progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionClearOnFinish(),
		progressbar.OptionThrottle(100*time.Millisecond),
	)
}

func (g *Grader) record(r result) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.results[r.Board] = r
	if r.fault == timeout {
		g.timeouts = append(g.timeouts, difficulty(r.Case))
		slices.Sort(g.timeouts)
	}
}

// hopeless reports whether enough cases that are no harder have timed out.
func (g *Grader) hopeless(c study.Case) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return len(g.timeouts) >= enoughTimeouts && g.timeouts[enoughTimeouts-1] <= difficulty(c)
}

// resultsOf leaves out the cases that were not run.
func (g *Grader) resultsOf(cases []study.Case) (results []result) {
	for _, c := range cases {
		if r, ran := g.results[c.Board]; ran {
			results = append(results, r)
		}
	}
	return results
}

func byDifficulty(a, b result) int { return cmp.Compare(difficulty(a.Case), difficulty(b.Case)) }

// difficulty is greatest for an unsolvable board, which a search must exhaust.
func difficulty(c study.Case) int {
	if c.Moves == solver.Unsolvable {
		return math.MaxInt
	}
	return c.Moves
}
