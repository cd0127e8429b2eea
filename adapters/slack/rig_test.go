package slack

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"puzzlebot/adapters"
	"puzzlebot/adapters/internal/fakechat"
	"puzzlebot/adapters/internal/fakeslack"
	"puzzlebot/adapters/internal/link"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A rig is an adapter and a fake Slack. Every one logs at debug level and ends
// by checking that no secret, and nothing said, is in the log or Run's error.
type rig struct {
	*fakeslack.Server
	t        *testing.T
	ctx      context.Context
	settings Settings
	timings  timings
	log      *fakechat.Log

	adapter *Adapter
	cancel  context.CancelFunc
	// wait returns the result of Run.
	wait func() error
}

func newRig(t *testing.T) *rig {
	t.Helper()
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	t.Cleanup(cancel)
	r := &rig{Server: fakeslack.Start(t), t: t, ctx: ctx, timings: defaultTimings(), log: new(fakechat.Log)}
	r.settings = Settings{BotToken: fakeslack.BotToken, AppToken: fakeslack.AppToken, APIURL: r.APIURL()}
	r.timings.pacing = link.Pacing{First: time.Millisecond, Cap: 10 * time.Millisecond, Stable: time.Minute}
	r.timings.calls.Pause, r.timings.imageWait.Pause, r.timings.settle = time.Millisecond, time.Millisecond, time.Millisecond
	t.Cleanup(func() { r.wantNoLeak(r.log.String()) })
	return r
}

// impatient shortens the waits for a server that hangs.
func (r *rig) impatient() *rig {
	r.timings.calls.Timeout, r.timings.check, r.timings.handshake = time.Second, time.Second, time.Second
	return r
}

func (r *rig) build(handle adapters.Handler) *Adapter {
	log := slog.New(slog.NewTextHandler(r.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	r.adapter = newAdapter(r.settings, adapters.Host{Handle: handle, Log: log}, r.timings)
	return r.adapter
}

func (r *rig) run(handle adapters.Handler) *rig {
	adapter, result := r.build(handle), make(chan error, 1)
	ctx, cancel := context.WithCancel(r.ctx)
	go func() { result <- adapter.Run(ctx) }()
	wait := sync.OnceValue(func() error { return <-result })
	r.cancel, r.wait = cancel, wait
	r.t.Cleanup(func() {
		cancel()
		if err := wait(); err != nil {
			r.wantNoLeak(err.Error())
		}
	})
	return r
}

// stop returns when all that was taken on has been answered.
func (r *rig) stop() {
	r.t.Helper()
	r.cancel()
	r.check(r.wait())
	r.check(r.AwaitHangUp(r.ctx))
}

func (r *rig) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatalf("%v\nlog:\n%s", err, r.log)
	}
}

func (r *rig) must(m fakechat.Message, err error) fakechat.Message {
	r.t.Helper()
	r.check(err)
	return m
}

type server = fakeslack.Server

// An entry is a way of putting text before the bot.
type entry func(*server, context.Context, fakechat.Person, string) (fakechat.Message, error)

func entries() map[string]entry {
	return map[string]entry{
		"command": (*server).Command, "mention": (*server).Mention, "direct": (*server).Direct, "shortcut": (*server).Shortcut,
	}
}

func (r *rig) ask(way entry, text string) fakechat.Message {
	r.t.Helper()
	return r.must(way(r.Server, r.ctx, ada(), text))
}

// begin asks in the background, and returns a function that waits for the answer.
func (r *rig) begin(way entry, from fakechat.Person, text string) func() fakechat.Message {
	var answer fakechat.Message
	result := make(chan error, 1)
	go func() {
		var err error
		answer, err = way(r.Server, r.ctx, from, text)
		result <- err
	}()
	return func() fakechat.Message {
		r.t.Helper()
		r.check(<-result)
		return answer
	}
}

func (r *rig) wantText(m fakechat.Message, want string) {
	r.t.Helper()
	if m.Text != want {
		r.t.Errorf("shown %q, want %q", m.Text, want)
	}
}

// wantShown stops the adapter and checks how many messages it made in all.
func (r *rig) wantShown(want int) {
	r.t.Helper()
	r.stop()
	if got := r.Shown(); got != want {
		r.t.Errorf("%d messages were shown, want %d\nlog:\n%s", got, want, r.log)
	}
}

func (r *rig) wantCalls(call string, want int) {
	r.t.Helper()
	if got := r.Calls(call); got != want {
		r.t.Errorf("%d calls of %s, want %d", got, call, want)
	}
}

func (r *rig) wantLoggedOnce(text string) {
	r.t.Helper()
	if got := strings.Count(r.log.String(), text); got != 1 {
		r.t.Errorf("%q is in the log %d times, want once:\n%s", text, got, r.log)
	}
}

func (r *rig) awaitLog(text string) {
	r.t.Helper()
	r.check(r.log.Await(r.ctx, text, 1))
}

func (r *rig) wantNoLeak(text string) {
	r.t.Helper()
	for _, private := range []string{fakeslack.Secret, "/hooks/", said} {
		if strings.Contains(text, private) {
			r.t.Errorf("%q has leaked into:\n%s", private, text)
		}
	}
}
