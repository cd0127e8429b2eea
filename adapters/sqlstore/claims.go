package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	"puzzlebot/bot/store"
)

// never is an expiry that no clock will reach.
const never int64 = 1 << 62

const (
	deleteClaim  = `DELETE FROM claims WHERE task = $1 AND holder = $2`
	selectLapsed = `SELECT task FROM claims WHERE expires <= $1`
)

// Claim implements [store.Store]. It touches no other task's row, so it waits for none.
func (s *Store) Claim(ctx context.Context, task string, claim store.Claim, now time.Time) (store.Claim, error) {
	const query = `
		INSERT INTO claims (task, holder, expires, message) VALUES ($1, $2, $3, $4)
		ON CONFLICT (task) DO UPDATE
		SET expires = CASE WHEN claims.holder = excluded.holder THEN excluded.expires ELSE claims.expires END,
			message = CASE WHEN claims.holder = excluded.holder THEN excluded.message ELSE claims.message END
		RETURNING holder, expires, message`
	var current store.Claim
	err := s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		const deleteLapsed = `DELETE FROM claims WHERE task = $1 AND expires <= $2`
		if _, err := tx.ExecContext(ctx, deleteLapsed, task, now.UnixMilli()); err != nil {
			return err
		}
		row := tx.QueryRowContext(ctx, query, task, claim.Holder, claim.Until.UnixMilli(), claim.Message)
		var err error
		current, err = scanClaim(row)
		return err
	})
	return current, err
}

// Claimed implements [store.Store].
func (s *Store) Claimed(ctx context.Context, task string, now time.Time) (claim store.Claim, err error) {
	const query = `SELECT holder, expires, message FROM claims WHERE task = $1 AND expires > $2`
	err = s.read(ctx, func(ctx context.Context, db *sql.DB) error {
		claim, err = scanClaim(db.QueryRowContext(ctx, query, task, now.UnixMilli()))
		if errors.Is(err, sql.ErrNoRows) {
			return nil
		}
		return err
	})
	return claim, err
}

func scanClaim(row *sql.Row) (claim store.Claim, err error) {
	var expires sql.NullInt64
	err = row.Scan(&claim.Holder, &expires, &claim.Message)
	claim.Until = fromMillis(expires)
	return claim, err
}

// Sweep implements [store.Store]. It does not create the data folder, and writes
// nothing unless something has lapsed.
func (s *Store) Sweep(ctx context.Context, now time.Time) error {
	s.removeAbandonedCopies()
	if s.engine.absent() {
		return nil
	}
	lapsed, err := list(ctx, s, oneField[string], selectLapsed, now.UnixMilli())
	if err != nil || len(lapsed) == 0 {
		return err
	}
	if s.isSQLite() {
		return s.sweepSQLite(ctx, now, slices.ContainsFunc(lapsed, isTrace))
	}
	// A statement outside a transaction holds no lock while it waits for this host.
	const query = `DELETE FROM claims WHERE task IN (` + selectLapsed + ` FOR UPDATE SKIP LOCKED)`
	return s.use(ctx, writesOnly, func(ctx context.Context, db database) error {
		if _, err := db.writers.ExecContext(ctx, query, now.UnixMilli()); err != nil {
			return err
		}
		s.health.wrote()
		return nil
	})
}

// sweepSQLite can have the files scrubbed, so that no stale copy outlasts a trace.
func (s *Store) sweepSQLite(ctx context.Context, now time.Time, scrub bool) error {
	err := s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `DELETE FROM claims WHERE expires <= $1`, now.UnixMilli())
		if err != nil || !scrub {
			return err
		}
		return markForScrub(ctx, tx)
	})
	if err == nil && scrub {
		s.requestScrub()
	}
	return err
}
