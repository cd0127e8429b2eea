package grader

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"puzzlebot/solver"
	"puzzlebot/solver/study"
)

// formsAtOnce is not the number of cores, since a wrong form often leaves a program waiting.
const formsAtOnce = 5

// A trial is how a program took one form of input.
type trial struct {
	Form
	wording
	// sent is the first input, and reply what came of it.
	sent  string
	reply execution
	// answered says that the reply was an answer, right or wrong.
	answered bool
}

// fits reports whether the answers had to do with the boards.
func (t trial) fits() bool { return t.tracks || t.score > exactly }

// probe tries forms until one gets answers that follow the boards, and returns the
// best trial and all of them. A program that aims at another goal may have nothing
// to say of this one's boards, so if no form fits, that one's are tried.
func (g *Grader) probe(ctx context.Context, forms []Form) (best trial, trials []trial, err error) {
	size := g.Suite.Goal.Size()
	other := solver.Snail(size)
	if g.Suite.Goal != solver.Standard(size) {
		other = solver.Standard(size)
	}
	trials, err = g.tryForms(ctx, forms, g.Suite.Goal)
	if err != nil {
		return trial{}, nil, err
	}
	best = bestOf(trials)
	if best.fits() || !slices.ContainsFunc(trials, func(t trial) bool { return t.reply.broken.code != timeout }) {
		return best, trials, nil
	}
	again, err := g.tryForms(ctx, forms, other)
	if err == nil && bestOf(again).tracks {
		best = bestOf(again)
	}
	return best, trials, err
}

// bestOf returns the first of equals.
func bestOf(trials []trial) trial {
	merit := func(t trial) int {
		switch {
		case t.fits():
			return 1 + t.score
		case t.answered:
			return 1
		default:
			return 0
		}
	}
	return slices.MaxFunc(trials, func(a, b trial) int { return merit(a) - merit(b) })
}

// tryForms tries the first form alone, since it is usually the one, and then several at a time.
func (g *Grader) tryForms(ctx context.Context, forms []Form, goal solver.Board) (trials []trial, _ error) {
	cases := study.Suite{Goal: goal}.Telling()
	bar := g.newBar("trying forms of input", len(forms))
	defer bar.Finish() //nolint:errcheck // Progress is not worth failing for.
	for _, round := range slices.Insert(slices.Collect(slices.Chunk(forms[1:], formsAtOnce)), 0, forms[:1]) {
		tried := make([]trial, len(round))
		group, ctx := errgroup.WithContext(ctx)
		for i, form := range round {
			group.Go(func() (err error) {
				defer bar.Add(1) //nolint:errcheck // As above.
				tried[i], err = g.try(ctx, form, goal, cases)
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
		trials = append(trials, tried...)
		ends := slices.ContainsFunc(trials, func(t trial) bool { return t.reply.broken.code != timeout })
		if bestOf(trials).mostlyRight() || !ends && len(trials) > 1 {
			break
		}
	}
	return trials, nil
}

// try gives up on a form that breaks the program at once, or gets nowhere with two boards.
func (g *Grader) try(ctx context.Context, form Form, goal solver.Board, cases []study.Case) (trial, error) {
	t := trial{Form: form, sent: form.Input(goal, cases[0])}
	var outputs []string
	for i, c := range cases {
		e, err := g.Program.execute(ctx, form, form.Input(goal, c))
		if err != nil {
			return t, err
		}
		if len(e.stdout) > maxOutput {
			e.stdout = ""
		}
		outputs = append(outputs, e.stdout)
		t.wording = learnWording(outputs, goal, cases)
		if i == 0 {
			t.reply = e
			t.answered = e.broken.code == "" && !t.read(g.Problem, e.stdout, goal, c).Missing
		}
		if e.broken.code != "" && (t.score == 0 || e.broken.code != crash) || i > 0 && t.score == 0 {
			t.tracks = false
			break
		}
	}
	return t, nil
}
