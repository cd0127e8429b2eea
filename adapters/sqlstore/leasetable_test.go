package sqlstore

import (
	"log/slog"
	"testing"
)

// During an upgrade two releases share the row, so it is spelled out here.
func TestTheLeasesRowKeepsItsFormat(t *testing.T) {
	onEach(t, func(t *testing.T, settings Settings) {
		lease := newStore(t, settings).Lease(nil, slog.New(slog.DiscardHandler))
		if settings.DatabaseURL == "" {
			same(t, "that SQLite has no lease", lease == nil, true)
			return
		}
		table := lease.table
		defer table.close()
		const account, firstCount = "discord 7", 4611686018427387904
		take := func(holder string, stale leaseRow) bool {
			taken, err := table.take(t.Context(), account, holder, stale)
			check(t, err)
			return taken
		}
		stored := func() (row leaseRow) {
			const query = `SELECT coalesce(max(holder), ''), coalesce(max(expires), 0)
				FROM claims WHERE task = 'serve discord 7'`
			check(t, connect(t, settings).QueryRowContext(t.Context(), query).Scan(&row.holder, &row.count))
			return row
		}
		expect := func(after string, want leaseRow) {
			t.Helper()
			got, err := table.read(t.Context(), account)
			if got != want || stored() != want || err != nil {
				t.Errorf("after %s: read %v and %v, stored %v, want %v", after, got, err, stored(), want)
			}
		}

		expect("nothing", leaseRow{})
		same(t, "taking a free lease", take("a", leaseRow{}), true)
		expect("taking it", leaseRow{"a", firstCount})
		same(t, "renewing it", take("a", leaseRow{}), true)
		same(t, "taking it after a renewal", take("b", leaseRow{"a", firstCount}), false)
		check(t, table.release(t.Context(), account, "b"))
		expect("a rival's tries", leaseRow{"a", firstCount + 1})
		same(t, "taking a stale lease", take("b", leaseRow{"a", firstCount + 1}), true)
		expect("a takeover", leaseRow{"b", firstCount + 2})
		check(t, table.release(t.Context(), account, "b"))
		expect("its release", leaseRow{})
	})
}
