package bot

import (
	"context"
	"slices"

	"puzzlebot/bot/internal/payload"
	"puzzlebot/solver"
)

// A dailyPress is a tile, and the state of the attempt in which it was shown.
type dailyPress struct {
	day          Day
	stamp, moves int
	tile         solver.Tile
}

func (b *Bot) pressDailyTile(ctx context.Context, request Request, fields *payload.Reader) (Reply, error) {
	press := dailyPress{Day(fields.Number()), fields.Number(), fields.Number(), readKey(fields, dailySize())}
	if err := fields.Close(); err != nil {
		return Reply{}, err
	}
	return b.withStore(ctx, request, func(ctx context.Context, request Request) (Reply, error) {
		return b.moveDaily(ctx, request, press)
	})
}

// moveDaily counts a press only if it was made on the attempt as it stands, so
// a double press, a stale button or a second device just gets the true state.
func (b *Bot) moveDaily(ctx context.Context, request Request, press dailyPress) (Reply, error) {
	if press.day != b.today() {
		return dayClosed(press.day), nil
	}
	r, err := b.updateRound(ctx, request.player(), press.day, func(r *round) bool {
		_, legal := r.now().Board.Direction(press.tile)
		if !legal || r.stamp() != press.stamp || len(r.Tiles) != press.moves || r.outOfMoves() || r.Started.IsZero() {
			return false
		}
		if r.Tiles = append(slices.Clip(r.Tiles), press.tile); solved(r.now()) {
			// The clock may have been set back meanwhile.
			r.Finished = r.Started.Add(max(b.now().Sub(r.Started), 0))
		}
		return true
	})
	switch {
	case err != nil:
		return Reply{}, err
	case r.stamp() != press.stamp:
		return notPlayable("That is not your current game"), nil
	case len(r.Tiles) == press.moves:
		return Reply{}, nil
	case press.moves == 0:
		// A press carries the name that a typed message may have lacked.
		_ = b.join(ctx, request) // the move is saved, so it is shown regardless
	}
	reply, err := b.showRound(ctx, r)
	reply.Replace = true
	return reply, err
}
