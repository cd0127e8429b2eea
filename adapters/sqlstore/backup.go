package sqlstore

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Backup copies a SQLite store, which may be in use, to a new file. The file
// appears whole or not at all, and an existing one is never replaced. The
// store is copied as it is, whichever release made it.
func (s *Store) Backup(ctx context.Context, file string) error {
	if err := s.checkBackup(); err != nil {
		return err
	}
	if err := s.copyTo(ctx, file); err != nil {
		return fmt.Errorf("backing up %s to %s: %w", s.engine, file, err)
	}
	return nil
}

// BackupTo is Backup to a stream. It writes nothing until the copy is whole.
func (s *Store) BackupTo(ctx context.Context, w io.Writer) error {
	if err := s.checkBackup(); err != nil {
		return err
	}
	if err := s.stream(ctx, w); err != nil {
		return fmt.Errorf("backing up %s: %w", s.engine, err)
	}
	return nil
}

func (s *Store) checkBackup() error {
	if !s.isSQLite() {
		return errors.New("the store is in PostgreSQL: back it up with pg_dump")
	}
	if s.engine.absent() {
		return fmt.Errorf("%s: there is nothing to back up; check PUZZLEBOT_DATA_DIR", s.engine)
	}
	return nil
}

// stream goes through a temporary file, since SQLite can write only to one.
func (s *Store) stream(ctx context.Context, w io.Writer) error {
	temporary, err := os.CreateTemp("", "puzzlebot-backup")
	if err != nil {
		return err
	}
	defer os.Remove(temporary.Name())
	defer temporary.Close()
	if err := s.vacuumInto(ctx, temporary.Name()); err != nil {
		return err
	}
	// A closed pipe ends the process at once. Where an open file can be removed, that then leaves no copy.
	_ = os.Remove(temporary.Name())
	_, err = io.Copy(w, temporary)
	return err
}

func (s *Store) vacuumInto(ctx context.Context, emptyFile string) error {
	db, err := s.engine.connect()
	if err != nil {
		return err
	}
	defer db.close()
	_, err = db.readers.ExecContext(ctx, `VACUUM INTO $1`, emptyFile)
	return err
}

func (s *Store) copyTo(ctx context.Context, file string) error {
	// An absolute path cannot be mistaken by SQLite for a URI.
	file, err := filepath.Abs(file)
	if err != nil {
		return err
	}
	if _, err := os.Lstat(file); err == nil {
		return fs.ErrExist
	}
	partial, err := os.CreateTemp(filepath.Dir(file), filepath.Base(file)+".partial")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	defer partial.Close()

	if err := s.vacuumInto(ctx, partial.Name()); err != nil {
		return err
	}
	if err := errors.Join(partial.Sync(), partial.Close()); err != nil {
		return err
	}
	return linkOrRename(partial.Name(), file)
}

// linkOrRename gives a file a new name. Unlike a rename, a link fails if the
// name is taken, but some file systems have none.
func linkOrRename(from, to string) error {
	if err := os.Link(from, to); err == nil || errors.Is(err, fs.ErrExist) {
		return err
	}
	return os.Rename(from, to)
}
