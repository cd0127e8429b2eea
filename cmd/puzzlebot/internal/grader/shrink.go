package grader

import (
	"cmp"
	"context"
	"slices"
	"time"

	"puzzlebot/solver"
	"puzzlebot/solver/study"
)

// shrinkTime bounds the search for a smaller failure.
const shrinkTime = 10 * time.Second

func byDifficulty(a, b result) int { return cmp.Compare(difficulty(a.Case), difficulty(b.Case)) }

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
		known := len(g.failures)
		found := func() bool { return slices.ContainsFunc(g.failures[known:], fails) }
		if err == nil {
			err = g.runAll(limited, "looking for a smaller failure", singly(easier), found)
		}
		if err != nil && limited.Err() == nil {
			return smallest, tried, err
		}
		tried = append(tried, easier...)
	}
}

// shrinkRun leaves boards out of a failing input, and puts the spare ones in place of
// harder ones, for as long as it fails.
func (g *Grader) shrinkRun(ctx context.Context, failure run, spares []study.Case) (run, error) {
	limited, cancel := context.WithTimeout(ctx, shrinkTime)
	defer cancel()
	bar := g.newBar("looking for a smaller failure", -1)
	defer bar.Finish() //nolint:errcheck // Progress is not worth failing for.
	for inputs := smallerInputs(failure.cases(), spares); len(inputs) > 0; {
		next, err := g.run(limited, inputs[0])
		_ = bar.Add(1)
		switch {
		case limited.Err() != nil:
			return failure, ctx.Err()
		case err != nil:
			return nil, err
		case next.failed():
			failure = next
			inputs = smallerInputs(failure.cases(), spares)
		default:
			inputs = inputs[1:]
		}
	}
	return failure, nil
}

// smallerInputs keeps two boards at least, since each is known to pass alone.
func smallerInputs(cases, spares []study.Case) (inputs [][]study.Case) {
	for i := len(cases) - 1; i >= 0 && len(cases) > 2; i-- {
		inputs = append(inputs, slices.Delete(slices.Clone(cases), i, i+1))
	}
	for i, c := range cases {
		for _, spare := range spares {
			if difficulty(spare) < difficulty(c) && !slices.Contains(cases, spare) {
				inputs = append(inputs, slices.Replace(slices.Clone(cases), i, i+1, spare))
			}
		}
	}
	return inputs
}
