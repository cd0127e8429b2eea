// Package daily holds the rules of the daily rounds: their calendar, attempts,
// help, ranking and post. The records are in a Store.
package daily

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/schedule"
	"puzzlebot/bot/internal/settings"
	"puzzlebot/bot/store"
	"puzzlebot/solver"
)

// Games runs the daily puzzle. Its methods return the store's errors, beside
// those that they name.
type Games struct {
	Store  store.Store
	Solver *solver.Solver
	// Scheduler runs the proofs of the fewest-moves rounds.
	Scheduler *schedule.Scheduler
	Settings  *settings.Cache
	Now       func() time.Time
	Log       *slog.Logger

	// running ends with Maintain, and stops the proofs.
	running context.Context
	stop    context.CancelFunc
	// proofs holds the *proof of each fewest-moves Round lately seen.
	proofs  sync.Map
	helped  helpedPositions
	backlog backlog
	// attempts are as this process last wrote them.
	attempts *lru.Cache[playKey, store.Attempt]
	// stalled is when the store was last too slow to wait for.
	stalled atomic.Pointer[time.Time]
	// boards holds the DailyBoard of each Round seen, which never changes once it has its par.
	boards sync.Map
	// revealed holds each closed Day whose moves have been shown.
	revealed sync.Map
	// failing holds each Channel whose latest post failed.
	failing sync.Map
	// changes counts what may have altered a community's number of solvers.
	changes atomic.Int64
}

// New returns Games whose records are in db, which may be nil.
func New(db store.Store, s *solver.Solver, scheduler *schedule.Scheduler, cache *settings.Cache,
	now func() time.Time, log *slog.Logger,
) *Games {
	attempts, _ := lru.New[playKey, store.Attempt](attemptsKept) // fails only for a size below 1
	g := &Games{Store: db, Solver: s, Scheduler: scheduler, Settings: cache, Now: now, Log: log, attempts: attempts}
	g.running, g.stop = context.WithCancel(context.Background())
	g.helped = newHelpedPositions()
	return g
}

// Size is that of every daily board.
func Size() solver.Size { return store.Daily.Size() }

// Puzzle gives a round's board its goal.
func Puzzle(board store.DailyBoard) solver.Puzzle {
	return solver.Puzzle{Board: board.Board, Goal: solver.Standard(board.Board.Size())}
}

// Today is the day that is open in a zone.
func (g *Games) Today(zone *time.Location) store.Day { return dayAt(g.Now(), zone) }

// Left is the time until today closes in a zone.
func (g *Games) Left(zone *time.Location) time.Duration { return dayLeft(g.Now(), zone) }

// openDays returns those that are open for the host or any community, in order.
func (g *Games) openDays() (days []store.Day) {
	now := g.Now()
	zones := g.Settings.Zones()
	first, last := dayAt(now, zones[0]), store.Day(0)
	for _, zone := range zones {
		first, last = min(first, dayAt(now, zone)), max(last, dayAt(now, zone))
	}
	for day := first; day <= last; day++ {
		days = append(days, day)
	}
	return days
}

// openRounds returns the rounds of a kind on the open days.
func (g *Games) openRounds(kind store.Kind) (rounds []store.Round) {
	for _, day := range g.openDays() {
		rounds = append(rounds, kind.On(day))
	}
	return rounds
}

// Board deals the round's board if nobody has yet. It never waits for a
// search: a par that takes one is 0 until it has been proved in the background.
func (g *Games) Board(ctx context.Context, round store.Round) (store.DailyBoard, error) {
	board, err := g.storedBoard(ctx, round)
	if err == nil && board == (store.DailyBoard{}) {
		board, err = g.deal(ctx, round)
	}
	if err == nil && board.Par == 0 {
		g.proofOf(round, board)
	}
	return board, err
}

// deal draws at random, so that nobody can work a board out before its day.
func (g *Games) deal(ctx context.Context, round store.Round) (board store.DailyBoard, err error) {
	distance := game.AnyDistance
	if round.Kind == store.Daily {
		distance = par(round.Day)
		board.Par = distance
	}
	puzzle, err := game.Deal(ctx, g.Solver, solver.Standard(round.Kind.Size()), distance)
	if err != nil {
		g.Log.Error("cannot draw the daily board", "cause", err)
		return store.DailyBoard{}, err
	}
	board, err = g.Store.AddBoard(ctx, round, store.DailyBoard{Board: puzzle.Board, Par: board.Par})
	if err == nil {
		g.boards.Store(round, board)
	}
	return board, err
}

// storedBoard returns the zero DailyBoard if none has been dealt.
func (g *Games) storedBoard(ctx context.Context, round store.Round) (store.DailyBoard, error) {
	if board := g.KnownBoard(round); board.Par > 0 {
		return board, nil
	}
	board, err := g.Store.Board(ctx, round)
	if err == nil && board != (store.DailyBoard{}) {
		g.boards.Store(round, board)
	}
	return board, err
}

// KnownBoard returns the zero DailyBoard if this process has not seen the round's.
func (g *Games) KnownBoard(round store.Round) store.DailyBoard {
	stored, _ := g.boards.Load(round)
	board, _ := stored.(store.DailyBoard)
	return board
}

// Forget erases everything about a player.
func (g *Games) Forget(ctx context.Context, player store.Player) error {
	// Help that came later to the store would bring the player back.
	if err := g.recordOpenHelp(ctx, player); err != nil {
		return err
	}
	if err := g.Store.Forget(ctx, player, g.Now()); err != nil {
		return err
	}
	g.changes.Add(1)
	for _, key := range g.attempts.Keys() {
		if key.player == player {
			g.attempts.Remove(key)
		}
	}
	return nil
}
