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

// A proof runs in the background, once in each process. It stores a shortest solution
// of a fewest-moves round if there is none, and then finds all the others.
type proof struct {
	// stored is closed when the store has that solution, or when that has failed.
	stored chan struct{}
	// all has the positions on every shortest solution, once they are found.
	all atomic.Pointer[[]solver.Board]
}

// onTheWay returns the positions that are known to be on a shortest solution of a round. It waits for nothing.
func (g *Games) onTheWay(round store.Round, board store.DailyBoard) []solver.Board {
	if all := g.proofOf(round, board).all.Load(); all != nil {
		return *all
	}
	return farFromGoal(board.Board, []solver.Tile(board.Solution))
}

// farFromGoal returns the positions of a shortest solution that other boards' seldom pass through.
func farFromGoal(board solver.Board, solution []solver.Tile) []solver.Board {
	return boardsOn(board, solution[:max(0, len(solution)-nearestToGoal4x4)])
}

// proofOf begins the proof of a round's board, unless this process has.
func (g *Games) proofOf(round store.Round, board store.DailyBoard) *proof {
	stored, begun := g.proofs.LoadOrStore(round, &proof{stored: make(chan struct{})})
	p, _ := stored.(*proof)
	if !begun {
		go g.prove(g.running, round, board, p)
	}
	return p
}

func (g *Games) prove(ctx context.Context, round store.Round, board store.DailyBoard, p *proof) {
	err := g.storeSolution(ctx, round, board)
	close(p.stored)
	if err != nil {
		g.proofs.Delete(round) // the next call begins again
		return
	}
	solutions, err := searchFor(ctx, g.Scheduler, Puzzle(board), schedule.Background, g.Solver.Solutions)
	if err != nil {
		return // the bot is stopping
	}
	positions := map[solver.Board]bool{}
	for solution := range solutions.All() {
		for _, position := range farFromGoal(board.Board, solution) {
			positions[position] = true
		}
	}
	p.all.Store(new(slices.Collect(maps.Keys(positions))))
}

func (g *Games) storeSolution(ctx context.Context, round store.Round, board store.DailyBoard) error {
	if board.Solution != "" {
		return nil
	}
	puzzle := Puzzle(board)
	shortest, err := searchFor(ctx, g.Scheduler, puzzle, search.Estimate(puzzle), g.Solver.Solve)
	if err != nil {
		return err
	}
	board.Par, board.Solution = shortest.Moves, store.Moves(shortest.Tiles)
	_, err = g.Store.AddBoard(ctx, round, board)
	return err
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
	select {
	case <-g.proofOf(round, board).stored:
	case <-ctx.Done():
	case <-time.After(limit):
	}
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
