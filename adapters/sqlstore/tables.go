package sqlstore

import (
	"context"
	"database/sql"

	"puzzlebot/bot/store"
	"puzzlebot/solver"
)

const (
	fromMembers  = ` FROM members JOIN players ON id = members.player`
	withAttempts = ` JOIN attempts ON attempts.player = members.player`
	onTheTables  = ofCommunity + ` AND NOT removed`
	isSolved3x3  = is3x3 + ` AND finished IS NOT NULL`

	// The sixth column of each is in nanoseconds, as a time.Duration is.
	standingsOfAllTime = `SELECT account, name, solved, unassisted, over_par, elapsed * 1000000, begun, points` +
		fromMembers + onTheTables + ` AND solved > 0`
	standingsOfDays = `
		SELECT min(account), min(name), count(*), count(*) FILTER (WHERE NOT assisted),
			sum(length(tiles) - par), CAST(sum(finished - started) AS bigint) * 1000000` +
		fromMembers + withAttempts + onTheTables + ` AND day BETWEEN $3 AND $4 AND ` + isSolved3x3 + `
		GROUP BY members.player`
)

// list is collect on the store's readers.
func list[T any](ctx context.Context, s *Store, fields func(*T) []any, query string, args ...any) (all []T, err error) {
	err = s.read(ctx, func(ctx context.Context, db *sql.DB) (err error) {
		all, err = collect(ctx, db, fields, query, args...)
		return err
	})
	return all, err
}

// Standings implements [store.Store].
func (s *Store) Standings(ctx context.Context, platform, community string, days store.Days) ([]store.Standing, error) {
	sums := func(s *store.Standing) []any {
		return []any{&s.User, &s.Name, &s.Solved, &s.Unassisted, &s.OverPar, &s.Time}
	}
	if days != (store.Days{}) {
		return list(ctx, s, sums, standingsOfDays, platform, community, days.First, days.Last)
	}
	fields := func(s *store.Standing) []any { return append(sums(s), &s.Begun, &s.Points) }
	return list(ctx, s, fields, standingsOfAllTime, platform, community)
}

// Entries implements [store.Store].
func (s *Store) Entries(ctx context.Context, c store.Community, round store.Round) (entries []store.Entry, err error) {
	const query = `SELECT account, name, assisted, started, finished, tiles` +
		fromMembers + withAttempts + onTheTables + ` AND kind = $3 AND day = $4 AND started IS NOT NULL`
	type row struct {
		store.Entry
		started, finished sql.NullInt64
		tiles             []byte
	}
	fields := func(r *row) []any { return []any{&r.User, &r.Name, &r.Assisted, &r.started, &r.finished, &r.tiles} }
	rows, err := list(ctx, s, fields, query, c.Platform, c.ID, round.Kind, round.Day)
	for _, r := range rows {
		r.Started, r.Finished, r.Tiles = fromMillis(r.started), fromMillis(r.finished), convert[solver.Tile](r.tiles)
		entries = append(entries, r.Entry)
	}
	return entries, err
}

// Streak implements [store.Store]. It looks for one solver of each day. With EXISTS
// in place of LIMIT, PostgreSQL might read every attempt for that.
func (s *Store) Streak(ctx context.Context, c store.Community, last store.Day) (length int, err error) {
	const solver = `SELECT 1` + fromMembers + withAttempts + onTheTables + ` AND day = next AND ` + isSolved3x3
	const query = `
		WITH RECURSIVE run (next) AS (
			SELECT CAST($3 AS integer) UNION ALL SELECT next - 1 FROM run WHERE (` + solver + ` LIMIT 1) = 1)
		SELECT count(*) - 1 FROM run`
	err = s.read(ctx, func(ctx context.Context, db *sql.DB) error {
		return db.QueryRowContext(ctx, query, c.Platform, c.ID, last).Scan(&length)
	})
	return length, err
}

// Solvers implements [store.Store].
func (s *Store) Solvers(ctx context.Context, platform string, day store.Day) (map[string]int, error) {
	const query = `SELECT community, count(*)` + fromMembers + withAttempts + `
		WHERE platform = $1 AND NOT removed AND day = $2 AND ` + isSolved3x3 + ` GROUP BY community`
	type row struct {
		community string
		solvers   int
	}
	rows, err := list(ctx, s, func(r *row) []any { return []any{&r.community, &r.solvers} }, query, platform, day)
	counts := make(map[string]int, len(rows))
	for _, r := range rows {
		counts[r.community] = r.solvers
	}
	return counts, err
}

// Members implements [store.Store]. It does not create the data folder.
func (s *Store) Members(ctx context.Context, c store.Community) ([]store.Member, error) {
	if s.engine.absent() {
		return nil, nil
	}
	fields := func(m *store.Member) []any { return []any{&m.User, &m.Name, &m.Removed} }
	return list(ctx, s, fields, `SELECT account, name, removed`+fromMembers+ofCommunity, c.Platform, c.ID)
}

// SetRemoved implements [store.Store].
func (s *Store) SetRemoved(ctx context.Context, c store.Community, user string, removed bool) error {
	const update = `UPDATE members SET removed = $4 WHERE player = ` + playerID + ` AND community = $3`
	return s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, update, c.Platform, user, c.ID, removed)
		return err
	})
}
