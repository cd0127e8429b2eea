package sqlstore

import (
	"context"
	"database/sql"

	"puzzlebot/bot/store"
)

const (
	settingsColumns = `post_channel, post_minute, post_off, zone, language, goal, private_answers, account, post_fmc`
	ofCommunity     = ` WHERE platform = $1 AND community = $2`
)

// settingsFields are in the order of settingsColumns.
func settingsFields(s *store.Settings) []any {
	return []any{
		&s.PostChannel, &s.PostMinute, &s.PostOff, &s.Zone, &s.Language, &s.Goal, &s.PrivateAnswers, &s.Account,
		&s.PostFewest,
	}
}

// AllSettings implements [store.Store]. It does not create the data folder.
func (s *Store) AllSettings(ctx context.Context) (map[store.Community]store.Settings, error) {
	type row struct {
		store.Community
		store.Settings
	}
	all := map[store.Community]store.Settings{}
	if s.engine.absent() {
		return all, nil
	}
	const query = `SELECT ` + settingsColumns + `, platform, community FROM community_settings`
	fields := func(r *row) []any { return append(settingsFields(&r.Settings), &r.Platform, &r.ID) }
	rows, err := list(ctx, s, fields, query)
	for _, r := range rows {
		all[r.Community] = r.Settings
	}
	return all, err
}

// UpdateSettings implements [store.Store]. It creates the data folder
// only if there is something to keep.
func (s *Store) UpdateSettings(
	ctx context.Context, c store.Community, change func(*store.Settings),
) (settings store.Settings, err error) {
	change(&settings)
	if settings.Default() && s.engine.absent() {
		return settings, nil
	}
	err = s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		settings, err = lockSettings(ctx, tx, c)
		if err != nil {
			return err
		}
		change(&settings)
		return saveSettings(ctx, tx, c, settings)
	})
	return settings, err
}

// lockSettings returns a community's settings. Writing the row locks it, also when it is new.
func lockSettings(ctx context.Context, tx *sql.Tx, c store.Community) (settings store.Settings, err error) {
	const lock = `
		INSERT INTO community_settings (platform, community, ` + settingsColumns + `)
		VALUES ($1, $2, '', 0, false, '', '', '', false, '', false)
		ON CONFLICT (platform, community) DO UPDATE SET platform = excluded.platform
		RETURNING ` + settingsColumns
	err = tx.QueryRowContext(ctx, lock, c.Platform, c.ID).Scan(settingsFields(&settings)...)
	return settings, err
}

// saveSettings fills in a community's row, or deletes it.
func saveSettings(ctx context.Context, tx *sql.Tx, c store.Community, settings store.Settings) error {
	if settings.Default() {
		_, err := tx.ExecContext(ctx, `DELETE FROM community_settings`+ofCommunity, c.Platform, c.ID)
		return err
	}
	const update = `UPDATE community_settings SET (` + settingsColumns + `) = ($3, $4, $5, $6, $7, $8, $9, $10, $11)`
	args := append([]any{c.Platform, c.ID}, settingsFields(&settings)...)
	_, err := tx.ExecContext(ctx, update+ofCommunity, args...)
	return err
}
