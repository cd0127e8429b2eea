package sqlstore

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// backupAfter returns a backup in which ada has made some moves.
func backupAfter(t *testing.T, moves int, statements ...string) []byte {
	settings := emptySQLite(t)
	file := filepath.Join(t.TempDir(), "backup.db")
	s := newStore(t, settings)
	for n := range moves {
		slideTo(t, s, player("ada"), n+1)
	}
	for _, statement := range statements {
		execute(t, s.current.db.writers, statement)
	}
	check(t, s.Backup(t.Context(), file))
	return readFile(t, file)
}

// restoreAndMove restores a backup, after which ada's next move must be her nth.
func restoreAndMove(t *testing.T, settings Settings, backup []byte, n int) (kept string) {
	s := newStore(t, settings)
	kept, err := s.Restore(t.Context(), bytes.NewReader(backup))
	check(t, err)
	slideTo(t, s, player("ada"), n)
	check(t, s.Close())
	return kept
}

func TestRestoreAndUndo(t *testing.T) {
	settings := emptySQLite(t)
	same(t, "the file kept from an empty folder", restoreAndMove(t, settings, backupAfter(t, 3), 4), "")
	kept := restoreAndMove(t, settings, readFile(t, "testdata/version1.db"), 2)
	restoreAndMove(t, settings, readFile(t, kept), 5)
}

func TestRestoreKeepsWhatAKilledBotLeftInItsLog(t *testing.T) {
	running := emptySQLite(t)
	killed := Settings{DataDir: t.TempDir()}
	s := newStore(t, running)
	for n := range 3 {
		slideTo(t, s, player("ada"), n+1)
	}
	check(t, os.CopyFS(killed.DataDir, os.DirFS(running.DataDir)))
	kept := restoreAndMove(t, killed, backupAfter(t, 1), 2)
	restoreAndMove(t, killed, readFile(t, kept), 4)
}

func TestRestoreKeepsADamagedDatabase(t *testing.T) {
	settings := emptySQLite(t)
	placeFile(t, "restore.go", settings.DataDir)
	kept := restoreAndMove(t, settings, backupAfter(t, 1), 2)
	sameBytes(t, "the file kept", readFile(t, kept), readFile(t, "restore.go"))
}

func TestRestoreRefusesABadFileAndChangesNothing(t *testing.T) {
	good := backupAfter(t, 1)
	holed := bytes.Clone(good)
	clear(holed[len(holed)-2*4096:][:4096])
	for name, c := range map[string]struct {
		backup []byte
		want   string
	}{
		"empty":            {nil, "does not hold puzzlebot's tables"},
		"text":             {readFile(t, "restore.go"), "not a database"},
		"short of a page":  {good[:len(good)-4096], "not a usable backup"},
		"short of a byte":  {good[:len(good)-1], "cut short"},
		"with a hole":      {holed, "not a usable backup"},
		"another's":        {backupAfter(t, 1, `DROP TABLE attempts`), "does not hold puzzlebot's tables"},
		"without settings": {backupAfter(t, 1, `DROP TABLE community_settings`), "does not hold puzzlebot's tables"},
		"newer":            {backupAfter(t, 1, raiseVersion), "newer release"},
	} {
		t.Run(name, func(t *testing.T) {
			settings := emptySQLite(t)
			placeFile(t, "testdata/version1.db", settings.DataDir)
			_, err := newStore(t, settings).Restore(t.Context(), bytes.NewReader(c.backup))
			if err == nil {
				t.Fatal("it was restored")
			}
			contains(t, err.Error(), c.want)
			files, err := os.ReadDir(settings.DataDir)
			check(t, err)
			same(t, "the number of files", len(files), 1)
			left := readFile(t, filepath.Join(settings.DataDir, fileName))
			sameBytes(t, "the database", left, readFile(t, "testdata/version1.db"))
		})
	}
}

func TestRestoreRefusesAnIdleBot(t *testing.T) {
	settings := emptySQLite(t)
	backup := backupAfter(t, 5)
	placeFile(t, "testdata/version1.db", settings.DataDir)
	running := newStore(t, settings)
	check(t, running.Resume(t.Context()))
	if _, err := newStore(t, settings).Restore(t.Context(), bytes.NewReader(backup)); !errors.Is(err, errInUse) {
		t.Errorf("got %v, want %v", err, errInUse)
	}
	slideTo(t, running, player("ada"), 2)
}
