package rest

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"

	"puzzlebot/adapters/internal/retry"
)

const (
	routesRemembered = 1024
	// Discord bans an address that draws 10,000 refusals in ten minutes. These
	// allow 4,000, of which a few people could otherwise use up the whole by
	// mentioning the bot where it may not write.
	refusalsPerSecond, refusalBurst = 5, 1000
)

// limits keeps the bot's own calls inside Discord's rate limits. Calls under an
// interaction's token are exempt from the global limit and share no route.
type limits struct {
	refusals *rate.Limiter

	mu     sync.Mutex
	opens  time.Time // when the global limit ends
	routes *simplelru.LRU[string, *route]
}

// A route is known only once it has run out or been refused. From then on its
// calls take turns, so that each learns from the last whether to wait.
type route struct {
	turn      chan struct{}
	opens     time.Time
	forbidden error // the last response, if it was a 403
}

func newLimits() *limits {
	routes, _ := simplelru.NewLRU[string, *route](routesRemembered, nil) // fails only for a size below 1
	return &limits{refusals: rate.NewLimiter(refusalsPerSecond, refusalBurst), routes: routes}
}

func (c Call) route() string { return c.Method + c.Path }

// acquire waits until the call may be made. The caller then calls release.
func (l *limits) acquire(ctx context.Context, call Call) (release func(), err error) {
	release = func() {}
	if call.Interaction != "" {
		return release, nil
	}
	l.mu.Lock()
	r, known := l.routes.Get(call.route())
	l.mu.Unlock()
	if !known {
		return release, l.awaitOpening(ctx, &route{})
	}
	select {
	case r.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, fmt.Errorf("%w: %w", errLimited, ctx.Err())
	}
	if err := l.awaitOpening(ctx, r); err != nil {
		<-r.turn
		return nil, err
	}
	return func() { <-r.turn }, nil
}

var errLimited = errors.New("rate limited by Discord")

func (l *limits) awaitOpening(ctx context.Context, r *route) error {
	l.mu.Lock()
	wait, forbidden := max(time.Until(l.opens), time.Until(r.opens)), r.forbidden
	l.mu.Unlock()
	if forbidden != nil && l.refusals.Tokens() < 1 {
		return forbidden
	}
	if wait <= 0 {
		return nil
	}
	if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) < wait || !retry.Sleep(ctx, wait) {
		return fmt.Errorf("%w for %v", errLimited, wait.Round(time.Millisecond))
	}
	return nil
}

func (l *limits) noteSuccess(call Call, header http.Header) {
	if call.Interaction != "" {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if header.Get("X-RateLimit-Remaining") == "0" {
		l.learn(call).opens = time.Now().Add(waitIn(header, "X-RateLimit-Reset-After"))
	}
	if r, known := l.routes.Peek(call.route()); known {
		r.forbidden = nil
	}
}

func (l *limits) noteRefusal(call Call, refusal *Error) {
	if call.Interaction != "" {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case refusal.Status == http.StatusForbidden:
		l.refusals.Allow()
		l.learn(call).forbidden = refusal
	case refusal.global:
		l.opens = time.Now().Add(refusal.retryAfter)
	case refusal.retryAfter > 0:
		l.learn(call).opens = time.Now().Add(refusal.retryAfter)
	}
}

func (l *limits) learn(call Call) *route {
	r, known := l.routes.Get(call.route())
	if !known {
		r = &route{turn: make(chan struct{}, 1)}
		l.routes.Add(call.route(), r)
	}
	return r
}
