package sqlstore

import (
	"context"
	"crypto/rand"
	"log/slog"
	"sync/atomic"
	"time"

	"puzzlebot/adapters/internal/retry"
)

const (
	leaseRenewEvery = time.Second
	leaseReadEvery  = 250 * time.Millisecond
	// leaseStaleAfter reads take 8 s, in which a holder whose last attempt hung can make another.
	leaseStaleAfter = 32
	leaseTimeout    = 3 * time.Second
)

// A Lease lets one of the processes that share a database serve a bot account,
// while the others stand by.
//
// No clocks are compared. The holder counts up in the lease's row, and a standby
// takes over when it has read the same count many times running. A failed read
// starts that again, so an outage of the database ages no lease.
type Lease struct {
	table    leaseTable
	identify func(context.Context) (string, error)
	log      *slog.Logger
	id       string
	standby  atomic.Bool

	account       string // empty until identify has succeeded
	held, failing bool
	seen          leaseRow
	timesSeen     int
}

// Lease returns this process's lease on the account that identify names. It is
// nil with SQLite, where only one process may serve.
func (s *Store) Lease(identify func(context.Context) (string, error), log *slog.Logger) *Lease {
	server, ok := s.engine.(postgresEngine)
	if !ok {
		return nil
	}
	return newLease(&postgresLeases{store: s, server: server}, identify, log)
}

func newLease(table leaseTable, identify func(context.Context) (string, error), log *slog.Logger) *Lease {
	return &Lease{table: table, identify: identify, log: log, id: rand.Text()}
}

// StandingBy reports whether this process is waiting on another that it has seen
// to be alive. It is safe to call at any time.
func (l *Lease) StandingBy() bool { return l.standby.Load() }

// A leaseStatus is what an attempt has shown of the lease.
type leaseStatus int

const (
	leaseOurs leaseStatus = iota
	leaseTheirs
	// leaseUnproven is another's that has not been renewed while we watched.
	leaseUnproven
	leaseUnreachable
)

// Run calls serve each time this process becomes the active one, with a context
// that ends when it no longer is. When ctx ends it frees the lease at once, and
// then waits for serve. If serve returns by itself, Run returns its error.
func (l *Lease) Run(ctx context.Context, serve func(context.Context) error) error {
	defer l.table.close()
	// A process that cannot tell whether it is alone serves, since it usually is.
	if status := l.attempt(ctx); status != leaseOurs && status != leaseUnreachable {
		l.standBy(ctx)
	}
	for ctx.Err() == nil {
		displaced, err := l.serveTerm(ctx, serve)
		if !displaced || err != nil {
			return err
		}
		l.standBy(ctx)
	}
	l.release(ctx)
	return nil
}

// standBy returns when the lease is ours or ctx has ended.
func (l *Lease) standBy(ctx context.Context) {
	for l.pause(ctx) {
		if l.attempt(ctx) == leaseOurs {
			return
		}
	}
}

// serveTerm serves until another process is known to, whatever befalls the database.
func (l *Lease) serveTerm(ctx context.Context, serve func(context.Context) error) (displaced bool, err error) {
	ctx, stop := context.WithCancel(ctx)
	served := make(chan error)
	go func() {
		err := serve(ctx)
		stop()
		served <- err
	}()
	for !displaced && l.pause(ctx) {
		displaced = l.attempt(ctx) == leaseTheirs
	}
	stop()
	l.release(ctx)
	return displaced, <-served
}

// pause waits for the next attempt, and reports false if ctx ends first.
func (l *Lease) pause(ctx context.Context) bool {
	wait := leaseReadEvery
	if l.held || l.failing {
		wait = leaseRenewEvery
	}
	retry.Sleep(ctx, wait)
	return ctx.Err() == nil
}

// attempt is acquire with a time limit, and logs what has changed.
func (l *Lease) attempt(ctx context.Context) leaseStatus {
	// An abandoned renewal could land after the release.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), leaseTimeout)
	defer cancel()
	status, err := l.acquire(ctx)
	if err != nil {
		if !l.failing {
			l.log.Warn("cannot reach the lease", "cause", err)
		}
		l.failing = true
		l.timesSeen = 0
		return leaseUnreachable
	}
	if l.failing {
		l.log.Info("reached the lease again")
	}
	switch {
	case status == leaseOurs && !l.held:
		l.standby.Store(false)
		l.log.Info("took the lease", "account", l.account)
	case status == leaseTheirs && !l.standby.Load():
		l.standby.Store(true)
		l.log.Info("standing by", "account", l.account)
	}
	l.failing = false
	l.held = status == leaseOurs
	return status
}

// acquire renews the lease, or else looks at it and takes it if it may.
func (l *Lease) acquire(ctx context.Context) (leaseStatus, error) {
	if l.account == "" {
		account, err := l.identify(ctx)
		if err != nil {
			return leaseUnreachable, err
		}
		l.account = account
	}
	if l.held {
		return l.take(ctx, leaseRow{})
	}
	row, err := l.table.read(ctx, l.account)
	if err != nil {
		return leaseUnreachable, err
	}
	renewed := row != l.seen && l.seen != leaseRow{}
	if row != l.seen {
		l.seen = row
		l.timesSeen = 0
	}
	l.timesSeen++
	switch {
	case row.holder == "", row.holder == l.id, l.timesSeen > leaseStaleAfter:
		return l.take(ctx, row)
	case renewed:
		return leaseTheirs, nil
	default:
		return leaseUnproven, nil
	}
}

func (l *Lease) take(ctx context.Context, stale leaseRow) (leaseStatus, error) {
	if taken, err := l.table.take(ctx, l.account, l.id, stale); !taken {
		return leaseTheirs, err
	}
	return leaseOurs, nil
}

func (l *Lease) release(ctx context.Context) {
	if !l.held {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), leaseTimeout)
	defer cancel()
	if err := l.table.release(ctx, l.account, l.id); err != nil {
		l.log.Warn("could not release the lease", "cause", err)
	}
}
