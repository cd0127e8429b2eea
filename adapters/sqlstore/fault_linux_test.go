package sqlstore

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"puzzlebot/bot/store"
)

// alone runs the test again in a process of its own, where it may change the
// user or a limit, and reports whether this is that process.
func alone(t *testing.T) bool {
	const variable = "PUZZLEBOT_TEST_ALONE"
	if os.Getenv(variable) != "" {
		return true
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), variable+"=1", "TMPDIR=/tmp", "GOTMPDIR=/tmp", "GOCOVERDIR=")
	if output, err := child.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
	return false
}

// A limit on the size of files stands in for the disk, as it needs no mount
// and binds root too.
func TestAFullDisk(t *testing.T) {
	if !alone(t) {
		return
	}
	var roomy syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &roomy))
	s, log := newLoggedStore(t, emptySQLite(t))

	for n, room := range []uint64{0, 100} { // before the first move, and after it
		check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: room, Max: roomy.Max}))
		fails(t, s)
		_, _ = s.Attempt(t.Context(), player("ada"), store.Daily.On(day)) // a read that works is no recovery
		diagnosed(t, s, "file too large", "disk is full")
		log.expect(t, n+1, n)

		check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &roomy))
		slideTo(t, s, player("ada"), n+1)
		log.expect(t, n+1, n+1)
	}
	contains(t, log.String(), "disk is full")
}

func TestAScrubWithNoRoomStopsNoPlayAndIsFinishedLater(t *testing.T) {
	t.Parallel()
	if !alone(t) {
		return
	}
	var roomy syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &roomy))
	settings := emptySQLite(t)
	s, log := newLoggedStore(t, settings)
	id := withStaleCopies(t, s, settings, "ON")[0]
	size := len(everyByte(t, settings.DataDir))

	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(size / 2), Max: roomy.Max}))
	check(t, s.Forget(t.Context(), player(id), time.Now()))
	log.await("could not scrub")
	slideTo(t, s, player("ada"), 2)

	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &roomy))
	restarted := newStore(t, settings)
	check(t, restarted.Resume(t.Context()))
	same(t, "the traces", traces(t, restarted, settings, id), nil)
	log.expect(t, 0, 0)
}

func TestAFolderRemovedDuringPlayIsNoticed(t *testing.T) {
	settings := emptySQLite(t)
	s, log := newLoggedStore(t, settings)
	slideTo(t, s, player("ada"), 1)
	check(t, os.RemoveAll(settings.DataDir))
	if _, err := slide(t.Context(), s, player("ada")); !errors.Is(err, errVanished) {
		t.Errorf("got %v, want %v", err, errVanished)
	}
	slideTo(t, s, player("ada"), 1)
	slideTo(t, newStore(t, settings), player("ada"), 2)
	log.expect(t, 1, 1)
}

func TestAnUnwritableFolderOrFile(t *testing.T) {
	if !alone(t) {
		return
	}
	if os.Getuid() == 0 { // for whom nothing is unwritable
		const nobody = 65534
		check(t, syscall.Setuid(nobody))
	}
	settings := Settings{DataDir: t.TempDir()}
	for n, path := range []string{settings.DataDir, settings.DataDir, filepath.Join(settings.DataDir, fileName)} {
		s, log := newLoggedStore(t, settings)
		check(t, os.Chmod(path, 0o500))
		fails(t, s)
		diagnosed(t, s, settings.DataDir, "can write")

		check(t, os.Chmod(path, 0o700))
		slideTo(t, s, player("ada"), n+1)
		log.expect(t, 1, 1)
		check(t, s.Close())
	}
}

func TestWhatRootRestoresBelongsToTheBot(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can give a file away")
	}
	const botUser = 65532
	settings := Settings{DataDir: t.TempDir()}
	check(t, os.Chown(settings.DataDir, botUser, botUser))
	for range 2 { // into an empty folder, and over a database
		restoreAndMove(t, settings, readFile(t, "testdata/version1.db"), 2)
		info, err := os.Stat(filepath.Join(settings.DataDir, fileName))
		check(t, err)
		same(t, "the owner", info.Sys().(*syscall.Stat_t).Uid, botUser)
	}
}
