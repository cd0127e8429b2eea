package boardverbs

import (
	"context"
	"errors"
	"math"
	"time"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/schedule"
	"puzzlebot/bot/internal/search"
	"puzzlebot/solver"
)

// A plan is how long a proof is tried before a short solution is shown, and the
// effort that then goes into that. Together they come under the time after
// which adapters must defer.
type plan struct {
	proofTime time.Duration
	effort    float64
	weight    int
	// widestGap is the most between solution and bound that a proof may yet close.
	widestGap int
}

func planFor(size solver.Size) plan {
	if !game.Oversized(size) {
		return plan{proofTime: time.Second, effort: 0.1, widestGap: math.MaxInt}
	}
	// Each two moves of the gap multiply the work by about seven. The weight
	// keeps such boards from crowding out the 4x4s, whose proofs will finish.
	return plan{proofTime: 250 * time.Millisecond, effort: 1, weight: 16, widestGap: 6}
}

// A fallback stands in for a proof that has not finished.
type fallback struct {
	solver.ShortSolution
	// pending says that the proof goes on, and a later reply will replace this one.
	pending bool
}

// errPartial is the error of a proof that was stopped after it had found the
// fewest moves, and so needs no fallback.
var errPartial = errors.New("the search was stopped before all was found")

// A proof is one question's search.
type proof struct {
	q      *question.Question
	puzzle solver.Puzzle
	prove  func(context.Context) error
	show   func(context.Context, *fallback) (chat.Reply, error)
	shown  *shownSolutions

	// These are the outcome of the last try.
	stopped, partial bool
	err              error
	best             solver.ShortSolution
}

func (p *proof) try(ctx context.Context) {
	p.err = p.prove(ctx)
	unfinished, stopped := errors.AsType[*solver.UnfinishedError](p.err)
	if stopped {
		p.best.AtLeast = max(p.best.AtLeast, unfinished.AtLeast)
	}
	p.partial = errors.Is(p.err, errPartial)
	p.stopped = stopped || p.partial
	if p.stopped {
		p.err = nil
	}
}

// reply shows what is known so far.
func (p *proof) reply(ctx context.Context, pending bool) (chat.Reply, error) {
	switch {
	case p.err != nil:
		return chat.Reply{}, p.err
	case !p.stopped || p.partial:
		return p.show(ctx, nil)
	default:
		p.best = p.shown.keepBest(p.q, p.puzzle, p.best)
		return p.show(ctx, &fallback{p.best, pending})
	}
}

// end gives the last reply, with the reason if the fewest moves are still unknown.
func (p *proof) end(ctx context.Context, why string) (chat.Reply, error) {
	reply, err := p.reply(ctx, false)
	if p.stopped && !p.partial && !p.best.Optimal() {
		reply = unproved(p.q, reply.Note(why), p.puzzle, p.best, firstEffort)
	}
	return reply, err
}

// search calls prove, which asks the solver about a solvable puzzle and may be
// called again, and replies with what show makes of it. If the proof is slow,
// show is given a fallback, and is called again in the reply's Later.
func (v *Verbs) search(ctx context.Context, q *question.Question, puzzle solver.Puzzle,
	prove func(context.Context) error, show func(context.Context, *fallback) (chat.Reply, error),
) (chat.Reply, error) {
	if !puzzle.Solvable() {
		return v.unsolvable(q, puzzle), nil
	}
	asked := time.Now()
	plan := planFor(puzzle.Board.Size())
	job := schedule.Job{User: q.Asker(), Estimate: search.Estimate(puzzle), Weight: plan.weight}
	p := &proof{q: q, puzzle: puzzle, prove: prove, show: show, shown: v.shown}
	if puzzle.Board.Size().Tabled() {
		p.try(ctx)
	} else {
		v.searches.RunWithTimeout(ctx, job, plan.proofTime, p.try)
	}
	if !p.stopped {
		return p.end(ctx, "")
	}
	if !p.partial {
		short, err := v.searches.Short(ctx, v.shortRequest(q, puzzle, plan.effort))
		if errors.Is(err, search.ErrBusy) {
			return q.TooBusy(), nil
		}
		if err != nil {
			return chat.Reply{}, err
		}
		p.best = solver.ShortSolution{Tiles: short.Tiles, AtLeast: max(p.best.AtLeast, short.AtLeast)}
		gap := len(short.Tiles) - p.best.AtLeast
		if gap == 0 || gap > plan.widestGap {
			return p.end(ctx, "")
		}
	}
	return v.goOn(ctx, q, asked, job, p)
}

// A resumable is a search that can be stopped, shown as far as it has got, and tried again.
type resumable interface {
	try(ctx context.Context)
	reply(ctx context.Context, pending bool) (chat.Reply, error)
	end(ctx context.Context, why string) (chat.Reply, error)
}

// goOn replies with what a stopped search knows, and finishes it in the reply's Later if it may.
func (v *Verbs) goOn(ctx context.Context, q *question.Question, asked time.Time, job schedule.Job, p resumable,
) (chat.Reply, error) {
	limit := v.searches.Limit
	if time.Since(asked) >= limit {
		return p.end(ctx, whyStopped(q, context.DeadlineExceeded, limit))
	}
	s, refusal := v.searches.Begin(q.Asker(), asked)
	if refusal != nil {
		return p.end(ctx, whyStopped(q, refusal, limit))
	}
	first, err := p.reply(ctx, true)
	first = first.Note(q.Say("I am still searching, for up to %s.", limit))
	first.Buttons = cancelButton(q, s)
	first.Later = func(ctx context.Context) (chat.Reply, error) {
		cause := s.Finish(ctx, job, p.try)
		// The search's end is not the drawing's.
		return p.end(context.WithoutCancel(ctx), whyStopped(q, cause, limit))
	}
	return first, err
}

func (v *Verbs) shortRequest(q *question.Question, puzzle solver.Puzzle, effort float64) search.Request {
	return search.Request{User: q.Asker(), Solver: v.solver, Puzzle: puzzle, Effort: effort}
}

func whyStopped(q *question.Question, cause error, limit time.Duration) string {
	switch {
	case errors.Is(cause, search.ErrUnderWay):
		return q.Say(`You already have a search under way. Wait for it or send "cancel", then ask again.`)
	case errors.Is(cause, search.ErrBusy):
		return q.Say("I'm too busy with other large boards to look further just now.")
	case errors.Is(cause, search.ErrCancelled):
		return q.Say("The search was cancelled before the fewest moves were found.")
	case errors.Is(cause, context.DeadlineExceeded):
		return q.Say("The search reached its limit of %s before the fewest moves were found.", limit)
	default:
		return q.Say("I had to stop before the fewest moves were found.")
	}
}
