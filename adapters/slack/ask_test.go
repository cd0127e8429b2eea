package slack

import (
	"context"
	"testing"

	"github.com/google/go-cmp/cmp"

	"puzzlebot/adapters/internal/fakeslack"
	"puzzlebot/bot"
)

func TestEachEntryMakesItsRequest(t *testing.T) {
	const text = "123-456-780 -> <snail> & co"
	wants := map[string]bot.Request{
		"command":  {Channel: "C5", UserName: "ada"},
		"mention":  {Channel: "C5", Exposed: true},
		"direct":   {Channel: "D10"},
		"shortcut": {Channel: "C5", UserName: "ada", Quoted: true},
	}
	for name, way := range entries() {
		t.Run(name, func(t *testing.T) {
			requests := make(chan bot.Request, 1)
			r := newRig(t).run(func(ctx context.Context, request bot.Request) (bot.Reply, error) {
				requests <- request
				return echo(ctx, request)
			})
			answer := r.ask(way, text)

			want := wants[name]
			want.Platform, want.Community, want.User, want.Text = "slack", "T1", "U10", text
			if diff := cmp.Diff(want, <-requests); diff != "" {
				t.Errorf("request (-want +got):\n%s", diff)
			}
			r.wantText(answer, "heard "+text)
			if inThread := r.Thread(answer) != ""; answer.Private || inThread != (name == "mention") {
				t.Errorf("private = %t, in a thread = %t", answer.Private, inThread)
			}
			r.wantShown(1)
		})
	}
}

func TestPrivateRepliesAreEphemeralWhereSomethingWasInvoked(t *testing.T) {
	for name, way := range entries() {
		t.Run(name, func(t *testing.T) {
			r := newRig(t).run(always(bot.Reply{Headline: "help", Private: true}))
			if got, want := r.ask(way, "").Private, name == "command" || name == "shortcut"; got != want {
				t.Errorf("private = %t, want %t", got, want)
			}
		})
	}
}

func TestAnswersInAChannelItHasNotJoined(t *testing.T) {
	r := newRig(t).run(echo)
	r.Leave(ada())
	for _, way := range []entry{(*server).Command, (*server).Shortcut} {
		if answer := r.ask(way, said); answer.Private {
			t.Error("the channel does not see the answer")
		}
	}
	r.wantCalls("chat.postMessage", 0)
}

func TestAnswersInTheThreadThatTheQuestionIsIn(t *testing.T) {
	for _, channel := range []string{"C5", "D10"} {
		t.Run(channel, func(t *testing.T) {
			r := newRig(t).run(echo)
			r.check(r.DeliverEvent(r.ctx, mentionEvent("2.2", fakeslack.Object{"channel": channel, "thread_ts": "1.1"})))
			if thread := r.Thread(r.must(r.AwaitPost(r.ctx, channel))); thread != "1.1" {
				t.Errorf("answered in thread %q, want 1.1", thread)
			}
		})
	}
}

func TestIgnoresWhatNoPersonHasJustAsked(t *testing.T) {
	r := newRig(t).run(echo)
	r.awaitLog("connected")
	for _, changes := range []fakeslack.Object{
		{"bot_id": "B2"},
		{"user": nil},
		{"user": fakeslack.BotUser},
		{"user": "USLACKBOT"},
		{"edited": fakeslack.Object{"user": "U10", "ts": "9.9"}},
		{"type": "message"},
		{"type": "message", "channel": "D10", "channel_type": "im", "subtype": "message_changed"},
		{"type": "reaction_added"},
	} {
		r.check(r.DeliverEvent(r.ctx, mentionEvent("1.1", changes)))
	}
	r.wantShown(0)
}

func TestEachMessageIsAnsweredOnce(t *testing.T) {
	r := newRig(t).run(echo)
	direct := fakeslack.Object{"type": "message", "channel": "D10", "channel_type": "im", "subtype": "file_share"}
	for _, event := range []fakeslack.Object{
		mentionEvent("1.1", nil),
		mentionEvent("1.1", nil),
		mentionEvent("1.1", fakeslack.Object{"edited": fakeslack.Object{"ts": "1.2"}}),
		mentionEvent("1.1", direct),
		mentionEvent("1.1", fakeslack.Object{"channel": "D10"}),
	} {
		r.check(r.DeliverEvent(r.ctx, event))
	}
	r.wantShown(2)
}

func TestSurvivesWhatIsNewerThanTheLibrary(t *testing.T) {
	r := newRig(t).run(echo)
	r.check(r.WriteFrame(r.ctx, "not an object"))
	r.check(r.WriteFrame(r.ctx, fakeslack.Object{"type": "hello"}))
	r.check(r.Deliver(r.ctx, "holograms", []int{1}))
	r.check(r.Deliver(r.ctx, "events_api", "not an object"))
	r.check(r.Deliver(r.ctx, "interactive", fakeslack.Object{"type": "view_submission"}))
	r.check(r.DeliverEvent(r.ctx, mentionEvent("1.1", fakeslack.Object{
		"blocks":       []fakeslack.Object{{"type": "actions", "elements": []fakeslack.Object{{"type": "dial"}}}},
		"user_profile": 7,
	})))
	r.wantText(r.must(r.AwaitPost(r.ctx, "C5")), "heard "+said)
	r.wantShown(1)
	r.wantCalls(fakeslack.Hello, 1)
}

func TestAnInteractionWithoutAResponseURLIsAnsweredByPosting(t *testing.T) {
	r := newRig(t).run(echo)
	r.check(r.Deliver(r.ctx, "interactive", fakeslack.Object{
		"type": "message_action", "channel": fakeslack.Object{"id": "C5"}, "user": fakeslack.Object{"id": "U10"},
		"message": fakeslack.Object{"text": said, "ts": "2.2", "thread_ts": "1.1"},
	}))
	if answer := r.must(r.AwaitPost(r.ctx, "C5")); r.Thread(answer) != "1.1" || answer.Private {
		t.Errorf("answered %+v in thread %q, want in the open in 1.1", answer, r.Thread(answer))
	}
}
