package sqlstore

import (
	"context"
	"database/sql"

	"puzzlebot/bot/store"
)

// lockPlayer returns a player's ID, adding them if need be. The update that
// changes nothing holds their row until tx ends, so that transactions about
// one player take turns.
func lockPlayer(ctx context.Context, tx *sql.Tx, player store.Player) (id int64, err error) {
	err = tx.QueryRowContext(ctx, `
		INSERT INTO players (platform, account) VALUES ($1, $2)
		ON CONFLICT (platform, account) DO UPDATE SET solved = players.solved
		RETURNING id`, player.Platform, player.User).Scan(&id)
	return id, err
}

// Join implements [store.Store].
func (s *Store) Join(ctx context.Context, player store.Player, community, name string) error {
	return s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		id, err := lockPlayer(ctx, tx, player)
		if err != nil {
			return err
		}
		result, err := tx.ExecContext(ctx, `
			INSERT INTO members (community, player, name) VALUES ($1, $2, $3)
			ON CONFLICT (community, player) DO UPDATE SET name = excluded.name
			WHERE excluded.name NOT IN ('', members.name)`, community, id, name)
		if err != nil {
			return err
		}
		if changed, err := result.RowsAffected(); err != nil || changed > 0 {
			return err
		}
		return errUnchanged
	})
}
