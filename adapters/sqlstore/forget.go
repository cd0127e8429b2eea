package sqlstore

import (
	"context"
	"database/sql"
	"time"

	"puzzlebot/bot/store"
)

// Forget implements [store.Store]. The rows are gone when it returns nil. It
// gives the scrub of SQLite's files a moment, and leaves the rest to the background.
func (s *Store) Forget(ctx context.Context, player store.Player, now time.Time) error {
	if s.engine.absent() {
		return nil
	}
	if err := s.forgetRecord(ctx, player, now); err != nil {
		return err
	}
	local, ok := s.engine.(sqliteEngine)
	if !ok {
		return nil
	}
	return s.use(ctx, writesOnly, func(ctx context.Context, _ database) error {
		return local.forgetReplaced(ctx, player)
	})
}

// forgetRecord erases the record that the database has of a player, if any.
func (s *Store) forgetRecord(ctx context.Context, player store.Player, now time.Time) error {
	var known bool
	err := s.read(ctx, func(ctx context.Context, db *sql.DB) error {
		return db.QueryRowContext(ctx, `SELECT `+playerID+` IS NOT NULL`, player.Platform, player.User).Scan(&known)
	})
	if err != nil || !known {
		return err
	}
	err = s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		id, err := lockPlayer(ctx, tx, player)
		if err != nil {
			return err
		}
		r := record{id: id, player: player}
		if err := tx.QueryRowContext(ctx, `SELECT token FROM players WHERE id = $1`, id).Scan(&r.token); err != nil {
			return err
		}
		if err := erase(ctx, s.engine, tx, schemaVersion, r, firstOpenDay(now)); err != nil {
			return err
		}
		// SQLite's list is written before the commit. After a crash between the two, opening erases them.
		return s.engine.addForgotten(ctx, tx, digestsOf(r.token))
	})
	if err == nil && s.isSQLite() {
		s.requestScrub()
		s.awaitScrub(ctx, 250*time.Millisecond)
	}
	return err
}

// A record is a row of players.
type record struct {
	id     int64
	token  string
	player store.Player
}

// erase deletes a record, and leaves a trace of its attempts from firstOpen on.
// It works on every version of the schema.
func erase(ctx context.Context, e engine, tx *sql.Tx, version int, r record, firstOpen store.Day) error {
	if err := leaveTraces(ctx, tx, version, r, firstOpen); err != nil {
		return err
	}
	for _, statement := range []string{
		`DELETE FROM attempts WHERE player = $1`,
		`DELETE FROM members WHERE player = $1`,
		`DELETE FROM players WHERE id = $1`,
	} {
		if _, err := tx.ExecContext(ctx, statement, r.id); err != nil {
			return err
		}
	}
	if _, ok := e.(sqliteEngine); ok {
		return markForScrub(ctx, tx)
	}
	return nil
}

// eraseForgotten erases from db the records that are on e's list, which a restore
// has brought back or a crash has left. It reports whether there were any.
func eraseForgotten(ctx context.Context, e engine, db database, version int) (bool, error) {
	records, err := forgottenRecords(ctx, e, db, version)
	if err != nil || len(records) == 0 {
		return false, err
	}
	return true, db.transact(ctx, func(ctx context.Context, tx *sql.Tx) error {
		// The newest board stands in for a clock, and Sweep deletes any trace too many.
		var newest store.Day
		if err := tx.QueryRowContext(ctx, `SELECT coalesce(max(day), 0) FROM boards`).Scan(&newest); err != nil {
			return err
		}
		for _, r := range records {
			if err := erase(ctx, e, tx, version, r, firstOpenDay(opens(newest))); err != nil {
				return err
			}
		}
		return nil
	})
}

func forgottenRecords(ctx context.Context, e engine, db database, version int) ([]record, error) {
	list, err := e.forgotten(ctx, db)
	if err != nil || len(list) == 0 {
		return nil, err
	}
	listed := map[string]bool{}
	for _, entry := range list {
		listed[entry] = true
	}
	type row struct {
		record
		started bool
	}
	fields := func(r *row) []any { return []any{&r.id, &r.token, &r.player.Platform, &r.player.User, &r.started} }
	const started = `EXISTS (SELECT 1 FROM attempts WHERE player = players.id AND started IS NOT NULL)`
	query := `SELECT id, ` + tokenAt(version) + `, platform, account, ` + started + ` FROM players ORDER BY id`
	rows, err := collect(ctx, db.readers, fields, query)
	var records []record
	for _, r := range rows {
		// A stem may have been another's too, so it never costs anyone a result.
		if listed[digest(r.token)] || !r.started && listed[digest(stem(r.token))] {
			records = append(records, r.record)
		}
	}
	return records, err
}
