package slack

import (
	"context"
	"strconv"
	"strings"
	"testing"
	"time"

	"puzzlebot/adapters/internal/fakeslack"
	"puzzlebot/bot"
)

// commandPayload is a command that is answered, if at all, by posting.
func commandPayload(text string) fakeslack.Object {
	return fakeslack.Object{"command": "/puzzle", "text": text, "channel_id": "C5", "user_id": "U10"}
}

func TestASlowAnswerIsAcknowledgedThenDelivered(t *testing.T) {
	for _, private := range []bool{false, true} {
		t.Run("private="+strconv.FormatBool(private), func(t *testing.T) {
			r, finish := newRig(t), make(chan struct{})
			r.timings.limits.DeferAfter = time.Millisecond
			r.run(func(context.Context, bot.Request) (bot.Reply, error) {
				<-finish
				return bot.Reply{Headline: "at last", Private: private}, nil
			})
			answer := r.begin((*server).Command, ada(), said)
			r.check(r.AwaitCalls(r.ctx, fakeslack.Ack, 1))
			close(finish)
			if got := answer(); got.Text != "at last" || got.Private != private {
				t.Errorf("got %+v", got)
			}
			r.wantShown(1)
		})
	}
}

func TestAnAnswerTooLargeForAnAcknowledgement(t *testing.T) {
	reply := largestReply("<")
	r := newRig(t).run(always(reply))
	r.wantText(r.ask((*server).Command, said), reply.Headline+"\n"+reply.Block+"\n"+reply.Text)
	r.wantCalls(fakeslack.ResponseURL, 1)
}

func TestAPanicGetsAnApologyAndTheBotGoesOn(t *testing.T) {
	r := newRig(t).run(afterMenu(func(context.Context, bot.Request) (bot.Reply, error) { panic("out of tiles") }))
	for _, way := range entries() {
		wantWords(t, r.ask(way, said).Text, "Sorry")
	}
	r.wantText(r.ask((*server).Command, "menu"), "menu")
	wantWords(t, r.log.String(), "out of tiles", "goroutine ")
}

func TestAFloodIsAcknowledgedButAnsweredWithOneWarning(t *testing.T) {
	r := newRig(t)
	r.timings.limits.UserRate, r.timings.limits.UserBurst = 0, 2
	r.run(echo)
	r.ask((*server).Command, said)
	r.ask((*server).Command, said)
	if warning := r.ask((*server).Command, said); !warning.Private || !strings.Contains(warning.Text, "Slow down") {
		t.Errorf("got %+v", warning)
	}
	for n := range 60 {
		r.check(r.Deliver(r.ctx, "slash_commands", commandPayload(said)))
		r.check(r.DeliverEvent(r.ctx, mentionEvent(strconv.Itoa(n), nil)))
	}
	r.wantText(r.must(r.Command(r.ctx, bob(), said)), "heard "+said)
	r.wantShown(4)
}

func TestAFullQueueSaysBusyAtOnce(t *testing.T) {
	r, g := newRig(t), newGate()
	r.timings.limits.Queue = 1
	answer := r.run(g.handle).begin((*server).Mention, ada(), "slow")
	<-g.entered
	wantWords(t, r.must(r.Command(r.ctx, bob(), said)).Text, "busy")
	close(g.opened)
	r.wantText(answer(), "heard slow")
}

func TestStoppingFinishesWhatWasTakenAndTakesNoMore(t *testing.T) {
	r, g := newRig(t), newGate()
	r.run(g.handle)
	command, direct := r.begin((*server).Command, ada(), "slow"), r.begin((*server).Direct, ada(), "slow")
	<-g.entered
	<-g.entered
	r.cancel()
	for {
		from := bob()
		from.ID = strconv.Itoa(r.Shown())
		if strings.Contains(r.must(r.Command(r.ctx, from, said)).Text, "restarting") {
			break
		}
	}
	sent := r.Calls(fakeslack.Envelope)
	mention := r.begin((*server).Mention, bob(), "for the next process")
	r.check(r.AwaitCalls(r.ctx, fakeslack.Envelope, sent+1))

	close(g.opened)
	r.wantText(command(), "heard slow")
	r.wantText(direct(), "heard slow")
	r.stop()
	r.wantCalls(postMethod, 1)

	r.run(echo)
	r.wantText(mention(), "heard for the next process")
}

func TestStoppingEndsASearchAndShowsHowFarItGot(t *testing.T) {
	r := newRig(t)
	r.timings.limits.Drain = 2 * time.Second
	first := r.run(always(working(nil, bot.Reply{Headline: "at least 40 moves"}))).ask((*server).Command, said)
	r.stop()
	r.wantText(r.must(r.AwaitEdit(r.ctx, first)), "at least 40 moves")
}
