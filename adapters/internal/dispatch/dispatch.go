// Package dispatch stands between a platform's read loop and the bot. It bounds
// the work taken on, limits each user, meets acknowledgement deadlines, survives
// panics, counts what happens and drains on shutdown.
package dispatch

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"puzzlebot/adapters"
	"puzzlebot/bot"
)

// A Responder carries the answer to one request back to its platform. Its
// methods are called one at a time, in the order below, each at most once. Their
// errors are logged, so they must be free of secrets and of users' text.
type Responder interface {
	// Defer promises an answer that was not ready within Limits.DeferAfter.
	Defer(ctx context.Context) error
	// Send shows the reply, or only acknowledges a Silent one.
	Send(ctx context.Context, reply bot.Reply) error
	// Revise puts the end of a long search in place of what Send showed.
	Revise(ctx context.Context, reply bot.Reply) error
}

// Limits bound a Dispatcher.
type Limits struct {
	// Queue is how many requests may be waiting or under way. One channel may
	// have half of them.
	Queue int
	// Workers is how many are under way at once, and ChannelWorkers how many
	// of those may be from one channel.
	Workers, ChannelWorkers int
	// UserRate is the requests a second left to a user after UserBurst.
	UserRate, UserBurst int
	// DeferAfter is when, counted from Submit, a slow answer is deferred.
	DeferAfter time.Duration
	// Step bounds the making of a reply, and each call to the Responder.
	Step time.Duration
	// Drain bounds the wait in Drain. Searches get half of it.
	Drain time.Duration
}

// DefaultLimits suit both platforms, which want an acknowledgement within 3 s.
func DefaultLimits() Limits {
	return Limits{
		Queue: 1024, Workers: 256, ChannelWorkers: 32,
		UserRate: 5, UserBurst: 40,
		DeferAfter: 1500 * time.Millisecond, Step: 90 * time.Second, Drain: 6 * time.Second,
	}
}

// A Dispatcher answers one platform's requests.
type Dispatcher struct {
	handle  adapters.Handler
	log     *slog.Logger
	limits  Limits
	metrics metrics
	users   *userLimiter
	queue   *queue
	// refusals bounds the "busy" and "slow down" replies under way.
	refusals chan struct{}

	// Work outlives the connection that brought it, so it has contexts of its own.
	work, searches         context.Context
	stopWork, stopSearches context.CancelFunc

	mu       sync.Mutex
	draining bool
	running  sync.WaitGroup
}

// New returns a Dispatcher, which must be drained in the end.
func New(platform string, host adapters.Host, limits Limits) *Dispatcher {
	d := &Dispatcher{
		handle:   host.Handle,
		log:      host.Log.With("platform", platform),
		limits:   limits,
		users:    newUserLimiter(limits.UserRate, limits.UserBurst),
		queue:    newQueue(limits),
		refusals: make(chan struct{}, refusalsAtOnce),
	}
	d.metrics = newMetrics(platform, host.Metrics, d.queue.depth)
	d.work, d.stopWork = context.WithCancel(context.Background())
	d.searches, d.stopSearches = context.WithCancel(d.work)
	return d
}

const refusalsAtOnce = 256

// Submit takes a request and never blocks. It reports false if the responder
// will not be called: for a flooding user who has been told already, when even
// refusals are backed up, and after Drain has begun.
func (d *Dispatcher) Submit(request bot.Request, responder Responder) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.draining {
		return false
	}
	j := &job{Dispatcher: d, request: request, responder: responder, received: time.Now()}
	switch d.users.admit(request.User, j.received) {
	case ignore:
		d.metrics.count(noVerb, limited)
		return false
	case warn:
		return d.refuse(j, slowDownReply(d.limits.UserRate))
	default:
	}
	place, ok := d.queue.join(request)
	if !ok {
		return d.refuse(j, busyReply())
	}
	d.running.Go(func() { j.run(place) })
	return true
}

func (d *Dispatcher) refuse(j *job, refusal bot.Reply) bool {
	select {
	case d.refusals <- struct{}{}:
		d.running.Go(func() {
			defer func() { <-d.refusals }()
			j.record(refusal, j.deliver(j.responder.Send, refusal))
		})
		return true
	default:
		d.metrics.count(noVerb, refusal.Outcome)
		return false
	}
}

// Drain stops taking requests and returns when those taken are answered, or
// after Limits.Drain. Searches are stopped early enough to say how far they got.
func (d *Dispatcher) Drain() {
	d.mu.Lock()
	d.draining = true
	d.mu.Unlock()

	defer d.stopWork()
	defer time.AfterFunc(d.limits.Drain/2, d.stopSearches).Stop()
	finished := make(chan struct{})
	go func() {
		d.running.Wait()
		close(finished)
	}()
	select {
	case <-finished:
	case <-time.After(d.limits.Drain):
		d.log.Warn("stopping with requests unanswered", "requests", d.queue.depth())
	}
}
