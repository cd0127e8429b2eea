package daily

import (
	"context"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"puzzlebot/bot/internal/schedule"
	"puzzlebot/bot/internal/search"
	"puzzlebot/bot/store"
	"puzzlebot/solver"
)

// daysProvedLate is for how many closed days a par that a stopped bot left unproved is made up.
const daysProvedLate = 2

// A proof finds the par of a fewest-moves round, and the positions on its shortest
// solutions. It runs in the background, once in each process, and stores only the par.
type proof struct {
	// first is closed when one solution is known and its length stored, or when that has failed.
	first chan struct{}
	found atomic.Pointer[[]solver.Board]
}

// positions returns those found so far that are far enough from the goal to be this board's own.
func (p *proof) positions() []solver.Board {
	if found := p.found.Load(); found != nil {
		return *found
	}
	return nil
}

// await reports whether a shortest solution is known within a time.
func (p *proof) await(ctx context.Context, limit time.Duration) bool {
	select {
	case <-p.first:
	case <-ctx.Done():
	case <-time.After(limit):
	}
	return p.found.Load() != nil
}

// proofOf begins the proof of a round's board, unless this process has.
func (g *Games) proofOf(round store.Round, board store.DailyBoard) *proof {
	stored, begun := g.proofs.LoadOrStore(round, &proof{first: make(chan struct{})})
	p, _ := stored.(*proof)
	if !begun {
		go g.prove(g.running, round, board, p)
	}
	return p
}

func (g *Games) prove(ctx context.Context, round store.Round, board store.DailyBoard, p *proof) {
	positions := map[solver.Board]bool{}
	add := func(solution []solver.Tile) {
		for _, position := range boardsOn(board.Board, solution[:max(0, len(solution)-nearestToGoal4x4)]) {
			positions[position] = true
		}
	}
	publish := func() { p.found.Store(new(slices.Collect(maps.Keys(positions)))) }

	puzzle := Puzzle(board)
	shortest, err := searchFor(ctx, g.Scheduler, puzzle, search.Estimate(puzzle), g.Solver.Solve)
	if err == nil {
		add(shortest.Tiles)
		publish()
	}
	if err == nil && board.Par == 0 {
		_, err = g.Store.AddBoard(ctx, round, store.DailyBoard{Board: board.Board, Par: shortest.Moves})
	}
	close(p.first)
	if err != nil {
		g.proofs.Delete(round) // the next call begins again
		return
	}
	if all, err := searchFor(ctx, g.Scheduler, puzzle, schedule.Background, g.Solver.Solutions); err == nil {
		for solution := range all.All() {
			add(solution)
		}
		publish()
	}
}

// searchFor runs a search that nobody asked for, however long it has to wait for a turn.
func searchFor[T any](ctx context.Context, scheduler *schedule.Scheduler, puzzle solver.Puzzle,
	estimate time.Duration, find func(context.Context, solver.Puzzle) (T, error),
) (found T, err error) {
	job := schedule.Job{User: "the fewest-moves round", Estimate: estimate, Slow: true}
	for ctx.Err() == nil {
		if scheduler.Run(ctx, job, func(ctx context.Context) { found, err = find(ctx, puzzle) }) == nil {
			return found, err
		}
	}
	return found, ctx.Err()
}

// AwaitBoard is Board, but gives a par that is not proved yet some time to arrive.
func (g *Games) AwaitBoard(ctx context.Context, round store.Round, limit time.Duration) (store.DailyBoard, error) {
	board, err := g.Board(ctx, round)
	if err != nil || board.Par > 0 {
		return board, err
	}
	g.proofOf(round, board).await(ctx, limit)
	return g.storedBoard(ctx, round)
}

// resumeProofs begins those that a restart has lost, and forgets those of closed rounds.
func (g *Games) resumeProofs(ctx context.Context) {
	open := g.openDays()
	g.proofs.Range(func(key, _ any) bool {
		if round, _ := key.(store.Round); round.Day < open[0]-daysProvedLate {
			g.proofs.Delete(key)
		}
		return true
	})
	for day := open[0] - daysProvedLate; day <= open[len(open)-1]; day++ {
		round := store.FewestMoves.On(day)
		board, err := g.storedBoard(ctx, round)
		if err != nil {
			return // the store has logged it
		}
		if board != (store.DailyBoard{}) && (board.Par == 0 || day >= open[0]) {
			g.proofOf(round, board)
		}
	}
}
