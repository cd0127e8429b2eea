package sqlstore

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// An opening is one try at opening the database, shared by all who wait for it.
type opening struct {
	done chan struct{} // closed once db or err is set
	db   database
	err  error
}

var (
	errClosed   = errors.New("the store is closed")
	errVanished = errors.New("the file was removed while in use")
)

// migrationLimit is generous because a migration may rewrite every row.
const migrationLimit = 10 * time.Minute

// open returns the open database. The work is done apart from ctx, so that a
// migration gets done even if it outlasts the patience of everyone who asks.
func (s *Store) open(ctx context.Context) (*opening, error) {
	s.mu.Lock()
	if s.life.Err() != nil {
		s.mu.Unlock()
		return nil, errClosed
	}
	try := s.current
	if try == nil {
		try = &opening{done: make(chan struct{})}
		s.current = try
		s.openers.Go(func() {
			defer close(try.done)
			if try.db, try.err = s.setUp(); try.err != nil {
				s.forsake(try)
			}
		})
	}
	s.mu.Unlock()

	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-try.done:
		if try.err != nil {
			return nil, try.err
		}
		return try, nil
	}
}

func (s *Store) setUp() (database, error) {
	if err := s.engine.create(); err != nil {
		return database{}, err
	}
	db, _, err := s.reach(s.life)
	if err != nil {
		return database{}, err
	}
	ctx, cancel := context.WithTimeout(s.life, migrationLimit)
	defer cancel()
	if err := migrate(ctx, s.engine, db, migrations(s.engine)); err != nil {
		db.close()
		return database{}, err
	}
	return db, nil
}

// reach connects and reads the schema's version. It changes nothing, and
// refuses a database from a newer release.
func (s *Store) reach(ctx context.Context) (database, int, error) {
	ctx, cancel := context.WithTimeout(ctx, s.patience)
	defer cancel()
	db, err := s.engine.connect()
	if err != nil {
		return database{}, 0, err
	}
	version, err := storedVersion(ctx, s.engine, db)
	if err == nil && version > schemaVersion {
		err = fmt.Errorf("%w: it has version %d, and this release knows up to %d", errNewer, version, schemaVersion)
	}
	if err != nil {
		db.close()
		return database{}, 0, err
	}
	return db, version, nil
}

// forsake makes the next use open the database anew, unless somebody else has
// seen to that already.
func (s *Store) forsake(try *opening) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current != try {
		return false
	}
	s.current = nil
	return true
}

// discard drops the connections after a fault, because they can outlive its
// cause: SQLite's stay read-only, and PostgreSQL's stay with a demoted server.
func (s *Store) discard(opened *opening) bool {
	if !s.forsake(opened) {
		return false
	}
	opened.db.close()
	return true
}
