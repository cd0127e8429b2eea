package slack

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"puzzlebot/adapters"
	"puzzlebot/bot/chat"
)

// withLookups adds to each request what takes a call to Slack to know. A question
// can be answered without it, so these calls are brief and never repeated.
func (a *Adapter) withLookups(handle adapters.Handler) adapters.Handler {
	return func(ctx context.Context, request chat.Request) (chat.Reply, error) {
		if !a.self.Load().lacks(usersScope) {
			a.profiles.await(ctx, request.User)
		}
		if request.Parent != nil && request.Parent.Hidden() {
			root := a.threadRoot(ctx, request.Channel, request.Thread)
			request.Parent = new(root.whole().Message(a.attachments))
		}
		return handle(ctx, a.profiles.applyTo(request))
	}
}

// threadRoot returns the first message of a thread, or an empty one if it cannot be read.
func (a *Adapter) threadRoot(ctx context.Context, channel, thread string) content {
	// An ID does not say what kind of channel it is, so any of these may do.
	scopes := []string{"channels:history", "groups:history", "mpim:history"}
	mayRead := func(scope string) bool { return !a.self.Load().lacks(scope) }
	readable := isDirect(channel) || slices.ContainsFunc(scopes, mayRead)
	if !readable || !a.threadCalls.allow() {
		return content{}
	}
	limited, cancel := context.WithTimeout(ctx, a.timings.threadWait)
	defer cancel()
	type replies struct {
		Messages []posting `json:"messages"`
	}
	arguments := url.Values{"channel": {channel}, "ts": {thread}, "limit": {"1"}}
	page, err := get[replies](limited, a.web, "conversations.replies", arguments)
	if err != nil && ctx.Err() == nil {
		a.threadCalls.failed(err)
		a.warnings.Once(codeOf(err), "cannot read the start of a thread", "error", err)
	}
	if len(page.Messages) == 0 || page.Messages[0].TS != thread {
		return content{}
	}
	return page.Messages[0].content
}

// outagePause is how long a method that has failed is left alone, unless Slack names a time.
const outagePause = 10 * time.Second

// A throttle keeps the calls of one method within Slack's rate limit by turning
// away the excess, and stops them for a while after a failure that may pass.
type throttle struct {
	limiter  *rate.Limiter
	resumeAt atomic.Pointer[time.Time]
}

// newThrottle allows at most so many calls in any minute, half of them at once.
func newThrottle(perMinute int) *throttle {
	return &throttle{limiter: rate.NewLimiter(rate.Limit(perMinute)/2/60, perMinute/2)}
}

func (t *throttle) allow() bool {
	resumeAt := t.resumeAt.Load()
	paused := resumeAt != nil && !time.Now().After(*resumeAt)
	return !paused && t.limiter.Allow()
}

func (t *throttle) failed(err error) {
	if classify(err) == refused {
		return
	}
	pause := outagePause
	if failed, ok := errors.AsType[*apiError](err); ok && failed.retryAfter > 0 {
		pause = min(failed.retryAfter, maxRetryAfter)
	}
	t.resumeAt.Store(new(time.Now().Add(pause)))
}
