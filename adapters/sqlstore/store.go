// Package sqlstore keeps the daily puzzle in SQLite or PostgreSQL.
//
// The two share every query. What differs, which is how to connect and how to
// read an error, is in sqlite.go and postgres.go.
package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"sync"
	"time"

	"puzzlebot/bot"
)

// Settings say where the data lives.
type Settings struct {
	// DatabaseURL names a PostgreSQL database. Without it, SQLite is used.
	DatabaseURL string
	// DataDir is the folder for SQLite's files. It is made when first needed.
	DataDir string
}

// patience is how long a player waits to hear that the store is unavailable.
const patience = 5 * time.Second

// A Store is a [bot.Store]. It opens and migrates its database on first use,
// and again after a fault, so it needs no restart to recover.
type Store struct {
	engine   engine
	health   health
	patience time.Duration

	life    context.Context // ends at Close
	end     context.CancelFunc
	openers sync.WaitGroup

	mu      sync.Mutex
	current *opening // nil until the next use
}

var _ bot.Store = (*Store)(nil)

// New returns a Store without touching the disk or the network. Each fault's
// cause and its end go to log, which may be nil.
func New(settings Settings, log *slog.Logger) *Store {
	if log == nil {
		log = slog.New(slog.DiscardHandler)
	}
	s := &Store{engine: sqliteEngine{settings.DataDir}, patience: patience}
	if settings.DatabaseURL != "" {
		s.engine = postgresEngine{settings.DatabaseURL}
	}
	s.health.log = log
	s.life, s.end = context.WithCancel(context.Background())
	return s
}

// Close releases the database. The Store cannot be used afterwards.
func (s *Store) Close() error {
	s.mu.Lock()
	s.end()
	s.mu.Unlock()
	s.openers.Wait()

	s.mu.Lock()
	defer s.mu.Unlock()
	last := s.current
	s.current = nil
	if last == nil {
		return nil
	}
	return last.db.close()
}

// read runs queries that change nothing.
func (s *Store) read(ctx context.Context, query func(context.Context, *sql.DB) error) error {
	return s.use(ctx, everything, func(ctx context.Context, db database) error { return query(ctx, db.readers) })
}

// write runs change in a transaction.
func (s *Store) write(ctx context.Context, change func(context.Context, *sql.Tx) error) error {
	return s.use(ctx, writing, func(ctx context.Context, db database) error {
		if err := db.transact(ctx, change); errors.Is(err, errUnchanged) {
			return nil
		} else if err != nil {
			return err
		}
		s.health.wrote()
		return nil
	})
}

// use lends the database to work for a limited time, and notes how it went.
// If work fails, the fault is taken to have the given extent.
func (s *Store) use(ctx context.Context, atStake extent, work func(context.Context, database) error) error {
	limited, cancel := context.WithTimeout(ctx, s.patience)
	defer cancel()

	opened, err := s.open(limited)
	if err == nil && s.engine.absent() {
		err = errVanished // SQLite would go on writing to the deleted file
	} else if err == nil {
		err = work(limited, opened.db)
	}
	switch {
	case err == nil:
		s.health.answered()
		return nil
	case ctx.Err() != nil:
		return ctx.Err() // the caller left, which says nothing about the database
	case s.life.Err() != nil:
		return errClosed
	case limited.Err() != nil:
		err = context.DeadlineExceeded
	case opened != nil && !s.discard(opened):
		return s.explain(err) // whoever discarded it has told the operator why
	}
	fault := s.explain(err)
	if opened != nil && atStake == writing {
		fault.extent = writing
	}
	s.health.failed(fault)
	return fault
}
