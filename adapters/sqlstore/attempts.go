package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"puzzlebot/bot/store"
	"puzzlebot/solver"
)

const (
	playerID = `(SELECT id FROM players WHERE platform = $1 AND account = $2)`
	// is3x3 picks the boards or attempts of the daily 3x3, which is also a new row's kind.
	is3x3 = `kind = '3x3'`
)

// Attempt implements [store.Store].
func (s *Store) Attempt(
	ctx context.Context, player store.Player, round store.Round,
) (attempt store.Attempt, err error) {
	err = s.read(ctx, func(ctx context.Context, db *sql.DB) error {
		attempt, err = findAttempt(ctx, db, player, round)
		return err
	})
	return attempt, err
}

// UpdateAttempt implements [store.Store].
func (s *Store) UpdateAttempt(
	ctx context.Context, player store.Player, round store.Round, change func(*store.Attempt) bool,
) (attempt store.Attempt, err error) {
	err = s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		id, err := lockPlayer(ctx, tx, player)
		if err != nil {
			return err
		}
		attempt, err = findAttempt(ctx, tx, player, round)
		if err != nil {
			return err
		}
		if isFinal(round, attempt) {
			return errUnchanged
		}
		changed := attempt
		if keep := change(&changed); !keep {
			return errUnchanged
		}
		if round.Kind == store.Daily && attempt.Started.IsZero() && !changed.Started.IsZero() {
			if _, err := tx.ExecContext(ctx, `UPDATE players SET begun = begun + 1 WHERE id = $1`, id); err != nil {
				return err
			}
		}
		attempt, err = saveAttempt(ctx, tx, id, round, changed)
		return err
	})
	return attempt, err
}

func isFinal(round store.Round, a store.Attempt) bool {
	return round.Kind == store.Daily && !a.Finished.IsZero()
}

// findAttempt takes the trace of a forgotten attempt for help with the next.
func findAttempt(ctx context.Context, db querier, player store.Player, round store.Round) (store.Attempt, error) {
	const query = `
		SELECT assisted, started, finished, tiles
		FROM attempts WHERE player = ` + playerID + ` AND kind = $3 AND day = $4`
	attempt, err := scanAttempt(db.QueryRowContext(ctx, query, player.Platform, player.User, round.Kind, round.Day))
	if errors.Is(err, sql.ErrNoRows) {
		attempt.Assisted, err = hasTrace(ctx, db, player, round)
	}
	return attempt, err
}

// saveAttempt also adds a final attempt to its player's sums.
func saveAttempt(
	ctx context.Context, tx *sql.Tx, player int64, round store.Round, a store.Attempt,
) (store.Attempt, error) {
	saved, err := scanAttempt(tx.QueryRowContext(ctx, `
		INSERT INTO attempts (player, kind, day, par, assisted, started, finished, tiles)
		VALUES ($1, $2, $3, (SELECT par FROM boards WHERE kind = $2 AND day = $3), $4, $5, $6, $7)
		ON CONFLICT (player, kind, day) DO UPDATE
		SET assisted = excluded.assisted, started = excluded.started,
			finished = excluded.finished, tiles = excluded.tiles
		RETURNING assisted, started, finished, tiles`,
		player, round.Kind, round.Day, a.Assisted, toMillis(a.Started), toMillis(a.Finished), convert[byte](a.Tiles)))
	if err != nil || !isFinal(round, saved) {
		return saved, err
	}
	_, err = tx.ExecContext(ctx, `
		UPDATE players SET
			solved = solved + 1,
			unassisted = unassisted + CASE WHEN assisted THEN 0 ELSE 1 END,
			over_par = over_par + length(tiles) - par,
			points = points + CASE WHEN assisted THEN 0 ELSE 100 * par / length(tiles) END,
			elapsed = elapsed + finished - started
		FROM attempts WHERE id = $1 AND player = $1 AND day = $2 AND `+is3x3, player, round.Day)
	return saved, err
}

func scanAttempt(row *sql.Row) (store.Attempt, error) {
	var assisted bool
	var started, finished sql.NullInt64
	var tiles []byte
	err := row.Scan(&assisted, &started, &finished, &tiles)
	if err != nil {
		return store.Attempt{}, err
	}
	return store.Attempt{
		Started:  fromMillis(started),
		Finished: fromMillis(finished),
		Tiles:    convert[solver.Tile](tiles),
		Assisted: assisted,
	}, nil
}

// Results implements [store.Store].
func (s *Store) Results(ctx context.Context, player store.Player, kind store.Kind) ([]store.Result, error) {
	// An attempt has no par if it was begun before its board's was proved.
	const query = `
		SELECT day, length(tiles),
			coalesce(par, (SELECT par FROM boards WHERE kind = attempts.kind AND day = attempts.day), 0),
			assisted, finished IS NOT NULL, coalesce(finished - started, 0) * 1000000
		FROM attempts WHERE player = ` + playerID + ` AND kind = $3 AND started IS NOT NULL ORDER BY day`
	fields := func(r *store.Result) []any { return []any{&r.Day, &r.Moves, &r.Par, &r.Assisted, &r.Solved, &r.Time} }
	return list(ctx, s, fields, query, player.Platform, player.User, kind)
}

// collect scans each row of a query into the fields of a T.
func collect[T any](ctx context.Context, db querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	var one T
	targets := fields(&one)
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, rows.Err()
}

// oneField has collect scan a single column.
func oneField[T any](value *T) []any { return []any{value} }

func toMillis(t time.Time) sql.NullInt64 {
	return sql.NullInt64{Int64: t.UnixMilli(), Valid: !t.IsZero()}
}

func fromMillis(millis sql.NullInt64) time.Time {
	if !millis.Valid {
		return time.Time{}
	}
	return time.UnixMilli(millis.Int64)
}
