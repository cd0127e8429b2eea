package sqlstore

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	"puzzlebot/bot/store"
)

func TestBackupDuringPlayHoldsEveryEarlierMove(t *testing.T) {
	settings := emptySQLite(t)
	folder := t.TempDir()
	live := newStore(t, settings)
	slideTo(t, live, player("ada"), 1)

	var shown atomic.Int32
	var playing sync.WaitGroup
	ctx, stop := context.WithCancel(t.Context())
	defer playing.Wait()
	defer stop()
	playing.Go(func() {
		for ctx.Err() == nil {
			if _, err := slide(t.Context(), live, player("ada")); err != nil {
				t.Error(err)
			}
			shown.Add(1)
		}
	})

	const backups = 5
	for n := range backups {
		file := filepath.Join(folder, "it's no. "+strconv.Itoa(n))
		before := int(shown.Load()) + 1
		check(t, newStore(t, settings).Backup(t.Context(), file))

		elsewhere := emptySQLite(t)
		placeFile(t, file, elsewhere.DataDir)
		restored := newStore(t, elsewhere)
		same(t, "the copy's remedy", restored.Diagnose(t.Context())[0].Remedy, "")
		attempt, err := restored.Attempt(t.Context(), player("ada"), store.Daily.On(day))
		check(t, err)
		if len(attempt.Tiles) < before {
			t.Errorf("the copy has %d moves of %d", len(attempt.Tiles), before)
		}
	}
	files, err := os.ReadDir(folder)
	check(t, err)
	same(t, "files made", len(files), backups)
}

func TestBackupNeverOverwrites(t *testing.T) {
	settings := emptySQLite(t)
	s := newStore(t, settings)
	slideTo(t, s, player("ada"), 1)
	precious := filepath.Join(t.TempDir(), "precious")
	check(t, os.WriteFile(precious, []byte("keep"), 0o600))

	for _, file := range []string{precious, filepath.Join(settings.DataDir, fileName), settings.DataDir} {
		if err := s.Backup(t.Context(), file); !errors.Is(err, fs.ErrExist) {
			t.Errorf("backing up to %s: got %v, want %v", file, err, fs.ErrExist)
		}
	}
	same(t, "the file", string(readFile(t, precious)), "keep")
	slideTo(t, s, player("ada"), 2)
}

func TestAFailedBackupSaysWhyAndLeavesNoFile(t *testing.T) {
	damaged := emptySQLite(t)
	placeFile(t, "backup.go", damaged.DataDir)
	for cause, settings := range map[string]Settings{
		"nothing to back up": emptySQLite(t),
		"not a database":     damaged,
		"pg_dump":            {DatabaseURL: "postgres://127.0.0.1/unused"},
	} {
		folder := t.TempDir()
		err := newStore(t, settings).Backup(t.Context(), filepath.Join(folder, "copy.db"))
		if err == nil {
			t.Fatalf("no error, want %q", cause)
		}
		contains(t, err.Error(), cause)
		files, err := os.ReadDir(folder)
		check(t, err)
		same(t, "files left", len(files), 0)
	}
}

// A checkingWriter calls check before each write.
type checkingWriter struct {
	io.Writer
	check func()
}

func (w checkingWriter) Write(data []byte) (int, error) {
	w.check()
	return w.Writer.Write(data)
}

func TestAStreamedBackupRestoresAndLeavesNoCopy(t *testing.T) {
	first := newStore(t, emptySQLite(t))
	second := newStore(t, emptySQLite(t))
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	noCopy := func() {
		left, err := os.ReadDir(temporary)
		check(t, err)
		same(t, "temporary files", len(left), 0)
	}
	var backup bytes.Buffer
	if err := first.BackupTo(t.Context(), &backup); err == nil || backup.Len() > 0 {
		t.Errorf("with nothing to back up: %d bytes and %v", backup.Len(), err)
	}
	slideTo(t, first, player("ada"), 1)
	check(t, first.BackupTo(t.Context(), checkingWriter{&backup, noCopy}))
	noCopy()
	_, err := second.Restore(t.Context(), &backup)
	check(t, err)
	slideTo(t, second, player("ada"), 2)
}
