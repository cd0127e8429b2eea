package grader

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"puzzlebot/solver"
	"puzzlebot/solver/study"
)

const (
	unknown       = "unknown"
	notShortest   = "not-shortest"
	leftoverState = "leftover-state"
)

// A cause is a diagnosis and its advice.
type cause struct{ code, advice string }

// explain adds the smallest failure that can be found, and its cause.
func (g *Grader) explain(ctx context.Context, report *Report, cases []study.Case) (err error) {
	// These take the place of harder boards in a failing input, so they too must pass alone.
	spares := cases[:min(3, len(cases))]
	if len(g.jointFailures) > 0 {
		if err := g.runAll(ctx, "diagnosing", singly(spares), func() bool { return false }); err != nil {
			return err
		}
	}
	var failure run
	var why cause
	if len(g.failures) > 0 {
		failure, why, err = g.explainAlone(ctx, cases)
	} else {
		failure, why, err = g.explainTogether(ctx, spares)
	}
	if err != nil {
		return err
	}
	report.Diagnosis, report.Advice = &why.code, &why.advice
	report.Counterexample, err = g.counterexample(ctx, failure)
	return err
}

func (g *Grader) explainAlone(ctx context.Context, cases []study.Case) (run, cause, error) {
	bug, err := g.diagnose(ctx, cases)
	if err != nil {
		return nil, cause{}, err
	}
	// A wrong count that has a known cause is not upstaged by, say, a timeout.
	fails := result.failed
	if bug != nil && slices.ContainsFunc(g.resultsOf(cases), result.miscounted) {
		fails = result.miscounted
	} else if bug != nil {
		fails = func(r result) bool { return r.failed() && r.Missing && r.code != memory }
	}
	smallest, tried, err := g.shrink(ctx, cases, fails)
	// The cause must account for the new runs too.
	if err == nil && len(tried) > len(cases) {
		bug, err = g.diagnose(ctx, tried)
	}
	if err != nil {
		return nil, cause{}, err
	}
	results := g.resultsOf(tried)
	why := g.causeOf(smallest, results)
	if bug != nil {
		why = g.adviseOn(*bug)
	}
	if !slices.ContainsFunc(results, func(r result) bool { return r.Moves > 0 && r.Right() || r.code == timeout }) {
		why, err = g.doubtInput(ctx, why, results)
	}
	return run{smallest}, why, err
}

// diagnose returns nil unless exactly one bug fits.
func (g *Grader) diagnose(ctx context.Context, cases []study.Case) (*study.Bug, error) {
	var answers []study.Answer
	for _, r := range g.resultsOf(cases) {
		if !r.unjudged && (r.code != memory || !r.Missing) {
			answers = append(answers, r.Answer)
		}
	}
	bugs, err := g.Suite.Diagnose(ctx, answers)
	if len(bugs) > 1 && g.Suite.Solvable && err == nil {
		// With only solvable boards, a program that aims elsewhere looks like one that never arrives.
		var more []study.Answer
		if more, err = g.answersAtOtherGoals(ctx); err == nil {
			bugs, err = g.Suite.Diagnose(ctx, append(answers, more...))
		}
	}
	if len(bugs) != 1 {
		return nil, err
	}
	return &bugs[0], err
}

// answersAtOtherGoals runs the named goals that cannot reach this one.
func (g *Grader) answersAtOtherGoals(ctx context.Context) (answers []study.Answer, _ error) {
	size := g.Suite.Goal.Size()
	for _, board := range []solver.Board{solver.Standard(size), solver.BlankFirst(size), solver.Snail(size)} {
		if (solver.Puzzle{Board: board, Goal: g.Suite.Goal}).Solvable() {
			continue
		}
		results, err := g.run(ctx, []study.Case{{Board: board, Moves: solver.Unsolvable}})
		if err != nil {
			return nil, err
		}
		answers = append(answers, results[0].Answer)
	}
	return answers, nil
}

// adviseOn fits a model's advice to the problem and the flags.
func (g *Grader) adviseOn(bug study.Bug) cause {
	p := g.Problem
	advice := bug.Advice.String()
	if p.unsolvable != "-1" {
		advice = strings.ReplaceAll(advice, "-1", fmt.Sprintf("%q", p.unsolvable))
	}
	if p.longest > 0 && bug.Code == notShortest {
		advice = fmt.Sprintf("A path may have at most %d moves. %s", p.longest, advice)
	}
	if goal, found := strings.CutSuffix(bug.Code, "-goal"); found && p.Name == "" {
		advice += fmt.Sprintf(" If that goal is your problem's, add --goal %s.", goal)
	}
	failsSolvable := slices.ContainsFunc(g.failures, func(r result) bool { return r.Moves != solver.Unsolvable })
	if p.Name == "" && !failsSolvable {
		advice += " If your problem has no unsolvable boards, add --solvable."
	}
	return cause{bug.Code, advice}
}

// causeOf is for a failure that no model accounts for.
func (g *Grader) causeOf(failure result, results []result) cause {
	advice := "No one known bug accounts for all of the answers, and there may be several. Step through the program on this board."
	switch failure.code {
	case "":
		if failure.path != "" {
			return cause{notShortest, "The path solves the board, but has more moves than the problem allows."}
		}
	case timeout:
		advice = "The program is too slow, or never ends. Keep the boards that it has seen in a hash set, mark them when they are queued, and check that it does not wait for more input."
		if g.Program.Limits.language == compiled && !isEasy(failure.Case, g.Suite.Goal) {
			advice += " Compile it as the judge does, with -O2."
		}
	case memory:
		advice = "The program holds more memory than the limit. Keep each board as one integer, store a parent or a move rather than a whole path, and mark boards when they are queued."
	case crash:
		advice = "The program ended with an error. Look for an index outside the board, recursion that is too deep, or input that is not read as it is shown above."
	case badOutput:
		advice = g.Problem.outputRule()
	case illegalPath:
		advice = g.adviseOnPaths(results)
	}
	return cause{cmp.Or(failure.code, unknown), advice}
}

func (p Problem) outputRule() string {
	const rest = "Send prompts and debugging to standard error."
	switch {
	case p.anyWording:
		return `Standard output must hold the count, alone or in a sentence such as "14 moves", or a path. ` + rest
	case p.wantsPath():
		return fmt.Sprintf("Standard output must hold a line for each board and nothing else: a path in the letters %s with no spaces, or %q. %s",
			p.spell(pathLetters), p.unsolvable, rest)
	default:
		return "Standard output must hold one whole number and nothing else. " + rest
	}
}

// adviseOnPaths names a slip only if it is the one that accounts for every path.
func (g *Grader) adviseOnPaths(results []result) string {
	fitting := slices.DeleteFunc(slips(), func(s slip) bool {
		return slices.ContainsFunc(results, func(r result) bool {
			return r.path != "" && !s.explains(r.path, r.Board, g.Suite.Goal)
		})
	})
	if len(fitting) == 1 {
		return fitting[0].advice
	}
	return "The moves that are printed do not lead from the board to the goal. Check their order, that none is left out, that each letter is the way that the blank goes, and that the blank cannot step from one row's end to the next row."
}

// doubtInput is for a program that solved nothing, and so may not have read its input.
func (g *Grader) doubtInput(ctx context.Context, why cause, results []result) (cause, error) {
	if !slices.Contains([]string{unknown, crash, badOutput, "goal-never-matched"}, why.code) {
		return why, nil
	}
	if !g.probed && !g.chosen.fits() {
		trials, err := g.tryForms(ctx, usualForms(g.Suite.Goal.Size()), g.Suite.Goal)
		if err != nil {
			return why, err
		}
		best := bestOf(trials)
		own, err := g.tryForms(ctx, []Form{g.Problem.Form}, g.Suite.Goal)
		if err != nil {
			return why, err
		}
		if best.tracks && !own[0].fits() {
			if why.code != crash && why.code != badOutput {
				why.code = unknown
			}
			why.advice = fmt.Sprintf("The program expects another form of input. It answers when a board is given as %q (%s). Change how it reads, or choose another --problem or --format.", best.sent, best.Form)
			return why, nil
		}
	}
	varies := slices.ContainsFunc(results, func(r result) bool { return r.output != results[0].output })
	if !varies {
		why.advice += " Its output is the same for every board, so it may not be reading them. Look for a leftover freopen (one under #ifndef ONLINE_JUDGE needs -DONLINE_JUDGE) or open of a file, or a board that is written into the code. If it takes a file's name, put {input} in the command. It cannot be given a choice from a menu."
	}
	return why, nil
}

// explainTogether is for boards that pass alone and fail in one input.
func (g *Grader) explainTogether(ctx context.Context, spares []study.Case) (run, cause, error) {
	first := slices.MinFunc(g.jointFailures, func(a, b run) int {
		return byDifficulty(slices.MaxFunc(a, byDifficulty), slices.MaxFunc(b, byDifficulty))
	})
	failure, err := g.shrinkRun(ctx, first, spares)
	if err != nil {
		return nil, cause{}, err
	}
	const alone = "Each of these boards passes alone. "
	at := slices.IndexFunc(failure, result.failed)
	code := failure[at].code
	switch {
	case code == memory || g.timesAddUp(failure):
		return failure, cause{code, alone + "The limit is for the whole input: search once from the goal and look each board up, or free what the last search took."}, nil
	case code == badOutput && at == 0:
		return failure, cause{code, alone + "Read boards until there are no more, and end each answer with a newline. " + g.Problem.outputRule()}, nil
	}
	// A program that fails by chance passes alone too.
	again, err := g.run(ctx, failure.cases())
	if err != nil || !again.failed() {
		return failure, cause{unknown, "This input fails only sometimes. Look for a variable that is never set, or a random choice."}, err
	}
	return failure, cause{leftoverState, alone + "Something is left over from the board before, such as the visited set, the queue, the path, a bound, or the end of a line that was not read. Reset it for each board."}, nil
}
