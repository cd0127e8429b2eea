package main

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"

	"puzzlebot/adapters"
	"puzzlebot/bot"
	"puzzlebot/cmd/puzzlebot/internal/lease"
)

// A replica is this process's part in serving one platform.
type replica struct {
	name string
	bot  *bot.Bot
	// lease is nil with SQLite, where the process is always the active one.
	lease *lease.Lease
	// current has the adapter that is running, or that will run next.
	current atomic.Pointer[platform]
	// ended is nil until run returns, and then points to its result.
	ended atomic.Pointer[error]
}

func newReplica(p platform, b *bot.Bot) *replica {
	r := &replica{name: p.name, bot: b}
	r.current.Store(&p)
	return r
}

// share makes the replica serve only while no other process does.
func (r *replica) share(leases lease.Table, log *slog.Logger) {
	r.lease = lease.New(leases, func(ctx context.Context) (string, error) {
		account, err := r.current.Load().Account(ctx)
		return r.name + " " + account, err
	}, log.With("platform", r.name))
}

func (r *replica) run(ctx context.Context) (err error) {
	defer r.ended.Store(&err)
	if r.lease == nil {
		return r.serve(ctx)
	}
	first := true
	return r.lease.Run(ctx, func(ctx context.Context) error {
		if !first {
			r.current.Store(new(r.current.Load().renewed()))
		}
		first = false
		return r.serve(ctx)
	})
}

// serve answers questions and makes the daily posts.
func (r *replica) serve(ctx context.Context) error {
	p := r.current.Load()
	var posting sync.WaitGroup
	defer posting.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	posting.Go(func() { r.bot.Announce(ctx, p.name, p, p.dailyChannels) })
	return p.Run(ctx)
}

func (r *replica) state() (state adapters.State, cause string) {
	switch ended := r.ended.Load(); {
	case ended != nil && *ended != nil:
		return adapters.Stopped, (*ended).Error()
	case ended != nil:
		return adapters.Stopped, ""
	case r.lease != nil && r.lease.StandingBy():
		return adapters.Standby, ""
	default:
		return r.current.Load().State(), ""
	}
}
