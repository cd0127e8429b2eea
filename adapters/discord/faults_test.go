package discord

import (
	"context"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"puzzlebot/adapters/internal/fakechat"
	"puzzlebot/adapters/internal/fakediscord"
	"puzzlebot/bot/chat"
)

func temporaryFaults() map[string]fakediscord.Fault {
	return map[string]fakediscord.Fault{
		"429":                 {Status: http.StatusTooManyRequests, RetryAfter: 50 * time.Millisecond},
		"429 from a proxy":    {Status: http.StatusTooManyRequests, HTML: true},
		"502":                 {Status: http.StatusBadGateway, HTML: true},
		"503":                 {Status: http.StatusServiceUnavailable},
		"cut":                 {Cut: true},
		"hung":                {Hang: true},
		"502 after arriving":  {Status: http.StatusBadGateway, Accepted: true},
		"hung after arriving": {Hang: true, Accepted: true},
	}
}

func (r *fixture) withShortTimeouts() *fixture {
	r.timings.calls.Timeout = 500 * time.Millisecond
	r.timings.callback = 500 * time.Millisecond
	return r
}

// The fake fails the test if an answer is posted twice.
func TestTemporaryFaultCostsNoAnswerAndRepeatsNone(t *testing.T) {
	for name, fault := range temporaryFaults() {
		t.Run(name, func(t *testing.T) {
			r := newFixture(t).withShortTimeouts().start()
			for _, fault.Path = range []string{"/channels/21/", "/callback"} {
				fault.Times = 1
				r.Inject(fault)
			}
			mention := r.mention(ann(), privateWords)
			command := r.command(ann(), privateWords)
			r.wantAnswer(mention, "got "+privateWords)
			r.wantAnswer(command, "got "+privateWords)
			r.finish()
			want(t, "errors", r.log.Count("level=ERROR"), 0)
			for _, path := range []string{"/channels/21/", "/callback"} {
				if calls := r.Calls("", path); calls[1].At.Sub(calls[0].At) < fault.RetryAfter {
					t.Errorf("%s was tried again before Retry-After", path)
				}
			}
		})
	}
}

// The fixture fails the test if the errors logged hold a token.
func TestLastingFaultIsGivenUpAndLogged(t *testing.T) {
	for name, fault := range temporaryFaults() {
		if fault.Accepted {
			continue
		}
		t.Run(name, func(t *testing.T) {
			r := newFixture(t).withShortTimeouts()
			r.timings.calls.Tries = 2
			r.start()
			for _, fault.Path = range []string{"/channels/21/", "/callback"} {
				r.Inject(fault)
			}
			r.mention(ann(), privateWords)
			r.command(ann(), privateWords)
			r.finish()
			want(t, "errors", r.log.Count("could not deliver"), 2)
			want(t, "posts", len(r.Calls("", "/channels/21/")), 2)
		})
	}
}

func TestFollowUpIsRepeatedOnlyIfItCannotHaveArrived(t *testing.T) {
	for name, c := range map[string]struct {
		fault fakediscord.Fault
		calls int
	}{
		"429": {fakediscord.Fault{Status: http.StatusTooManyRequests, RetryAfter: time.Millisecond}, 2},
		"502": {fakediscord.Fault{Status: http.StatusBadGateway, Accepted: true}, 1},
		"cut": {fakediscord.Fault{Cut: true, Accepted: true}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			r := newFixture(t)
			c.fault.Method = http.MethodPost
			c.fault.Path = "/webhooks/"
			c.fault.Times = 1
			r.Inject(c.fault)
			variant{press: true, slow: true}.play(r, chat.Reply{Headline: "Hint"})
			r.finish()
			want(t, "follow-ups", len(r.Calls(http.MethodPost, "/webhooks/")), c.calls)
		})
	}
}

func TestSlowChannelDelaysNoOther(t *testing.T) {
	r := newFixture(t)
	r.timings.calls.Timeout = time.Hour
	r.timings.limits.Drain = time.Millisecond
	r.start().Inject(fakediscord.Fault{Path: "/channels/21/", Hang: true})
	for range 35 {
		r.mention(ann(), "a")
	}
	r.check(r.AwaitCalls(r.ctx, r.timings.limits.ChannelWorkers, "", "/channels/21/"))
	r.wantWorking()
	r.wantAnswer(r.command(ann(), "b"), "got b")
}

func TestThrottledChannelGetsEveryAnswerInTurn(t *testing.T) {
	const questions = 30
	r := newFixture(t).start()
	r.Throttle(ann().Channel, 3, 50*time.Millisecond)
	var asked []*fakediscord.Exchange
	for range questions {
		asked = append(asked, r.mention(ann(), "a"))
	}
	for _, e := range asked {
		r.wantAnswer(e, "got a")
	}
	if calls := len(r.Calls("", "/channels/21/")); calls > 2*questions {
		t.Errorf("%d answers took %d calls", questions, calls)
	}
}

func TestPanicGetsAnApology(t *testing.T) {
	r := newFixture(t)
	r.reply = func(_ context.Context, request chat.Request) chat.Reply {
		if request.User == ann().ID {
			panic("broken")
		}
		return echo(request)
	}
	apology := r.start().shown(r.Command(r.ctx, ann(), privateWords))
	wantIn(t, apology.Text, "Sorry")
	want(t, "private", apology.Private, true)
	wantIn(t, r.log.String(), "broken", "goroutine")
	r.wantWorking()
}

func TestFloodIsToldOnceAndShowsNoFailedPress(t *testing.T) {
	r := newFixture(t)
	r.timings.limits.UserRate = 0
	r.timings.limits.UserBurst = 1
	game := r.start().shown(r.Command(r.ctx, ann(), "play"))
	wantIn(t, r.shown(r.Press(r.ctx, ann(), game, "Go")).Text, "Slow down")
	r.check(r.PressIdle(r.ctx, ann(), game, "Go"))
	r.say(ann(), fakediscord.Chat{Text: "a", ReplyTo: "1", Unanswered: true})
	r.finish()
}

func TestFullQueueSaysBusy(t *testing.T) {
	r := newFixture(t)
	r.timings.limits.Queue = 1
	release := r.hold(chat.Reply{Headline: "Done"})
	held := r.start().command(ann(), "a")
	want(t, "busy", strings.Contains(r.shown(r.Command(r.ctx, ann(), "b")).Text, "busy"), true)
	close(release)
	r.wantAnswer(held, "Done")
}

func TestStoppingFinishesWhatWasTaken(t *testing.T) {
	r := newFixture(t)
	release := r.hold(chat.Reply{Headline: "Done"})
	taken := r.start().mention(ann(), "a")
	<-r.requests
	r.stop()
	r.awaitTraffic(func(traffic fakediscord.Traffic) bool { return len(traffic.Closes) > 0 })
	want(t, "close code", r.Traffic().Closes[0], 1000)
	close(release)
	r.check(r.result())
	want(t, "answered", taken.Answered(), true)
}

func TestAcknowledgementThatMayHaveArrivedIsFollowedUp(t *testing.T) {
	for name, reply := range map[string]chat.Reply{"search": searching(), "picture": pictured("Found", 10)} {
		t.Run(name, func(t *testing.T) {
			r := newFixture(t).withShortTimeouts().always(reply)
			r.timings.calls.Tries = 2
			r.start().Inject(fakediscord.Fault{Path: "/callback", Delay: 2200 * time.Millisecond})
			answer := r.shown(r.Command(r.ctx, ann(), "a"))
			if reply.Later != nil {
				answer = r.shown(r.AwaitEdit(r.ctx, answer))
			}
			want(t, "answer", answer.Text, "Found")
			r.finish()
			want(t, "errors", r.log.Count("level=ERROR"), 0)
		})
	}
}

func endlessSearch() chat.Reply {
	endless := searching()
	endless.Later = func(ctx context.Context) (chat.Reply, error) {
		<-ctx.Done()
		return pictured("Found", 10), nil
	}
	return endless
}

func TestSearchEndsBeforeTheTokenDoes(t *testing.T) {
	r := newFixture(t).always(endlessSearch())
	r.timings.search = 50 * time.Millisecond
	r.start().wantFound(r.shown(r.Command(r.ctx, ann(), "a")))
}

func TestInvalidFormBodyIsLoggedWithItsField(t *testing.T) {
	r := newFixture(t).start()
	r.Inject(fakediscord.Fault{Path: "/callback", Field: "data.components.0.label"})
	r.command(ann(), privateWords)
	r.awaitLog("Invalid Form Body (data.components.0.label: This field is required)", 1)
}

// crowd has n people mention the bot, each in a channel whose ID starts with 7.
func (r *fixture) crowd(n int) (asked []*fakediscord.Exchange) {
	for i := range n {
		id := strconv.Itoa(7000 + i)
		asked = append(asked, r.mention(fakechat.Person{ID: id, Community: fakediscord.Guild, Channel: id}, "a"))
	}
	return asked
}

func TestCrowdIsAnsweredWithinTheGlobalLimit(t *testing.T) {
	r := newFixture(t).start()
	r.SkipSchema()
	for _, e := range r.crowd(90) {
		r.wantAnswer(e, "got a")
	}
	// A busy machine can bunch a few calls. With no pacing at least 40 are refused.
	if refused := r.GlobalRefusals(); refused > 20 {
		t.Errorf("drew %d refusals", refused)
	}
}

func TestWaitingPostsDelayNoCommand(t *testing.T) {
	for name, fault := range map[string]fakediscord.Fault{
		"stalled":      {Hang: true},
		"global limit": {Status: http.StatusTooManyRequests, RetryAfter: time.Minute, Global: true},
	} {
		t.Run(name, func(t *testing.T) {
			r := newFixture(t)
			r.timings.limits.Drain = time.Millisecond
			fault.Path = "/channels/"
			r.start().Inject(fault)
			r.crowd(100)
			r.check(r.AwaitCalls(r.ctx, 1, "", fault.Path))
			r.wantAnswer(r.command(ann(), "b"), "got b")
		})
	}
}
