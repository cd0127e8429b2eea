package bot

import (
	"context"
	"slices"
	"time"

	"puzzlebot/solver"
)

const (
	assistedNote = "You had help, so this attempt counts as assisted."

	helpWait     = 250 * time.Millisecond // the longest that help waits for the store
	settleLimit  = 5 * time.Second
	settlersMost = 64
)

// assist is told of each puzzle whose moves are about to be shown to someone.
// It returns a note for the reply, or "".
func (b *Bot) assist(ctx context.Context, request Request, puzzle solver.Puzzle) string {
	if b.store == nil || puzzle.Board.Size() != dailySize() || !puzzle.Solvable() {
		return ""
	}
	player, day := request.player(), b.today()
	b.helped.add(player, day, shapeOf(puzzle))
	if b.helped.settling.Add(1) > settlersMost {
		b.helped.settling.Add(-1)
		return ""
	}

	stalled, outcome := b.helped.stalled.Load(), make(chan bool, 1)
	go func() {
		defer b.helped.settling.Add(-1)
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), settleLimit)
		defer cancel()
		began := time.Now()
		marked, _ := b.settleHelp(ctx, player, day) // on failure the player's next daily request does it
		b.helped.stalled.Store(time.Since(began) > helpWait)
		outcome <- marked
	}()
	if stalled {
		return ""
	}
	select {
	case marked := <-outcome:
		if marked {
			return "That is from today's daily puzzle, so your attempt counts as assisted."
		}
	case <-time.After(helpWait):
		b.helped.stalled.Store(true)
	}
	return ""
}

// settleHelp marks a player's attempt if the help they have had bears on it,
// and reports whether it did. It stores nothing about anyone else.
func (b *Bot) settleHelp(ctx context.Context, player Player, day Day) (marked bool, err error) {
	shapes := b.helped.of(player, day)
	if len(shapes) == 0 {
		return false, nil
	}
	defer func() {
		if err == nil {
			b.helped.remove(player, shapes)
		}
	}()
	board, err := b.store.Board(ctx, day)
	if err != nil || board == (DailyBoard{}) {
		return false, err
	}
	attempt, err := b.store.Attempt(ctx, player, day)
	if err != nil || !attempt.Finished.IsZero() || !passesThrough(board.puzzle(), attempt.Tiles, shapes) {
		return false, err
	}
	attempt, err = b.store.UpdateAttempt(ctx, player, day, func(attempt *Attempt) bool {
		already := attempt.Assisted
		attempt.Assisted = true
		return !already
	})
	return err == nil && attempt.Assisted, err
}

// passesThrough reports whether puzzle has one of the shapes at its start or
// after any of the moves.
func passesThrough(puzzle solver.Puzzle, tiles []solver.Tile, shapes []shape) bool {
	for ; !slices.Contains(shapes, shapeOf(puzzle)); tiles = tiles[1:] {
		if len(tiles) == 0 {
			return false
		}
		puzzle = after(puzzle, tiles[:1])
	}
	return true
}
