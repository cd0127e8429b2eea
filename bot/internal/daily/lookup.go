package daily

import (
	"context"
	"time"

	"puzzlebot/bot/store"
)

const (
	// quickWait is the longest that a question about any 3x3 or 4x4 board waits for the
	// store. After one has waited in vain, none waits for stallTime.
	quickWait = 250 * time.Millisecond
	stallTime = time.Second
	// attemptsKept is how many of the latest are remembered, for when the store cannot be read.
	attemptsKept = 4096
)

// A playKey names one player's attempt.
type playKey struct {
	player store.Player
	round  store.Round
}

// storedPlay reads an attempt without dealing its board. If none has been dealt, it has the zero DailyBoard.
func (g *Games) storedPlay(ctx context.Context, player store.Player, round store.Round) (p Play, err error) {
	p = Play{Player: player, Round: round}
	p.DailyBoard, err = g.storedBoard(ctx, round)
	if err != nil || p.DailyBoard == (store.DailyBoard{}) {
		return p, err
	}
	p.Attempt, err = g.Store.Attempt(ctx, player, round)
	return p, err
}

// playIfQuick is storedPlay, or else as much as this process last saw of the attempt.
func (g *Games) playIfQuick(ctx context.Context, player store.Player, round store.Round) (p Play, read bool) {
	read = g.ifQuick(ctx, func(ctx context.Context) (err error) {
		p, err = g.storedPlay(ctx, player, round)
		return err
	})
	if !read {
		p = Play{Player: player, Round: round, DailyBoard: g.KnownBoard(round)}
		p.Attempt, _ = g.attempts.Get(playKey{player, round})
	}
	return p, read
}

// boardIfQuick is storedBoard, or else the board that this process has seen, if any.
func (g *Games) boardIfQuick(ctx context.Context, round store.Round) store.DailyBoard {
	g.ifQuick(ctx, func(ctx context.Context) error {
		_, err := g.storedBoard(ctx, round)
		return err
	})
	return g.KnownBoard(round)
}

// ifQuick reports whether a read of the store succeeded within quickWait.
func (g *Games) ifQuick(ctx context.Context, read func(context.Context) error) bool {
	if stalled := g.stalled.Load(); stalled != nil && time.Since(*stalled) < stallTime {
		return false
	}
	limited, cancel := context.WithTimeout(ctx, quickWait)
	defer cancel()
	err := read(limited)
	if err != nil && limited.Err() != nil {
		g.stalled.Store(new(time.Now()))
	}
	return err == nil
}
