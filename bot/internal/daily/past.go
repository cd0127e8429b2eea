package daily

import (
	"context"
	"errors"

	"puzzlebot/bot/store"
)

// FirstDay is 1 January 2000. It bounds the boards that people can make the store hold.
const FirstDay store.Day = 10957

// The reasons that an attempt is not reviewed.
var (
	ErrStillOpen = errors.New("the day has not closed everywhere")
	ErrNoAttempt = errors.New("the player made no move in the round")
)

// ForReview returns an attempt that no better moves can change any more, or else ErrStillOpen.
func (g *Games) ForReview(ctx context.Context, player store.Player, round store.Round) (Play, error) {
	p, err := g.storedPlay(ctx, player, round)
	isOver := p.Final() || round.Kind == store.Daily && p.OutOfMoves()
	switch {
	case err != nil:
		return Play{}, err
	case !p.Started.IsZero() && !isOver && g.Reveal(round.Day) > 0:
		return Play{}, ErrStillOpen
	case len(p.Tiles) == 0:
		return Play{}, ErrNoAttempt
	default:
		return p, nil
	}
}

// Look returns a player's attempt as it stands, and begins none.
func (g *Games) Look(ctx context.Context, player store.Player, round store.Round) (Play, error) {
	if err := g.recordHelp(ctx, player, round); err != nil {
		return Play{}, err
	}
	return g.storedPlay(ctx, player, round)
}
