package main

import (
	"context"
	"sync"
	"sync/atomic"

	"puzzlebot/adapters"
	"puzzlebot/adapters/sqlstore"
	"puzzlebot/bot"
)

// A replica is this process's part in serving one platform.
type replica struct {
	name string
	bot  *bot.Bot
	// lease is nil with SQLite, where the process is always the active one.
	lease *sqlstore.Lease
	// current has the adapter that is running, or that will run next.
	current atomic.Pointer[platform]
	// ended is nil until run returns, and then points to its result.
	ended atomic.Pointer[error]
}

func newReplica(p platform, c *core) *replica {
	r := &replica{name: p.name, bot: c.bot}
	r.current.Store(&p)
	r.lease = c.store.Lease(r.account, c.log.With("platform", r.name))
	return r
}

// account names the bot account, which one process serves at a time.
func (r *replica) account(ctx context.Context) (string, error) {
	account, err := r.current.Load().Account(ctx)
	return r.name + " " + account, err
}

func (r *replica) run(ctx context.Context) (err error) {
	defer r.ended.Store(&err)
	if r.lease == nil {
		return r.serve(ctx)
	}
	first := true
	return r.lease.Run(ctx, func(ctx context.Context) error {
		if !first {
			renewed := r.current.Load().renewed()
			r.current.Store(&renewed)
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
	ended := r.ended.Load()
	switch {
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
