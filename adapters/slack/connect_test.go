package slack

import (
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"testing"
	"time"

	"puzzlebot/adapters"
	"puzzlebot/adapters/internal/fakeslack"
)

const openMethod = "apps.connections.open"

func TestReconnects(t *testing.T) {
	disconnect := func(reason string) func(*rig) error {
		return func(r *rig) error { return r.Disconnect(r.ctx, reason) }
	}
	for name, fault := range map[string]func(*rig) error{
		"dropped":           func(r *rig) error { return r.Drop(r.ctx) },
		"warning":           disconnect("warning"),
		"refresh_requested": disconnect("refresh_requested"),
		"a new reason":      disconnect("moon_phase"),
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t).run(echo)
			r.check(fault(r))
			r.check(r.AwaitGreetings(r.ctx, 2))
			r.wantText(r.ask((*server).Command, said), "heard "+said)
		})
	}
}

func TestOnlyASocketThatIgnoresPingsIsReplaced(t *testing.T) {
	r := newRig(t)
	r.timings.ping, r.timings.silence = 20*time.Millisecond, 700*time.Millisecond
	r.run(echo)
	r.check(r.Mute(r.ctx))
	r.check(r.AwaitGreetings(r.ctx, 2))
	time.Sleep(3 * r.timings.silence / 2) // the fake sends no ping of its own so soon
	r.wantText(r.ask((*server).Command, said), "heard "+said)
	r.wantCalls(fakeslack.Hello, 2)
}

func TestGivesUpAnAttemptAndTriesAnew(t *testing.T) {
	for name, fault := range map[string]fakeslack.Fault{
		"auth.test hangs":         {Call: "auth.test", Hang: true},
		"auth.test is unknown":    {Call: "auth.test", Status: http.StatusNotFound},
		"open hangs":              {Call: openMethod, Hang: true},
		"open fails":              {Call: openMethod, Status: http.StatusBadGateway},
		"open fails without word": {Call: openMethod},
		"upgrade hangs":           {Call: fakeslack.Upgrade, Hang: true},
		"upgrade fails":           {Call: fakeslack.Upgrade, Status: http.StatusServiceUnavailable},
		"no hello":                {Call: fakeslack.Hello},
		"disconnect before hello": {Call: fakeslack.Hello, Error: "refresh_requested"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t).impatient()
			fault.Times = 1
			r.Inject(fault)
			r.wantText(r.run(echo).ask((*server).Mention, said), "heard "+said)
		})
	}
}

func TestAnAttemptTakesLessThanFifteenSeconds(t *testing.T) {
	if d := defaultTimings(); d.check+d.handshake >= 15*time.Second {
		t.Errorf("an attempt may take %v", d.check+d.handshake)
	}
}

func TestConnectingHonoursRetryAfter(t *testing.T) {
	r := newRig(t)
	r.Inject(fakeslack.Fault{Call: openMethod, Times: 1, Status: http.StatusTooManyRequests, RetryAfter: 1})
	start := time.Now()
	r.check(r.run(echo).AwaitConnected(r.ctx))
	if took := time.Since(start); took < time.Second {
		t.Errorf("connected after %v, want a second at least", took)
	}
}

func TestRepeatedRefusalsBackOffAndAreExplainedOnce(t *testing.T) {
	for reason, remedy := range map[string]string{"link_disabled": "turn Socket Mode on", "too_many_websockets": "stop the other"} {
		t.Run(reason, func(t *testing.T) {
			r := newRig(t)
			r.timings.pacing.First, r.timings.pacing.Cap = 20*time.Millisecond, time.Second
			r.Inject(fakeslack.Fault{Call: fakeslack.Hello, Times: 4, Error: reason})
			start := time.Now()
			r.check(r.run(echo).AwaitConnected(r.ctx))
			// The least that jitter can leave of 20, 40, 80 and 160 ms.
			if took := time.Since(start); took < 150*time.Millisecond {
				t.Errorf("five attempts took only %v", took)
			}
			r.wantLoggedOnce(remedy)
		})
	}
}

func TestARefreshLosesNoCommand(t *testing.T) {
	const people, commandsEach = 8, 30
	r := newRig(t).run(echo)
	var asking sync.WaitGroup
	for id := range people {
		asking.Go(func() {
			from := ada()
			from.ID = strconv.Itoa(id)
			for n := range commandsEach {
				text := fmt.Sprint(id, n)
				if got, err := r.Command(r.ctx, from, text); err != nil || got.Text != "heard "+text {
					t.Errorf("asked %q, got %q, %v", text, got.Text, err)
				}
			}
		})
	}
	for range 5 {
		r.check(r.Reconnect(r.ctx))
	}
	asking.Wait()
	r.wantShown(people * commandsEach)
}

func TestTheOldSocketServesUntilThereIsANewOne(t *testing.T) {
	r := newRig(t).run(echo)
	r.check(r.AwaitConnected(r.ctx))
	r.Inject(fakeslack.Fault{Call: openMethod, Status: http.StatusServiceUnavailable})
	r.check(r.Disconnect(r.ctx, "warning"))
	r.awaitLog("reconnecting")
	r.wantText(r.ask((*server).Command, said), "heard "+said)
	r.wantCalls(fakeslack.ResponseURL, 1)
}

func TestAnOldSocketThatSlackLeavesOpenIsClosed(t *testing.T) {
	r := newRig(t)
	r.timings.linger = time.Millisecond
	r.run(echo)
	r.check(r.WriteFrame(r.ctx, fakeslack.Object{"type": "disconnect", "reason": "warning"}))
	r.check(r.AwaitGreetings(r.ctx, 2))
	r.Inject(fakeslack.Fault{Call: openMethod, Status: http.StatusServiceUnavailable})
	r.check(r.Drop(r.ctx))
	r.check(r.AwaitHangUp(r.ctx))
}

func TestACommandOutlivesItsSocket(t *testing.T) {
	r, g := newRig(t), newGate()
	answer := r.run(g.handle).begin((*server).Command, ada(), "slow")
	<-g.entered
	r.check(r.Drop(r.ctx))
	r.check(r.AwaitGreetings(r.ctx, 2))
	close(g.opened)
	r.wantText(answer(), "heard slow")
}

func TestASecondProcessIsWarnedOf(t *testing.T) {
	r := newRig(t).run(echo)
	r.check(r.AwaitConnected(r.ctx))
	r.run(echo).awaitLog("run one process for each Slack app")
}

func TestState(t *testing.T) {
	r := newRig(t)
	want := func(state adapters.State) {
		t.Helper()
		if got := r.adapter.State(); got != state {
			t.Errorf("state = %s, want %s", got, state)
		}
	}
	r.run(echo).awaitLog("msg=connected")
	want(adapters.Connected)
	r.Inject(fakeslack.Fault{Call: fakeslack.Upgrade, Hang: true})
	r.check(r.Drop(r.ctx))
	r.check(r.AwaitCalls(r.ctx, fakeslack.Upgrade, 2))
	want(adapters.Connecting)
	r.stop()
	want(adapters.Stopped)
}
