// Package slack connects the bot to a Slack workspace in Socket Mode.
package slack

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"puzzlebot/adapters"
	"puzzlebot/adapters/internal/dispatch"
	"puzzlebot/adapters/internal/link"
	"puzzlebot/adapters/internal/recent"
	"puzzlebot/adapters/internal/retry"
	"puzzlebot/bot"
)

const platform = "slack"

const (
	// Slack repeats an event for some minutes and sends a workspace at most
	// 30,000 an hour, so this many reach back half an hour at the least.
	messagesRemembered = 16384
	problemsRemembered = 1024
)

// Settings say where Slack is and who the bot is to it.
type Settings struct {
	// BotToken starts with xoxb-, and AppToken with xapp-.
	BotToken, AppToken string
	// APIURL is the root of the Web API, by default https://slack.com/api/.
	APIURL string
}

type timings struct {
	pacing link.Pacing
	limits dispatch.Limits
	// calls bounds each Web API call, and imageWait the wait for Slack to
	// finish with an upload.
	calls, imageWait retry.Policy
	// settle is the time a doubtful post is given to appear before it is looked for.
	settle time.Duration
	// check bounds the test of a token, and handshake all from there to hello.
	check, handshake time.Duration
	// A socket is pinged every ping, and is dead after silence without a frame.
	ping, silence time.Duration
	// linger is how long a replaced socket is left for Slack to close.
	linger time.Duration
}

func defaultTimings() timings {
	return timings{
		pacing:    link.DefaultPacing(),
		limits:    dispatch.DefaultLimits(),
		calls:     retry.Policy{Tries: 6, Timeout: 10 * time.Second, Pause: 500 * time.Millisecond},
		imageWait: retry.Policy{Tries: 7, Timeout: 30 * time.Second, Pause: 300 * time.Millisecond},
		settle:    2 * time.Second,
		check:     4 * time.Second,
		handshake: 10 * time.Second,
		ping:      10 * time.Second,
		silence:   30 * time.Second,
		linger:    15 * time.Second,
	}
}

// An Adapter is the bot's presence in one workspace.
type Adapter struct {
	timings    timings
	log        *slog.Logger
	web        *web
	link       *link.Link
	dispatcher *dispatch.Dispatcher
	// answered holds the messages taken up, and warned the problems logged.
	answered, warned *recent.Set

	// self is nil until Slack has said who the bot is.
	self     atomic.Pointer[identity]
	stopping atomic.Bool
	// receiving is read-locked while a frame is dealt with. An event can be
	// answered before it is acknowledged, and hanging up in between would have
	// Slack send it to the next process too.
	receiving sync.RWMutex
	// newest is the last socket to have been greeted. Only Run touches it.
	newest  *socket
	sockets sync.WaitGroup
}

// New returns an Adapter that does nothing until it is asked to.
func New(settings Settings, host adapters.Host) *Adapter {
	return newAdapter(settings, host, defaultTimings())
}

func newAdapter(settings Settings, host adapters.Host, t timings) *Adapter {
	return &Adapter{
		timings:    t,
		log:        host.Log.With("platform", platform),
		web:        newWeb(settings, t),
		link:       link.New(platform, host, t.pacing),
		dispatcher: dispatch.New(platform, host, t.limits),
		answered:   recent.NewSet(messagesRemembered),
		warned:     recent.NewSet(problemsRemembered),
	}
}

// Run answers requests until ctx ends, finishes those it has taken and returns
// nil. It returns an error, which names the remedy, only for a fault that
// reconnecting cannot mend. It may be called once.
func (a *Adapter) Run(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer context.AfterFunc(a.web.authorized, stop)()

	// Sockets outlive ctx, to carry the acknowledgements of the last answers.
	lifetime, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	err := a.link.Keep(ctx, func(ctx context.Context) error { return a.connect(ctx, lifetime) })
	a.stopping.Store(true)
	a.dispatcher.Drain()
	a.receiving.Lock()
	hangUp()
	a.receiving.Unlock()
	a.sockets.Wait()
	a.web.transport.CloseIdleConnections()

	if err != nil {
		return err
	}
	return context.Cause(a.web.authorized)
}

// State is safe to call at any time.
func (a *Adapter) State() adapters.State { return a.link.State() }

// Community returns the ID of the workspace, which is the same for every channel.
func (a *Adapter) Community(ctx context.Context, _ string) (string, error) {
	if self := a.self.Load(); self != nil {
		return self.team, nil
	}
	self, err := a.web.identify(ctx)
	return self.team, err
}

// Post puts a reply in a channel unasked. Slack has no use for the key, so a
// post that may have landed is logged and counts as made: an error would invite
// the caller to repeat it.
func (a *Adapter) Post(ctx context.Context, channel, _ string, reply bot.Reply) error {
	r := &responder{adapter: a, origin: origin{channel: channel, open: true}}
	err := r.show(ctx, reply)
	if errors.Is(err, errInDoubt) {
		a.log.Warn("a post may not have arrived, and is not repeated", "channel", channel, "error", err)
		return nil
	}
	if remedy := remedyFor(err); remedy != "" {
		return fmt.Errorf("cannot post in %s: %w; %s", channel, err, remedy)
	}
	return err
}

// warnOnce logs a standing problem the first time that key names it.
func (a *Adapter) warnOnce(key, problem string, attributes ...any) {
	if a.warned.Add(problem + key) {
		a.log.Warn(problem, attributes...)
	}
}
