// Package grader runs somebody's solver on test cases, finds a small one that it
// fails, and names the cause.
package grader

import (
	"context"
	"io"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/sync/errgroup"

	"puzzlebot/solver"
	"puzzlebot/solver/study"
)

const (
	// casesToDiagnose takes in every kind of case and nearly every distance of a 3x3
	// board. A failing program gets these even if fewer were asked for.
	casesToDiagnose = 50
	// casesOfEachKind come first. No cause is named on fewer, however slow the program.
	casesOfEachKind = 20
	// enoughTimeouts on easier boards make a case not worth waiting for.
	enoughTimeouts = 2
	// evidenceTime is how long more cases are begun after a failure has settled the verdict.
	evidenceTime = 10 * time.Second
)

// A Grader tests one program.
type Grader struct {
	Program Program
	Problem Problem
	Suite   study.Suite
	// Progress gets a bar while the program is being run.
	Progress io.Writer

	// probed says that no format was given, so that all were tried.
	probed bool
	// chosen is the best of the trials. A problem that wants a bare answer has none.
	chosen trial
	trials []trial

	mu      sync.Mutex
	results map[solver.Board]result
	// failures are the results that failed, in the order that they came.
	failures []result
	// jointFailures are the runs that failed although each of their boards passes alone.
	jointFailures []run
	// timeouts has the difficulty of each case that timed out.
	timeouts []int
	failedAt time.Time
	peak     usage
	// unspaced says that blank lines were missing between answers.
	unspaced bool
}

// A result is how one case went.
type result struct {
	answer
	usage
	output, stderr string // the former's beginning
	leftChildren   bool
	// unjudged says that the program was stopped on a board that may fairly take it so long.
	unjudged bool
}

func (r result) failed() bool     { return !r.unjudged && (!r.Right() || r.code != "") }
func (r result) miscounted() bool { return !r.Right() && !r.Missing }

// A run is the results of the cases in one input.
type run []result

func (r run) failed() bool { return slices.ContainsFunc(r, result.failed) }

func (r run) cases() (cases []study.Case) {
	for _, one := range r {
		cases = append(cases, one.Case)
	}
	return cases
}

// Grade runs the program on n cases, and looks into any failure.
func (g *Grader) Grade(ctx context.Context, n int) (Report, error) {
	g.results = map[solver.Board]result{}
	cases, err := g.Suite.Cases(ctx, max(n, casesToDiagnose))
	if err != nil {
		return Report{}, err
	}
	if err := g.chooseForm(ctx); err != nil {
		return Report{}, err
	}
	asked := cases[:min(n, len(cases))]
	if err := g.runAll(ctx, "testing", g.Problem.Runs(asked), g.enoughEvidence); err != nil {
		return Report{}, err
	}
	report := g.tally(asked)
	if !g.failedAt.IsZero() {
		if err := g.runAll(ctx, "diagnosing", singly(cases[len(asked):]), g.enoughEvidence); err != nil {
			return Report{}, err
		}
		err = g.explain(ctx, &report, cases)
	}
	report.setCost(g.peak, g.Program)
	return report, err
}

// chooseForm learns what the problem leaves open: the form of input, and the wording of the answer.
func (g *Grader) chooseForm(ctx context.Context) (err error) {
	if !g.Problem.anyWording {
		return nil
	}
	forms := usualForms(g.Suite.Goal.Size())
	g.probed = g.Problem.Format == (Format{})
	if g.Problem.Name != "" {
		forms = []Form{g.Problem.Form}
	} else if !g.probed {
		forms = slices.DeleteFunc(forms, func(f Form) bool { return f.Format != g.Problem.Format })
	}
	g.chosen, g.trials, err = g.probe(ctx, forms)
	g.Problem.Form = g.chosen.Form
	return err
}

func (g *Grader) enoughEvidence() bool {
	return !g.failedAt.IsZero() && time.Since(g.failedAt) > evidenceTime && len(g.results) >= casesOfEachKind
}

// runAll begins the runs in order, on every core, until there are enough. That
// function is called with the lock held.
func (g *Grader) runAll(ctx context.Context, task string, inputs [][]study.Case, enough func() bool) error {
	if len(inputs) == 0 {
		return nil
	}
	bar := g.newBar(task, len(slices.Concat(inputs...)))
	defer bar.Finish() //nolint:errcheck // Progress is not worth failing for.
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, cases := range inputs {
		group.Go(func() error {
			defer bar.Add(len(cases)) //nolint:errcheck // As above.
			return g.test(ctx, cases, enough)
		})
	}
	return group.Wait()
}

// test runs one input and records its results. If several boards fail together, each is run alone.
func (g *Grader) test(ctx context.Context, cases []study.Case, enough func() bool) error {
	g.mu.Lock()
	cases = slices.DeleteFunc(slices.Clone(cases), func(c study.Case) bool { return enough() || g.hopeless(c) })
	g.mu.Unlock()
	if len(cases) == 0 || ctx.Err() != nil {
		return ctx.Err()
	}
	together, err := g.run(ctx, cases)
	if err != nil {
		return err
	}
	if len(cases) == 1 || !together.failed() {
		g.record(together...)
		return nil
	}
	for _, one := range singly(cases) {
		if err := g.test(ctx, one, func() bool { return false }); err != nil {
			return err
		}
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.failsOnlyTogether(together) {
		g.jointFailures = append(g.jointFailures, together)
		g.noteFailure()
	}
	return nil
}

// failsOnlyTogether reports whether each board of a failed run has passed alone.
// Without a verified limit, it is no failure that their times add up.
func (g *Grader) failsOnlyTogether(together run) bool {
	alone := run(g.resultsOf(together.cases()))
	unjudged := len(alone) < len(together) || slices.ContainsFunc(alone, func(r result) bool { return r.unjudged })
	if unjudged || alone.failed() {
		return false
	}
	return !g.Program.Limits.timeUnverified || !g.timesAddUp(together)
}

// timesAddUp reports whether a run timed out because its boards are slow, even alone.
func (g *Grader) timesAddUp(together run) bool {
	var sum time.Duration
	for _, r := range g.resultsOf(together.cases()) {
		sum += r.cpu
	}
	return together[0].code == timeout && sum > together[0].cpu/2
}

// run gives the program one input.
func (g *Grader) run(ctx context.Context, cases []study.Case) (results run, _ error) {
	const outputKept = 1 << 10
	p, goal := g.Problem, g.Suite.Goal
	e, err := g.Program.execute(ctx, p.Form, p.Input(goal, cases...))
	if err != nil {
		return nil, err
	}
	var answers []answer
	switch {
	case e.broken.code != "":
		for _, c := range cases {
			answers = append(answers, missing(c, e.broken))
		}
	case p.anyWording:
		answers = []answer{g.chosen.read(p, e.stdout, goal, cases[0])}
	default:
		answers = p.read(e.stdout, goal, cases)
	}
	output := strings.Clone(e.stdout[:min(len(e.stdout), outputKept)])
	for _, a := range answers {
		if a.Right() {
			a.fault = e.excess
		}
		unjudged := e.outlasted && len(cases) == 1 && !isEasy(a.Case, goal)
		results = append(results, result{a, e.usage, output, e.stderr, e.leftChildren, unjudged})
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.peak = usage{max(g.peak.cpu, e.cpu), max(g.peak.memory, e.memory)}
	if p.spaced && !results.failed() && strings.Count(e.stdout, "\n") < 2*(len(cases)-1) {
		g.unspaced = true
	}
	return results, nil
}

// isEasy reports whether any search that ends at all would end within seconds on a
// case. An unsolvable board is easy if it is nearly the goal.
func isEasy(c study.Case, goal solver.Board) bool {
	const fewMoves, nearlyHome = 12, 4
	if c.Moves == solver.Unsolvable {
		return solver.Puzzle{Board: c.Board, Goal: goal}.Manhattan() <= nearlyHome
	}
	return c.Moves <= fewMoves
}

func (g *Grader) record(results ...result) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, r := range results {
		g.results[r.Board] = r
		if r.code == timeout {
			g.timeouts = append(g.timeouts, difficulty(r.Case))
			slices.Sort(g.timeouts)
		}
		if r.failed() {
			g.failures = append(g.failures, r)
			g.noteFailure()
		}
	}
}

func (g *Grader) noteFailure() {
	if g.failedAt.IsZero() {
		g.failedAt = time.Now()
	}
}

// hopeless reports whether enough cases that are no harder have timed out.
func (g *Grader) hopeless(c study.Case) bool {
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

// difficulty is greatest for an unsolvable board, which a search must exhaust.
func difficulty(c study.Case) int {
	if c.Moves == solver.Unsolvable {
		return math.MaxInt
	}
	return c.Moves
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
