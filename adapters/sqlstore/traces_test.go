package sqlstore

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"puzzlebot/bot/store"
)

// startsAssisted reports how a player's next attempt would begin, by both ways of asking.
func startsAssisted(t *testing.T, s *Store, who store.Player, day store.Day) bool {
	t.Helper()
	attempt, err := s.Attempt(t.Context(), who, store.Daily.On(day))
	check(t, err)
	same(t, "the attempt", attempt, store.Attempt{Assisted: attempt.Assisted})
	_, err = s.UpdateAttempt(t.Context(), who, store.Daily.On(day), func(offered *store.Attempt) bool {
		same(t, "the attempt to change", *offered, attempt)
		return false
	})
	check(t, err)
	return attempt.Assisted
}

func help(t *testing.T, s *Store, who store.Player, day store.Day) {
	_, err := s.UpdateAttempt(t.Context(), who, store.Daily.On(day), func(attempt *store.Attempt) bool {
		attempt.Assisted = true
		return true
	})
	check(t, err)
}

func TestADateIsOpenUntilItEndsInTheLastZone(t *testing.T) {
	end := time.Date(2026, time.January, 6, 0, 0, 0, 0, time.FixedZone("", -12*60*60))
	same(t, "its end", closes(day), end)
	same(t, "just before", firstOpenDay(end.Add(-time.Millisecond)), day)
	same(t, "at its end", firstOpenDay(end), day+1)
	same(t, "at its start", firstOpenDay(opens(day)), day-2)
}

func TestASecondGoAfterForgettingIsAssisted(t *testing.T) {
	onEach(t, func(t *testing.T, settings Settings) {
		s := newStore(t, settings)
		morning := noon().Add(-time.Hour) // yesterday is still open in the far west
		for _, d := range []store.Day{day - 2, day - 1, day} {
			finish(t, s, player("solver"), d, 5, time.Second, false)
		}
		finish(t, s, player("yesterday's"), day-1, 5, time.Second, false)
		slideTo(t, s, player("beginner"), 1)
		help(t, s, player("helped"), day)
		check(t, s.Join(t.Context(), player("member"), "here", "Member"))
		cases := map[string][3]bool{
			"solver":      {false, true, true},
			"yesterday's": {false, true, false},
			"beginner":    {false, false, true},
			"helped":      {false, false, true},
			"member":      {},
			"stranger":    {},
		}
		for user := range cases {
			check(t, s.Forget(t.Context(), player(user), morning))
		}
		s = newStore(t, settings)
		for user, want := range cases {
			for i, d := range []store.Day{day - 2, day - 1, day} {
				same(t, user+" is assisted", startsAssisted(t, s, player(user), d), want[i])
			}
		}
		namesake := store.Player{Platform: "slack", User: "solver"}
		same(t, "a namesake is assisted", startsAssisted(t, s, namesake, day), false)
		again, err := slide(t.Context(), s, player("solver"))
		check(t, err)
		same(t, "the stored second go is assisted", again.Assisted, true)
	})
}

func storedTraces(t *testing.T, settings Settings) []string {
	_, rows := everyRow(t, connect(t, settings), "task, holder", `claims WHERE task LIKE '`+tracePrefix+`%'`)
	return rows
}

func TestATraceNamesNobodyAndGoesWithItsDate(t *testing.T) {
	seen := map[string]bool{}
	onEach(t, func(t *testing.T, settings Settings) {
		s := newStore(t, settings)
		who := player("<id 1>")
		slideTo(t, s, who, 1)
		check(t, s.Forget(t.Context(), who, noon()))
		kept := storedTraces(t, settings)
		same(t, "a key and a trace", len(kept), 2)
		for _, row := range kept {
			if seen[row] || strings.Contains(row, who.User) {
				t.Errorf("%s has the ID, or is the same in another database", row)
			}
			seen[row] = true
		}

		slideTo(t, s, who, 1)
		for range 2 {
			check(t, s.Forget(t.Context(), who, noon()))
		}
		check(t, s.Sweep(t.Context(), closes(day).Add(-time.Millisecond)))
		same(t, "the rows after more of the same", storedTraces(t, settings), kept)

		key, err := traceTask(t.Context(), s.current.db.readers, who, store.Daily.On(day))
		check(t, err)
		check(t, s.Sweep(t.Context(), closes(day)))
		same(t, "the rows when the date has closed", storedTraces(t, settings), nil)
		if s.isSQLite() {
			same(t, "what the files have of it", traces(t, s, settings, key), nil)
		}
	})
}

func TestARestoreGivesTheForgottenNoSecondGo(t *testing.T) {
	settings := emptySQLite(t)
	s := newStore(t, settings)
	slideTo(t, s, player("ada"), 1)
	file := filepath.Join(t.TempDir(), "backup.db")
	check(t, s.Backup(t.Context(), file))
	check(t, s.Forget(t.Context(), player("ada"), noon()))
	check(t, s.Close())

	s = newStore(t, settings)
	_, err := s.Restore(t.Context(), bytes.NewReader(readFile(t, file)))
	check(t, err)
	same(t, "that she is assisted", startsAssisted(t, s, player("ada"), day), true)
}

func TestSweepingNothingWritesNothing(t *testing.T) {
	settings := emptySQLite(t)
	s := newStore(t, settings)
	check(t, s.Sweep(t.Context(), noon()))
	same(t, "that there is no database", s.engine.absent(), true)

	_, err := s.Claim(t.Context(), "post", store.Claim{Holder: "a", Until: noon().Add(time.Minute)}, noon())
	check(t, err)
	release := hold(t, settings, `BEGIN IMMEDIATE`)
	check(t, s.Sweep(t.Context(), noon()))
	release()
	check(t, s.Sweep(t.Context(), noon().Add(time.Minute)))
	same(t, "the claims left", number(t, connect(t, settings), `SELECT count(*) FROM claims`), 0)
}
