package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

const fileName = "puzzlebot.db"

// A sqliteEngine keeps the database in a file in dir.
type sqliteEngine struct {
	dir string
}

func (e sqliteEngine) path() string         { return filepath.Join(e.dir, fileName) }
func (e sqliteEngine) String() string       { return "SQLite at " + e.path() }
func (sqliteEngine) dialect() goose.Dialect { return goose.DialectSQLite3 }
func (sqliteEngine) secrets() []string      { return nil }

func (sqliteEngine) hasTable() string {
	return `SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = $1)`
}

func (e sqliteEngine) absent() bool {
	_, err := os.Stat(e.path())
	return errors.Is(err, fs.ErrNotExist)
}

// create makes the file before SQLite can, to keep it from other users and
// because the system names the cause of a failure where SQLite does not. An
// existing file is never opened: closing it would drop SQLite's locks.
func (e sqliteEngine) create() error {
	if err := os.MkdirAll(filepath.Dir(e.path()), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(e.path(), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		e.unlockSideFiles()
		return nil
	} else if err != nil {
		return err
	}
	return file.Close()
}

// unlockSideFiles lets the store recover from a spell in which the database
// was read-only, for SQLite gave its own files the same mode and leaves them so.
func (e sqliteEngine) unlockSideFiles() {
	const ownerWrites = 0o200
	for _, name := range []string{e.path() + "-wal", e.path() + "-shm"} {
		if info, err := os.Stat(name); err == nil && info.Mode()&ownerWrites == 0 {
			_ = os.Chmod(name, info.Mode()|ownerWrites) // if it fails, so does the next write
		}
	}
}

func (e sqliteEngine) connect() (database, error) {
	path, err := filepath.Abs(e.path())
	if err != nil {
		return database{}, err
	}
	options := url.Values{
		"mode":    {"rw"},
		"_txlock": {"immediate"},
		"_pragma": {
			"busy_timeout(4000)",
			"synchronous(FULL)",  // a commit survives a power cut
			"secure_delete(ON)",  // what is deleted is overwritten
			"temp_store(MEMORY)", // and never copied to a temporary file
		},
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options.Encode()}
	readers, err := sql.Open("sqlite", address.String())
	if err != nil {
		return database{}, err
	}
	writers, err := sql.Open("sqlite", address.String())
	if err != nil {
		return database{}, errors.Join(err, readers.Close())
	}
	const readersAtOnce = 4
	readers.SetMaxOpenConns(readersAtOnce)
	readers.SetMaxIdleConns(readersAtOnce)
	// SQLite has one writer at a time, and it is quicker to queue for a
	// connection than to poll for the lock.
	writers.SetMaxOpenConns(1)
	return database{readers, writers}, nil
}

// prepare turns on the write-ahead log, with which readers never wait.
func (sqliteEngine) prepare(ctx context.Context, db database) error {
	_, err := db.writers.ExecContext(ctx, `PRAGMA journal_mode = WAL`)
	return err
}

// scrub reaches what secure_delete misses: the stray copies of a row that page
// splits leave, and the earlier pages in the write-ahead log. VACUUM would hold
// up play for seconds, so it rewrites only the small tables that name people.
func (sqliteEngine) scrub(ctx context.Context, db database) error {
	err := db.transact(ctx, func(ctx context.Context, tx *sql.Tx) error {
		const rewrite = `
			CREATE TEMP TABLE kept AS SELECT * FROM %[1]s;
			DELETE FROM %[1]s;
			INSERT INTO %[1]s SELECT * FROM kept;
			DROP TABLE kept;`
		_, err := tx.ExecContext(ctx, fmt.Sprintf(rewrite, "players")+fmt.Sprintf(rewrite, "members"))
		return err
	})
	if err != nil {
		return err
	}
	var busy bool
	var logged, copied int
	err = db.writers.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &logged, &copied)
	if err == nil && busy {
		return errors.New("a long read keeps deleted data in the write-ahead log")
	}
	return err
}

func (e sqliteEngine) inspect(ctx context.Context, db database) error {
	var verdict string
	if err := db.readers.QueryRowContext(ctx, `PRAGMA quick_check(1)`).Scan(&verdict); err != nil {
		return err
	}
	if verdict != "ok" {
		return fmt.Errorf("%w: %s", errDamaged, strings.Join(strings.Fields(verdict), " "))
	}
	return nil
}

var errDamaged = errors.New("the file is damaged")

func (e sqliteEngine) classify(err error) (extent, string) {
	code := 0
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		code = failure.Code()
	}
	_, fromSystem := errors.AsType[*fs.PathError](err)
	switch primary := code & 0xff; {
	case primary == codes.SQLITE_FULL, errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT), errors.Is(err, syscall.EFBIG),
		code == codes.SQLITE_IOERR_WRITE, code == codes.SQLITE_IOERR_SHMSIZE:
		return writing, "The disk is full or refuses writes: free some space for PUZZLEBOT_DATA_DIR."
	case primary == codes.SQLITE_READONLY, primary == codes.SQLITE_CANTOPEN, primary == codes.SQLITE_PERM, fromSystem:
		return writing, "Make PUZZLEBOT_DATA_DIR a folder in which the bot's user can write every file, or set PUZZLEBOT_DATABASE_URL."
	case primary == codes.SQLITE_CORRUPT, primary == codes.SQLITE_NOTADB, errors.Is(err, errDamaged):
		return everything, "Restore " + fileName + " from a backup, or move it away to start afresh."
	case primary == codes.SQLITE_BUSY, errors.Is(err, context.DeadlineExceeded):
		return writing, "Close any other program that holds " + fileName + " locked, and check that the disk responds."
	}
	return everything, "Check the disk that holds PUZZLEBOT_DATA_DIR, and that " + fileName + " is puzzlebot's own."
}
