// Package slack connects the bot to a Slack workspace in Socket Mode.
package slack

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"puzzlebot/adapters"
	"puzzlebot/adapters/internal/dispatch"
	"puzzlebot/adapters/internal/link"
	"puzzlebot/adapters/internal/recent"
	"puzzlebot/adapters/internal/retry"
	"puzzlebot/bot/chat"
)

const platform = "slack"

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
	// historyDelay is the time an unconfirmed post is given to appear before it is looked for.
	historyDelay time.Duration
	// check bounds a call that is made only once, and handshake a connection up to hello.
	check, handshake time.Duration
	// ping is the time between pings. A socket is dead after readTimeout without a frame.
	ping, readTimeout time.Duration
	// closeDelay is how long a replaced socket is left for Slack to close.
	closeDelay time.Duration
	// lastEvents is how long the socket is still read after the bot token is rejected.
	lastEvents time.Duration
	// A question waits at most profileWait for its asker's profile, and
	// threadWait for the start of its thread.
	profileWait, threadWait time.Duration
	// A profile is looked up again after profileAge, or profileRetry if that failed.
	profileAge, profileRetry time.Duration
}

func defaultTimings() timings {
	return timings{
		pacing:       link.DefaultPacing(),
		limits:       dispatch.DefaultLimits(),
		calls:        retry.Policy{Tries: 6, Timeout: 10 * time.Second, Pause: 500 * time.Millisecond},
		imageWait:    retry.Policy{Tries: 7, Timeout: 30 * time.Second, Pause: 300 * time.Millisecond},
		historyDelay: 2 * time.Second,
		check:        4 * time.Second,
		handshake:    10 * time.Second,
		ping:         10 * time.Second,
		readTimeout:  30 * time.Second,
		closeDelay:   15 * time.Second,
		lastEvents:   3 * time.Second,
		profileWait:  400 * time.Millisecond,
		threadWait:   time.Second,
		profileAge:   time.Hour,
		profileRetry: time.Minute,
	}
}

// An Adapter is the bot's presence in one workspace.
type Adapter struct {
	timings     timings
	host        adapters.Host
	log         *slog.Logger
	web         *web
	link        *link.Link
	dispatcher  *dispatch.Dispatcher
	profiles    *profiles
	threadCalls *throttle
	postEdits   *throttle
	warnings    *recent.Warnings

	// self is nil until Slack has said who the bot is.
	self atomic.Pointer[identity]
	// serving ends when Run stops taking requests.
	serving  context.Context
	removals sync.WaitGroup
	// receiving is read-locked while a frame is dealt with. An event can be
	// answered before it is acknowledged, and closing in between would have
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
	log := host.Log.With("platform", platform)
	a := &Adapter{
		timings:     t,
		host:        host,
		log:         log,
		web:         newWeb(settings, t),
		link:        link.New(platform, host, t.pacing),
		threadCalls: newThrottle(50),
		postEdits:   newThrottle(postEditsPerMinute),
		warnings:    recent.NewWarnings(log),
	}
	a.profiles = newProfiles(a.web, t, a.warnings)
	host.Handle = a.withLookups(host.Handle)
	a.dispatcher = dispatch.New(platform, host, t.limits)
	return a
}

// Run answers requests until ctx ends, finishes those it has taken and returns
// nil. It returns an error, which names the remedy, only for a fault that
// reconnecting cannot fix. It may be called once.
func (a *Adapter) Run(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	a.serving = ctx
	a.removals.Go(func() { a.stopWhenRejected(ctx, stop) })

	// Sockets outlive ctx, to carry the acknowledgements of the last answers.
	lifetime, closeSockets := context.WithCancel(context.WithoutCancel(ctx))
	err := a.link.Keep(ctx, func(ctx context.Context, up func()) error { return a.connect(ctx, lifetime, up) })
	a.link.Stop()
	stop()
	hangUp := func() {
		a.receiving.Lock()
		defer a.receiving.Unlock()
		closeSockets()
	}
	// By then all is acknowledged, and a socket would only take requests from a successor.
	hangUpTimer := time.AfterFunc(a.timings.limits.DeferAfter+closeTimeout, hangUp)
	defer hangUpTimer.Stop()
	a.dispatcher.Drain()
	a.profiles.close()
	hangUp()
	a.sockets.Wait()
	a.removals.Wait()
	a.web.transport.CloseIdleConnections()
	a.web.downloads.CloseIdle()

	if err != nil {
		return err
	}
	return context.Cause(a.web.authorized)
}

// State is safe to call at any time.
func (a *Adapter) State() adapters.State { return a.link.State() }

// Online reports whether a socket is open.
func (a *Adapter) Online() bool { return a.link.Online() }

// Reachable reports whether the Web API answers, if only to refuse. It does not need Run.
func (a *Adapter) Reachable(ctx context.Context) bool {
	_, err := a.web.identify(ctx)
	return err == nil || causeOf(err) != chat.Unreachable
}

// Account names the workspace and the bot's user in it, which are the same
// whatever its tokens. It does not need Run.
func (a *Adapter) Account(ctx context.Context) (string, error) {
	self, err := a.web.identify(ctx)
	if err != nil {
		return "", err
	}
	return self.team + " " + self.user, nil
}
