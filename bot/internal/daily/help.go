package daily

import (
	"context"
	"slices"
	"time"

	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/store"
	"puzzlebot/solver"
)

const (
	helpWait        = 250 * time.Millisecond // the longest that help waits for the store
	recordTimeout   = 5 * time.Second
	recordersAtOnce = 64
)

// Spoils reports whether the solution of puzzle would give away a board that is
// open anywhere. It misses a board that is not known while the store is failing.
func (g *Games) Spoils(ctx context.Context, puzzle solver.Puzzle) bool {
	if !g.couldHelp(puzzle) {
		return false
	}
	days := g.openDays()
	g.loadBoards(ctx, days)
	shapes := shapesNear(puzzle)
	return slices.ContainsFunc(days, func(day store.Day) bool {
		board, known := g.knownBoard(day)
		return known && slices.Contains(shapes, shapeOf(Puzzle(board)))
	})
}

// loadBoards asks the store for those of the days' boards that are not known yet.
func (g *Games) loadBoards(ctx context.Context, days []store.Day) {
	var unknown []store.Day
	for _, day := range days {
		if _, known := g.knownBoard(day); !known {
			unknown = append(unknown, day)
		}
	}
	if len(unknown) == 0 {
		return
	}
	waitIfQuick(ctx, &g.helped, func(ctx context.Context) bool {
		for _, day := range unknown {
			_, _ = g.storedBoard(ctx, day) // a failure leaves it unknown
		}
		return true
	})
}

// Help is told of each puzzle whose moves are about to be shown to a player. It
// returns the day of the attempt that this is known to have marked as assisted, or 0.
func (g *Games) Help(ctx context.Context, player store.Player, puzzle solver.Puzzle) store.Day {
	if !g.couldHelp(puzzle) {
		return 0
	}
	days := g.openDays()
	g.helped.add(player, days, puzzle)
	return waitIfQuick(ctx, &g.helped, func(ctx context.Context) (marked store.Day) {
		for _, day := range days {
			if did, _ := g.recordHelp(ctx, player, day); did { // on failure the player's next daily request does it
				marked = day
			}
		}
		return marked
	})
}

func (g *Games) couldHelp(puzzle solver.Puzzle) bool {
	return g.Store != nil && puzzle.Board.Size() == Size() && puzzle.Solvable()
}

// waitIfQuick lets a call to the store run on in the background, and waits for its
// result only while the store is quick.
func waitIfQuick[T any](ctx context.Context, l *helpLog, call func(context.Context) T) (result T) {
	if l.recorders.Add(1) > recordersAtOnce {
		l.recorders.Add(-1)
		return result
	}
	stalled := l.stalled.Load()
	done := make(chan T, 1)
	go func() {
		defer l.recorders.Add(-1)
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), recordTimeout)
		defer cancel()
		began := time.Now()
		result := call(ctx)
		l.stalled.Store(time.Since(began) > helpWait)
		done <- result
	}()
	if !stalled {
		select {
		case result = <-done:
		case <-time.After(helpWait):
			l.stalled.Store(true)
		}
	}
	return result
}

// recordHelp marks a player's attempt if the help they have had bears on it,
// and reports whether it did. It stores nothing about anyone else.
func (g *Games) recordHelp(ctx context.Context, player store.Player, day store.Day) (marked bool, err error) {
	asked := g.helped.of(player, day)
	if len(asked) == 0 {
		return false, nil
	}
	defer func() {
		if err == nil {
			g.helped.remove(player, day, asked)
		}
	}()
	board, err := g.storedBoard(ctx, day)
	if err != nil || board == (store.DailyBoard{}) {
		return false, err
	}
	attempt, err := g.Store.Attempt(ctx, player, day)
	if err != nil || !attempt.Finished.IsZero() {
		return false, err
	}
	if !passesThrough(Puzzle(board), attempt.Tiles, shapesNear(asked...)) {
		return false, nil
	}
	attempt, err = g.Store.UpdateAttempt(ctx, player, day, func(attempt *store.Attempt) bool {
		already := attempt.Assisted
		attempt.Assisted = true
		return !already
	})
	return err == nil && attempt.Assisted, err
}

// passesThrough reports whether puzzle has one of the shapes at its start or
// after any of the moves.
func passesThrough(puzzle solver.Puzzle, tiles []solver.Tile, shapes []shape) bool {
	for _, tile := range tiles {
		if slices.Contains(shapes, shapeOf(puzzle)) {
			return true
		}
		puzzle = game.After(puzzle, tile)
	}
	return slices.Contains(shapes, shapeOf(puzzle))
}
