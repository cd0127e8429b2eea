package sqlstore

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// fakeLeases are shared by processes, each of which can be cut off from them.
type fakeLeases struct {
	mu   sync.Mutex
	rows map[string]leaseRow
	down atomic.Bool
}

type process struct {
	lease   *Lease
	db      *fakeLeases
	cutOff  atomic.Bool
	serving atomic.Bool
	terms   atomic.Int32
	stop    context.CancelFunc
}

func (p *process) use(statement func(rows map[string]leaseRow)) error {
	if p.cutOff.Load() || p.db.down.Load() {
		return errors.New("down")
	}
	p.db.mu.Lock()
	defer p.db.mu.Unlock()
	statement(p.db.rows)
	return nil
}

func (p *process) read(_ context.Context, account string) (row leaseRow, err error) {
	err = p.use(func(rows map[string]leaseRow) { row = rows[account] })
	return row, err
}

func (p *process) take(_ context.Context, account, holder string, stale leaseRow) (taken bool, err error) {
	err = p.use(func(rows map[string]leaseRow) {
		row := rows[account]
		taken = row == (leaseRow{}) || row == stale || row.holder == holder
		if taken {
			rows[account] = leaseRow{holder, row.count + 1}
		}
	})
	return taken, err
}

func (p *process) release(_ context.Context, account, holder string) error {
	return p.use(func(rows map[string]leaseRow) {
		if rows[account].holder == holder {
			delete(rows, account)
		}
	})
}

func (p *process) close() {}

// start returns a process that has had time to settle, and takes 6 s to drain.
func (db *fakeLeases) start(t *testing.T, account string) *process {
	ctx, stop := context.WithCancel(t.Context())
	p := &process{db: db, stop: stop}
	identify := func(context.Context) (string, error) { return account, nil }
	p.lease = newLease(p, identify, slog.New(slog.DiscardHandler))
	ended := make(chan error)
	go func() {
		ended <- p.lease.Run(ctx, func(ctx context.Context) error {
			p.terms.Add(1)
			p.serving.Store(true)
			<-ctx.Done()
			p.serving.Store(false)
			time.Sleep(6 * time.Second)
			return nil
		})
	}()
	t.Cleanup(func() {
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	time.Sleep(2100 * time.Millisecond)
	return p
}

func (p *process) kill() {
	p.cutOff.Store(true)
	p.stop()
}

func (p *process) want(t *testing.T, state string, terms int32) {
	t.Helper()
	got := "waiting"
	if p.serving.Load() {
		got = "serving"
	} else if p.lease.StandingBy() {
		got = "standby"
	}
	if got != state || p.terms.Load() != terms {
		t.Errorf("%s after %d terms, want %s after %d", got, p.terms.Load(), state, terms)
	}
}

func TestLease(t *testing.T) {
	for name, test := range map[string]func(t *testing.T, db *fakeLeases, first *process){
		"accounts are apart": func(t *testing.T, db *fakeLeases, first *process) {
			db.start(t, "another").want(t, "serving", 1)
			first.want(t, "serving", 1)
		},
		"it is handed over before the drain ends": func(t *testing.T, db *fakeLeases, first *process) {
			second := db.start(t, "bot")
			second.want(t, "standby", 0)
			first.stop()
			time.Sleep(time.Second / 2)
			second.want(t, "serving", 1)
		},
		"one standby follows a crash": func(t *testing.T, db *fakeLeases, first *process) {
			second := db.start(t, "bot")
			third := db.start(t, "bot")
			first.kill()
			time.Sleep(10 * time.Second)
			if got := second.terms.Load() + third.terms.Load(); got != 1 {
				t.Errorf("%d took over", got)
			}
		},
		"a dead holder makes no standby": func(t *testing.T, db *fakeLeases, first *process) {
			first.kill()
			second := db.start(t, "bot")
			second.want(t, "waiting", 0)
			time.Sleep(7 * time.Second)
			second.want(t, "serving", 1)
		},
		"a holder that is last back from an outage stays": func(t *testing.T, db *fakeLeases, first *process) {
			second := db.start(t, "bot")
			first.cutOff.Store(true)
			time.Sleep(5 * time.Second)
			db.down.Store(true)
			time.Sleep(time.Hour)
			second.want(t, "standby", 0)
			db.down.Store(false)
			time.Sleep(5 * time.Second)
			first.cutOff.Store(false)
			time.Sleep(time.Minute)
			first.want(t, "serving", 1)
			second.want(t, "standby", 0)
		},
		"a displaced holder yields, and can serve again": func(t *testing.T, db *fakeLeases, first *process) {
			second := db.start(t, "bot")
			first.cutOff.Store(true)
			time.Sleep(time.Minute)
			first.cutOff.Store(false)
			time.Sleep(2 * time.Second)
			first.want(t, "standby", 1)
			second.stop()
			time.Sleep(7 * time.Second)
			first.want(t, "serving", 2)
		},
		"one that starts in an outage yields to a live holder": func(t *testing.T, db *fakeLeases, first *process) {
			db.down.Store(true)
			second := db.start(t, "bot")
			second.want(t, "serving", 1)
			db.down.Store(false)
			time.Sleep(3 * time.Second)
			first.want(t, "serving", 1)
			second.want(t, "standby", 1)
		},
		"but not to a dead one": func(t *testing.T, db *fakeLeases, first *process) {
			first.kill()
			db.down.Store(true)
			second := db.start(t, "bot")
			db.down.Store(false)
			time.Sleep(time.Minute)
			second.want(t, "serving", 1)
			db.start(t, "bot").want(t, "standby", 0)
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				db := &fakeLeases{rows: map[string]leaseRow{}}
				test(t, db, db.start(t, "bot"))
			})
		})
	}
}

func TestAFailedPlatformFreesItsLease(t *testing.T) {
	p := &process{db: &fakeLeases{rows: map[string]leaseRow{}}}
	revoked := errors.New("revoked")
	l := newLease(p, func(context.Context) (string, error) { return "bot", nil }, slog.New(slog.DiscardHandler))
	err := l.Run(t.Context(), func(context.Context) error { return revoked })
	if !errors.Is(err, revoked) || len(p.db.rows) > 0 {
		t.Errorf("got %v, and left %v", err, p.db.rows)
	}
}
