package sqlstore

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// fails makes moves that must fail, enough to show that a fault is logged once.
func fails(t *testing.T, store *Store) {
	t.Helper()
	for range 3 {
		if _, err := slide(t.Context(), store, player("ada")); err == nil {
			t.Fatal("a move was accepted")
		}
	}
}

func TestAHealthyStoreIsDiagnosedWithoutChange(t *testing.T) {
	onBoth(t, func(t *testing.T, settings Settings) {
		store, log := newLoggedStore(t, settings)
		for _, state := range []string{"set up on first use", "schema version"} {
			for range 2 {
				finding := store.Diagnose(t.Context())[0]
				contains(t, finding.Fact, state)
				same(t, "the remedy", finding.Remedy, "")
			}
			_, err := slide(t.Context(), store, player("ada"))
			check(t, err)
		}
		log.tells(t, 0, 0)
	})
}

func TestAFileInPlaceOfTheFolder(t *testing.T) {
	settings := Settings{DataDir: filepath.Join(t.TempDir(), "data")}
	check(t, os.WriteFile(settings.DataDir, nil, 0o600))
	store, log := newLoggedStore(t, settings)
	fails(t, store)
	diagnosed(t, store, settings.DataDir, "PUZZLEBOT_DATA_DIR")

	check(t, os.Remove(settings.DataDir))
	slideTo(t, store, player("ada"), 1)
	log.tells(t, 1, 1)
}

func TestADamagedFileIsKeptUntilItIsReplaced(t *testing.T) {
	settings := emptySQLite(t)
	restore(t, "fault.go", settings.DataDir)
	store, log := newLoggedStore(t, settings)
	fails(t, store)
	diagnosed(t, store, "not a database", "from a backup")
	same(t, "the file", readFile(t, filepath.Join(settings.DataDir, fileName)), readFile(t, "fault.go"))

	restore(t, "testdata/version1.db", settings.DataDir)
	slideTo(t, store, player("ada"), 2)
	log.tells(t, 1, 1)
}

func TestDiagnoseFindsDamageDeepInTheFile(t *testing.T) {
	settings := emptySQLite(t)
	restore(t, "testdata/version1.db", settings.DataDir)
	file := filepath.Join(settings.DataDir, fileName)
	content := readFile(t, file)
	clear(content[len(content)-2*4096:][:4096])
	check(t, os.WriteFile(file, content, 0o600))
	diagnosed(t, newStore(t, settings), fileName, "from a backup")
}

func TestACallerWhoLeavesIsNoFault(t *testing.T) {
	onBoth(t, func(t *testing.T, settings Settings) {
		store, log := newLoggedStore(t, settings)
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := slide(ctx, store, player("ada")); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want %v", err, context.Canceled)
		}
		slideTo(t, store, player("ada"), 1)
		log.tells(t, 0, 0)
	})
}
