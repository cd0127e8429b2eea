package slack

import (
	"context"
	"strconv"
	"strings"
	"testing"
	"time"

	"puzzlebot/adapters/internal/fakeslack"
	"puzzlebot/bot/chat"
)

// commandPayload is a command that is answered, if at all, by posting.
func commandPayload(text string) fakeslack.Object {
	return fakeslack.Object{"command": "/puzzle", "text": text, "channel_id": "C5", "user_id": "U10"}
}

func TestASlowAnswerIsAcknowledgedThenDelivered(t *testing.T) {
	for _, private := range []bool{false, true} {
		t.Run("private="+strconv.FormatBool(private), func(t *testing.T) {
			h := newHarness(t)
			finish := make(chan struct{})
			h.timings.limits.DeferAfter = time.Millisecond
			h.run(func(context.Context, chat.Request) (chat.Reply, error) {
				<-finish
				return chat.Reply{Headline: "at last", Private: private}, nil
			})
			answer := h.begin((*server).Command, ada(), userText)
			h.check(h.AwaitCalls(h.ctx, fakeslack.Ack, 1))
			close(finish)
			if got := answer(); got.Text != "at last" || got.Private != private {
				t.Errorf("got %+v", got)
			}
			h.wantShown(1)
		})
	}
}

func TestAnAnswerTooLargeForAnAcknowledgement(t *testing.T) {
	reply := largestReply("<")
	h := newHarness(t).run(always(reply))
	h.wantText(h.ask((*server).Command, userText), reply.Headline+"\n"+reply.Block+"\n"+reply.Text)
	h.wantCalls(fakeslack.ResponseURL, 1)
}

func TestAPanicGetsAnApologyAndTheBotGoesOn(t *testing.T) {
	h := newHarness(t).run(afterMenu(func(context.Context, chat.Request) (chat.Reply, error) { panic("out of tiles") }))
	for _, way := range entries() {
		wantWords(t, h.ask(way, userText).Text, "Sorry")
	}
	h.wantText(h.ask((*server).Command, "menu"), "menu")
	wantWords(t, h.log.String(), "out of tiles", "goroutine ")
}

func TestAFloodIsAcknowledgedButAnsweredWithOneWarning(t *testing.T) {
	h := newHarness(t)
	h.timings.limits.UserRate = 0
	h.timings.limits.UserBurst = 2
	h.run(echo)
	h.ask((*server).Command, userText)
	h.ask((*server).Command, userText)
	if warning := h.ask((*server).Command, userText); !warning.Private || !strings.Contains(warning.Text, "Slow down") {
		t.Errorf("got %+v", warning)
	}
	for n := range 60 {
		h.check(h.Deliver(h.ctx, "slash_commands", commandPayload(userText)))
		h.check(h.DeliverEvent(h.ctx, mentionEvent(strconv.Itoa(n), nil)))
	}
	h.wantText(h.must(h.Command(h.ctx, bob(), userText)), "heard "+userText)
	h.wantShown(4)
}

func TestAFullQueueSaysBusyAtOnce(t *testing.T) {
	h := newHarness(t)
	g := newGate()
	h.timings.limits.Queue = 1
	answer := h.run(g.handle).begin((*server).Mention, ada(), "slow")
	<-g.entered
	wantWords(t, h.must(h.Command(h.ctx, bob(), userText)).Text, "busy")
	close(g.opened)
	h.wantText(answer(), "heard slow")
}

func TestStalledPostsAndLookupsHoldUpNoCommand(t *testing.T) {
	const stalled = 300
	h := newHarness(t)
	h.timings.limits.Drain = time.Millisecond
	h.timings.profileWait = time.Millisecond
	h.timings.calls.Timeout = time.Hour
	h.timings.check = time.Hour
	h.run(echo).Inject(fakeslack.Fault{Call: postMethod, Hang: true})
	h.Inject(fakeslack.Fault{Call: usersMethod, Hang: true})
	for i := range stalled {
		n := strconv.Itoa(i)
		h.check(h.DeliverEvent(h.ctx, mentionEvent("1."+n, fakeslack.Object{"channel": "C" + n, "user": "U" + n})))
	}
	h.check(h.AwaitCalls(h.ctx, postMethod, stalled))
	for _, way := range []entry{(*server).Command, (*server).Shortcut, (*server).Form} {
		h.wantText(h.ask(way, userText), "heard "+userText)
	}
}

func TestStoppingFinishesWhatWasTakenAndTakesNoMore(t *testing.T) {
	h := newHarness(t)
	g := newGate()
	h.run(g.handle)
	command := h.begin((*server).Command, ada(), "slow")
	direct := h.begin((*server).Direct, ada(), "slow")
	<-g.entered
	<-g.entered
	h.cancel()
	for {
		from := bob()
		from.ID = strconv.Itoa(h.Shown())
		if strings.Contains(h.must(h.Command(h.ctx, from, userText)).Text, "restarting") {
			break
		}
	}
	sent := h.Calls(fakeslack.Envelope)
	mention := h.begin((*server).Mention, bob(), "for the next process")
	h.check(h.AwaitCalls(h.ctx, fakeslack.Envelope, sent+1))

	close(g.opened)
	h.wantText(command(), "heard slow")
	h.wantText(direct(), "heard slow")
	h.stop()
	h.wantCalls(postMethod, 1)

	h.run(echo)
	h.wantText(mention(), "heard for the next process")
}

func TestStoppingEndsASearchAndShowsHowFarItGot(t *testing.T) {
	h := newHarness(t)
	h.timings.limits.Drain = 2 * time.Second
	first := h.run(always(working(nil, chat.Reply{Headline: "at least 40 moves"}))).ask((*server).Command, userText)
	h.stop()
	h.wantText(h.must(h.AwaitEdit(h.ctx, first)), "at least 40 moves")
}
