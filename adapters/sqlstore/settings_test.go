package sqlstore

import (
	"bytes"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"puzzlebot/bot/store"
)

func here() store.Community { return store.Community{Platform: "discord", ID: "here"} }

func everySetting() store.Settings {
	return store.Settings{PostChannel: "3001", PostMinute: 540, PostOff: true, Zone: "Asia/Seoul", Language: "ko", Goal: "snail", PrivateAnswers: true}
}

func put(t *testing.T, records *Store, community store.Community, settings store.Settings) {
	t.Helper()
	stored, err := records.UpdateSettings(t.Context(), community, func(s *store.Settings) { *s = settings })
	check(t, err)
	same(t, "the outcome", stored, settings)
}

func hasSettings(t *testing.T, records *Store, want map[store.Community]store.Settings) {
	t.Helper()
	all, err := records.AllSettings(t.Context())
	check(t, err)
	same(t, "the settings", all, want)
}

func TestSettingsAreKeptOnlyWhileTheyDifferFromTheDefaults(t *testing.T) {
	onEach(t, func(t *testing.T, settings Settings) {
		records, namesake := newStore(t, settings), store.Community{Platform: "slack", ID: "here"}
		put(t, records, here(), everySetting())
		put(t, records, namesake, store.Settings{Goal: "'; --"})
		hasSettings(t, records, map[store.Community]store.Settings{here(): everySetting(), namesake: {Goal: "'; --"}})
		put(t, records, namesake, store.Settings{})
		hasSettings(t, records, map[store.Community]store.Settings{here(): everySetting()})
	})
}

func TestAnAccountIsKeptOnlyWithItsSettings(t *testing.T) {
	onEach(t, func(t *testing.T, settings Settings) {
		records, owned := newStore(t, settings), store.Settings{Goal: "snail", Account: "7"}
		put(t, records, here(), owned)
		hasSettings(t, records, map[store.Community]store.Settings{here(): owned})
		_, err := records.Claim(t.Context(), "post", store.Claim{Holder: "a", Until: time.Now()}, time.Now().AddDate(100, 0, 0))
		check(t, err)
		stored, err := records.UpdateSettings(t.Context(), here(), func(*store.Settings) {})
		check(t, err)
		same(t, "a century on", stored, owned)

		put(t, records, here(), store.Settings{Account: "7"})
		hasSettings(t, records, map[store.Community]store.Settings{})
		same(t, "claims that name the server", number(t, connect(t, settings), `SELECT count(*) FROM claims WHERE task LIKE '%here'`), 0)
	})
}

func TestNoChangeToSettingsIsLostToAnother(t *testing.T) {
	onEach(t, func(t *testing.T, settings Settings) {
		stores := []*Store{newStore(t, settings), newStore(t, settings)}
		var changes sync.WaitGroup
		for i := range 10 {
			changes.Go(func() {
				if _, err := stores[i%2].UpdateSettings(t.Context(), here(), func(s *store.Settings) { s.PostMinute++ }); err != nil {
					t.Error(err)
				}
			})
		}
		changes.Wait()
		hasSettings(t, stores[0], map[store.Community]store.Settings{here(): {PostMinute: 10}})
	})
}

func TestABackupHoldsTheSettings(t *testing.T) {
	first, second, file := newStore(t, emptySQLite(t)), newStore(t, emptySQLite(t)), filepath.Join(t.TempDir(), "backup.db")
	put(t, first, here(), everySetting())
	check(t, first.Backup(t.Context(), file))
	_, err := second.Restore(t.Context(), bytes.NewReader(readFile(t, file)))
	check(t, err)
	hasSettings(t, second, map[store.Community]store.Settings{here(): everySetting()})
}
