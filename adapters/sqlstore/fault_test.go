package sqlstore

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

// fails makes moves that must fail, enough to show that a fault is logged once.
func fails(t *testing.T, s *Store) {
	t.Helper()
	for range 3 {
		if _, err := slide(t.Context(), s, player("ada")); err == nil {
			t.Fatal("a move was accepted")
		}
	}
}

func TestAHealthyStoreIsDiagnosedWithoutChange(t *testing.T) {
	onEach(t, func(t *testing.T, settings Settings) {
		s, log := newLoggedStore(t, settings)
		for _, state := range []string{"set up on first use", "schema version"} {
			for range 2 {
				finding := s.Diagnose(t.Context())[0]
				contains(t, finding.Fact, state)
				same(t, "the remedy", finding.Remedy, "")
			}
			_, err := slide(t.Context(), s, player("ada"))
			check(t, err)
		}
		log.expect(t, 0, 0)
	})
}

func TestAFileInPlaceOfTheFolder(t *testing.T) {
	settings := Settings{DataDir: filepath.Join(t.TempDir(), "data")}
	check(t, os.WriteFile(settings.DataDir, nil, 0o600))
	s, log := newLoggedStore(t, settings)
	fails(t, s)
	diagnosed(t, s, settings.DataDir, "PUZZLEBOT_DATA_DIR")

	check(t, os.Remove(settings.DataDir))
	slideTo(t, s, player("ada"), 1)
	log.expect(t, 1, 1)
}

func TestADamagedFileIsKeptUntilItIsReplaced(t *testing.T) {
	settings := emptySQLite(t)
	placeFile(t, "fault.go", settings.DataDir)
	s, log := newLoggedStore(t, settings)
	fails(t, s)
	diagnosed(t, s, "not a database", "from a backup")
	sameBytes(t, "the file", readFile(t, filepath.Join(settings.DataDir, fileName)), readFile(t, "fault.go"))

	placeFile(t, "testdata/version1.db", settings.DataDir)
	slideTo(t, s, player("ada"), 2)
	log.expect(t, 1, 1)
}

func TestDiagnoseFindsDamageDeepInTheFile(t *testing.T) {
	settings := emptySQLite(t)
	placeFile(t, "testdata/version1.db", settings.DataDir)
	file := filepath.Join(settings.DataDir, fileName)
	content := readFile(t, file)
	clear(content[len(content)-2*4096:][:4096])
	check(t, os.WriteFile(file, content, 0o600))
	diagnosed(t, newStore(t, settings), fileName, "from a backup")
}

func TestEveryoneWaitingForALockIsToldInTime(t *testing.T) {
	onEach(t, func(t *testing.T, settings Settings) {
		s, log := newLoggedStore(t, settings)
		slideTo(t, s, player("ada"), 1)
		lock := `BEGIN IMMEDIATE`
		if settings.DatabaseURL != "" {
			lock = `BEGIN; LOCK TABLE boards`
		}
		release := hold(t, settings, lock)

		s.timeout = 50 * time.Millisecond
		var players sync.WaitGroup
		for range 100 {
			players.Go(func() {
				if _, err := slide(t.Context(), s, player("ada")); !errors.Is(err, context.DeadlineExceeded) {
					t.Errorf("got %v, want %v", err, context.DeadlineExceeded)
				}
			})
		}
		players.Wait()
		s.timeout = timeout
		release()
		slideTo(t, s, player("ada"), 2)
		contains(t, log.String(), "no answer within 50ms")
		log.expect(t, 1, 1)
	})
}

// Opening a connection takes no context, so it must never wait for a lock.
func TestConnectingWaitsForNoLockAndIsDurable(t *testing.T) {
	settings := emptySQLite(t)
	placeFile(t, "testdata/version1.db", settings.DataDir)
	release := hold(t, settings, `PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE`)
	db := connect(t, settings)
	conn, err := db.Conn(t.Context())
	check(t, err)
	check(t, conn.Close())
	release()

	const full = 2
	execute(t, db, `PRAGMA journal_mode = WAL; SELECT count(*) FROM players`)
	same(t, "PRAGMA synchronous", number(t, db, `PRAGMA synchronous`), full)
}

func TestDiagnosisDuringTheFirstMigration(t *testing.T) {
	onEach(t, func(t *testing.T, settings Settings) {
		s := newStore(t, settings)
		slideTo(t, s, player("ada"), 1)
		const staleVersion = 0 // read just before the migration committed
		check(t, s.probeWriting(t.Context(), s.current.db, staleVersion))
	})
}

func TestAnotherProgramsTableIsDiagnosed(t *testing.T) {
	onEach(t, func(t *testing.T, settings Settings) {
		s := newStore(t, settings)
		check(t, s.engine.create())
		execute(t, connect(t, settings), `CREATE TABLE members (id integer)`)
		diagnosed(t, s, "members", "of its own")
	})
}

func TestACallerWhoLeavesIsNoFault(t *testing.T) {
	onEach(t, func(t *testing.T, settings Settings) {
		s, log := newLoggedStore(t, settings)
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		if _, err := slide(ctx, s, player("ada")); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want %v", err, context.Canceled)
		}
		slideTo(t, s, player("ada"), 1)
		log.expect(t, 0, 0)
	})
}
