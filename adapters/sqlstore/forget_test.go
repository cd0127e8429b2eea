package sqlstore

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"puzzlebot/bot"
)

func TestForgetLeavesNoRowAndSparesOthers(t *testing.T) {
	onBoth(t, func(t *testing.T, settings Settings) {
		store := newStore(t, settings)
		for _, user := range []string{"bo", "ada"} {
			check(t, store.Join(t.Context(), player(user), "here", user))
			finish(t, store, player(user), day, 3, time.Second, false)
		}
		check(t, store.Join(t.Context(), player("ada"), "there", "ada"))
		check(t, store.Forget(t.Context(), player("ada")))
		check(t, store.Forget(t.Context(), player("a stranger")))

		for _, table := range []string{"players", "members", "attempts"} {
			var rows int
			check(t, connect(t, settings).QueryRow(`SELECT count(*) FROM `+table).Scan(&rows))
			same(t, "rows in "+table, rows, 1)
		}
		standings, err := store.Standings(t.Context(), "discord", "here", bot.Days{})
		check(t, err)
		same(t, "who is left", standings, []bot.Standing{{User: "bo", Name: "bo", Solved: 1, Unassisted: 1, Time: time.Second}})
	})
}

// As pages split, SQLite leaves stray copies of a few rows in their unused
// parts. Those are the players that this test forgets.
func TestForgetLeavesNoTraceInTheFiles(t *testing.T) {
	settings := emptySQLite(t)
	store := newStore(t, settings)
	slideTo(t, store, player("ada"), 1)
	db := connect(t, settings)
	execute(t, db, `
		WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 3000)
		INSERT INTO players (platform, account) SELECT 'discord', '<id ' || (n * n * n % 99989) || '>' FROM numbers;
		INSERT INTO members SELECT 'server' || (id % 7), id, replace(account, 'id', 'name') FROM players;
		PRAGMA wal_checkpoint(TRUNCATE)`)

	copies := map[string]int{}
	var strays []string
	for _, id := range regexp.MustCompile(`<id \d+>`).FindAllString(string(everyByte(t, settings.DataDir)), -1) {
		if copies[id]++; copies[id] == 3 { // one more than the table's and the index's
			strays = append(strays, id)
		}
	}
	if len(strays) == 0 {
		t.Fatal("no row has a stray copy, so the test needs other rows")
	}
	for _, id := range strays[:min(len(strays), 5)] {
		check(t, store.Join(t.Context(), player(id), "elsewhere", "<alias>")) // into the write-ahead log
		check(t, store.Forget(t.Context(), player(id)))
		for _, trace := range []string{id, strings.Replace(id, "id", "name", 1), "<alias>"} {
			if bytes.Contains(everyByte(t, settings.DataDir), []byte(trace)) {
				t.Errorf("%s is still in the files", trace)
			}
		}
	}
	slideTo(t, store, player("ada"), 2)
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
