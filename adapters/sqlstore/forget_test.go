package sqlstore

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"puzzlebot/bot/store"
)

func TestForgetLeavesNoRowAndSparesOthers(t *testing.T) {
	onEach(t, func(t *testing.T, settings Settings) {
		s := newStore(t, settings)
		for _, user := range []string{"bo", "ada"} {
			check(t, s.Join(t.Context(), player(user), "here", user))
			finish(t, s, player(user), day, 3, time.Second, false)
		}
		check(t, s.Join(t.Context(), player("ada"), "there", "ada"))
		check(t, s.Forget(t.Context(), player("ada"), time.Now()))
		check(t, s.Forget(t.Context(), player("a stranger"), time.Now()))

		for _, table := range []string{"players", "members", "attempts"} {
			same(t, "rows in "+table, number(t, connect(t, settings), `SELECT count(*) FROM `+table), 1)
		}
		standings, err := s.Standings(t.Context(), "discord", "here", store.Days{})
		check(t, err)
		bo := store.Standing{User: "bo", Name: "bo", Solved: 1, Unassisted: 1, Time: time.Second, Begun: 1, Points: 100}
		same(t, "who is left", standings, []store.Standing{bo})
	})
}

func TestForgettingAStrangerWritesNothing(t *testing.T) {
	settings := emptySQLite(t)
	s := newStore(t, settings)
	check(t, s.Forget(t.Context(), player("a stranger"), time.Now()))
	same(t, "that there is no database", s.engine.absent(), true)

	slideTo(t, s, player("ada"), 1)
	hold(t, settings, `BEGIN IMMEDIATE`)
	check(t, s.Forget(t.Context(), player("a stranger"), time.Now()))
}

// addPlayers adds players with IDs such as <id 7> and names such as <name 7>, in
// no order. As pages split, SQLite leaves stale copies of some in their unused parts.
func addPlayers(tb testing.TB, db *sql.DB, count int) {
	tb.Helper()
	execute(tb, db, fmt.Sprintf(`
		WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < %d)
		INSERT INTO players (platform, account) SELECT 'discord', '<id ' || (n * n * n %% 999983) || '>' FROM numbers;
		INSERT INTO members (community, player, name)
		SELECT 'server' || (id %% 7), id, replace(account, 'id', 'name') FROM players;
		PRAGMA wal_checkpoint(TRUNCATE)`, count))
}

// withStaleCopies fills a store, and returns players whom deletion alone would not erase.
func withStaleCopies(t *testing.T, s *Store, settings Settings, secureDelete string) (ids []string) {
	slideTo(t, s, player("ada"), 1)
	db := connect(t, settings)
	execute(t, db, `PRAGMA secure_delete = `+secureDelete)
	addPlayers(t, db, 2000)
	copies := map[string]int{}
	for _, id := range regexp.MustCompile(`<id \d+>`).FindAllString(string(everyByte(t, settings.DataDir)), -1) {
		copies[id]++
		if copies[id] == 3 { // one more than the table's and the index's
			ids = append(ids, id)
		}
	}
	if len(ids) == 0 {
		t.Fatal("no row has a stale copy, so the test needs other rows")
	}
	return ids
}

// forgetAliased puts a player in the write-ahead log too, and forgets them.
func forgetAliased(t *testing.T, s *Store, id string) {
	check(t, s.Join(t.Context(), player(id), "elsewhere", "<alias>"))
	check(t, s.Forget(t.Context(), player(id), time.Now()))
}

// traces waits for the scrub, and returns what the files still hold of some players.
func traces(t *testing.T, s *Store, settings Settings, ids ...string) (found []string) {
	s.awaitScrub(t.Context(), time.Minute)
	files := everyByte(t, settings.DataDir)
	for _, id := range ids {
		for _, trace := range []string{id, strings.Replace(id, "id", "name", 1), "<alias>"} {
			if bytes.Contains(files, []byte(trace)) {
				found = append(found, trace)
			}
		}
	}
	return found
}

func TestForgetLeavesNoTraceInTheFilesDuringPlay(t *testing.T) {
	t.Parallel()
	for _, secureDelete := range []string{"ON", "OFF"} { // OFF, as another program would write
		settings := emptySQLite(t)
		s, log := newLoggedStore(t, settings)
		ids := withStaleCopies(t, s, settings, secureDelete)
		ids = []string{ids[0], ids[len(ids)/2], ids[len(ids)-1]}
		const newcomers = 30
		var playing sync.WaitGroup
		playing.Go(func() {
			for n := range newcomers {
				newcomer := player(fmt.Sprint("<id ", n*7919, " new>"))
				if err := s.Join(t.Context(), newcomer, "server1", strings.Repeat("long ", n*10)); err != nil {
					t.Error(err)
				}
			}
		})
		for _, id := range ids {
			forgetAliased(t, s, id)
		}
		playing.Wait()

		same(t, "the traces", traces(t, s, settings, ids...), nil)
		db := s.current.db
		check(t, checkIntegrity(t.Context(), db, "integrity_check"))
		members := number(t, db.readers, `SELECT count(*) FROM members JOIN players ON id = player`)
		same(t, "the members left", members, 2001+newcomers-len(ids))
		same(t, "the marks left", number(t, db.readers, `SELECT count(*) FROM claims`), 0)
		same(t, "the log", log.String(), "")
	}
}

func TestAScrubThatCannotFinishHoldsNobodyUpAndSurvivesAKill(t *testing.T) {
	settings := emptySQLite(t)
	s := newStore(t, settings)
	id := withStaleCopies(t, s, settings, "ON")[0]
	rebuilds := func() int { return number(t, connect(t, settings), `PRAGMA schema_version`) }
	before := rebuilds()
	release := hold(t, settings, `BEGIN DEFERRED; SELECT count(*) FROM players`) // as a backup does
	forgetAliased(t, s, id)
	slideTo(t, s, player("ada"), 2)

	// What a kill would leave: the files as they are between two transactions.
	killed := Settings{DataDir: t.TempDir()}
	check(t, s.write(t.Context(), func(context.Context, *sql.Tx) error {
		return cmp.Or(os.CopyFS(killed.DataDir, os.DirFS(settings.DataDir)), errUnchanged)
	}))
	restarted := newStore(t, killed)
	if len(traces(t, restarted, killed, id)) == 0 {
		t.Fatal("nothing was left to scrub")
	}
	check(t, restarted.Resume(t.Context()))
	same(t, "the traces after a restart", traces(t, restarted, killed, id), nil)

	release()
	same(t, "the traces once the reader has gone", traces(t, s, settings, id), nil)
	same(t, "how often the file was rebuilt", rebuilds()-before, 1)
}

func TestAScrubOfALargeFileLeavesNoCopy(t *testing.T) {
	settings := Settings{DataDir: filepath.Join(t.TempDir(), "the bot's data")}
	s := newStore(t, settings)
	const overTheCache = 3 << 20 // a smaller copy is never written out
	finish(t, s, player("ada"), day, overTheCache, time.Second, false)
	slideTo(t, s, player("<id 1>"), 1)

	forgetAliased(t, s, "<id 1>")
	same(t, "the traces", traces(t, s, settings, "<id 1>"), nil)
	files, err := fs.Glob(os.DirFS(settings.DataDir), "*")
	check(t, err)
	same(t, "the files", files, []string{forgottenFile, fileName, fileName + "-shm", fileName + "-wal"})
	same(t, "temp_store, in which 2 is memory", number(t, s.current.db.writers, `PRAGMA temp_store`), 2)
}

// everyByte reads the database and its write-ahead log.
func everyByte(t *testing.T, dir string) (all []byte) {
	for _, name := range []string{fileName, fileName + "-wal"} {
		content, err := os.ReadFile(filepath.Join(dir, name))
		check(t, err)
		all = append(all, content...)
	}
	return all
}
