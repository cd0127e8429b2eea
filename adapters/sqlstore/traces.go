package sqlstore

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"puzzlebot/bot/store"
)

// A trace says that a forgotten player has had a go at a round. It is a row of
// claims, whose task is their ID and its kind, hashed with a random key for its date.
// The key is the holder of another row, and both lapse when the date has closed everywhere.
const tracePrefix = "forgotten "

// A date begins first in the time zone UTC+14, and ends last in UTC-12.
const (
	dayLength    = 24 * time.Hour
	earliestZone = 14 * time.Hour
	latestZone   = 12 * time.Hour
)

func midnightUTC(day store.Day) time.Time { return time.Unix(0, 0).Add(time.Duration(day) * dayLength) }
func opens(day store.Day) time.Time       { return midnightUTC(day).Add(-earliestZone) }
func closes(day store.Day) time.Time      { return midnightUTC(day + 1).Add(latestZone) }

// firstOpenDay is the earliest date that is still open somewhere.
func firstOpenDay(now time.Time) store.Day { return store.Day(now.Sub(closes(-1)) / dayLength) }

func keyTask(day store.Day) string { return fmt.Sprint(tracePrefix, day) }

func isTrace(task string) bool { return strings.HasPrefix(task, tracePrefix) }

// traceTask returns sql.ErrNoRows if the day has no key, and so no traces.
func traceTask(ctx context.Context, db querier, player store.Player, round store.Round) (string, error) {
	const query = `SELECT holder FROM claims WHERE task = $1`
	var key []byte
	if err := db.QueryRowContext(ctx, query, keyTask(round.Day)).Scan(&key); err != nil {
		return "", err
	}
	hash := hmac.New(sha256.New, key)
	fmt.Fprintf(hash, "%q %q %s", player.Platform, player.User, round.Kind)
	return fmt.Sprintf("%s %x", keyTask(round.Day), hash.Sum(nil)), nil
}

// leaveTraces leaves one for each round from first on in which a record has an attempt.
// Where a player may try any number of times, only help has to be remembered.
func leaveTraces(ctx context.Context, tx *sql.Tx, version int, r record, first store.Day) error {
	kind := `kind`
	if version < 3 {
		kind = `'3x3'`
	}
	query := `SELECT day, ` + kind + ` FROM attempts
		WHERE player = $1 AND day >= $2 AND (assisted OR ` + kind + ` = '3x3') ORDER BY day`
	fields := func(round *store.Round) []any { return []any{&round.Day, &round.Kind} }
	rounds, err := collect(ctx, tx, fields, query, r.id, first)
	if err != nil {
		return err
	}
	const add = `INSERT INTO claims (task, holder, expires) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`
	for _, round := range rounds {
		expires := closes(round.Day).UnixMilli()
		if _, err := tx.ExecContext(ctx, add, keyTask(round.Day), rand.Text(), expires); err != nil {
			return err
		}
		task, err := traceTask(ctx, tx, r.player, round)
		if err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, add, task, "", expires); err != nil {
			return err
		}
	}
	return nil
}

func hasTrace(ctx context.Context, db querier, player store.Player, round store.Round) (found bool, err error) {
	task, err := traceTask(ctx, db, player, round)
	if errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	err = db.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM claims WHERE task = $1)`, task).Scan(&found)
	return found, err
}
