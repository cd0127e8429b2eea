package slack

import (
	"context"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"puzzlebot/adapters/internal/fakeslack"
	"puzzlebot/bot/chat"
)

func TestEachEntryMakesItsRequest(t *testing.T) {
	const text = "123-456-780 -> <snail> & co"
	wants := map[string]chat.Request{
		"command":  {Channel: "C5", Authority: new(chat.Authority)},
		"mention":  {Channel: "C5", Exposed: true},
		"direct":   {Channel: "D10", Direct: true},
		"shortcut": {Channel: "C5", Quoted: true, Authority: new(chat.Authority)},
	}
	for name, way := range entries() {
		t.Run(name, func(t *testing.T) {
			requests := make(chan chat.Request, 1)
			h := newHarness(t).run(func(ctx context.Context, request chat.Request) (chat.Reply, error) {
				requests <- request
				return echo(ctx, request)
			})
			answer := h.ask(way, text)

			want := wants[name]
			want.Platform = "slack"
			want.Community = "T1"
			want.User = "U10"
			want.Text = text
			want.UserName = "ada"
			want.Locale = "en-US"
			want.Thread = h.Thread(answer)
			ignoreFuncs := cmpopts.IgnoreFields(chat.Authority{}, "Check", "HasChannel")
			if diff := cmp.Diff(want, <-requests, ignoreFuncs, cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("request (-want +got):\n%s", diff)
			}
			h.wantText(answer, "heard "+text)
			if inThread := h.Thread(answer) != ""; answer.Private || inThread != (name == "mention") {
				t.Errorf("private = %t, in a thread = %t", answer.Private, inThread)
			}
			h.wantShown(1)
		})
	}
}

func TestPrivateRepliesAreEphemeralWhereSomethingWasInvoked(t *testing.T) {
	for name, way := range entries() {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t).run(always(chat.Reply{Headline: "help", Private: true}))
			if got, want := h.ask(way, userText).Private, name == "command" || name == "shortcut"; got != want {
				t.Errorf("private = %t, want %t", got, want)
			}
		})
	}
}

func TestAnswersInAChannelItHasNotJoined(t *testing.T) {
	h := newHarness(t).run(echo)
	h.Leave(ada())
	for _, way := range []entry{(*server).Command, (*server).Shortcut} {
		if answer := h.ask(way, userText); answer.Private {
			t.Error("the channel does not see the answer")
		}
	}
	h.wantCalls("chat.postMessage", 0)
}

func TestAnswersInTheThreadThatTheQuestionIsIn(t *testing.T) {
	for _, channel := range []string{"C5", "D10"} {
		t.Run(channel, func(t *testing.T) {
			h := newHarness(t).run(echo)
			inThread := mentionEvent("2.2", fakeslack.Object{"channel": channel, "thread_ts": "1.1"})
			h.check(h.DeliverEvent(h.ctx, inThread))
			if thread := h.Thread(h.must(h.AwaitPost(h.ctx, channel))); thread != "1.1" {
				t.Errorf("answered in thread %q, want 1.1", thread)
			}
		})
	}
}

func TestIgnoresWhatNoPersonHasJustAsked(t *testing.T) {
	h := newHarness(t).run(echo)
	h.awaitLog("connected")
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
		h.check(h.DeliverEvent(h.ctx, mentionEvent("1.1", changes)))
	}
	h.wantShown(0)
}

func TestEachMessageIsAnsweredOnce(t *testing.T) {
	h := newHarness(t).run(echo)
	direct := fakeslack.Object{"type": "message", "channel": "D10", "channel_type": "im", "subtype": "file_share"}
	for _, event := range []fakeslack.Object{
		mentionEvent("1.1", nil),
		mentionEvent("1.1", nil),
		mentionEvent("1.1", fakeslack.Object{"edited": fakeslack.Object{"ts": "1.2"}}),
		mentionEvent("1.1", direct),
		mentionEvent("1.1", fakeslack.Object{"channel": "D10"}),
	} {
		h.check(h.DeliverEvent(h.ctx, event))
	}
	h.wantShown(2)
}

func TestSurvivesWhatIsNewerThanTheLibrary(t *testing.T) {
	h := newHarness(t).run(echo)
	h.check(h.WriteFrame(h.ctx, "not an object"))
	h.check(h.WriteFrame(h.ctx, fakeslack.Object{"type": "hello"}))
	h.check(h.Deliver(h.ctx, "holograms", []int{1}))
	h.check(h.Deliver(h.ctx, "events_api", "not an object"))
	h.check(h.Deliver(h.ctx, "interactive", fakeslack.Object{"type": "view_submission"}))
	h.check(h.DeliverEvent(h.ctx, mentionEvent("1.1", fakeslack.Object{
		"blocks":       []fakeslack.Object{{"type": "actions", "elements": []fakeslack.Object{{"type": "dial"}}}},
		"user_profile": 7,
	})))
	h.wantText(h.must(h.AwaitPost(h.ctx, "C5")), "heard "+userText)
	h.wantShown(1)
	h.wantCalls(fakeslack.Hello, 1)
}

func TestAnInteractionWithoutAResponseURLIsAnsweredByPosting(t *testing.T) {
	h := newHarness(t).run(echo)
	h.check(h.Deliver(h.ctx, "interactive", fakeslack.Object{
		"type": "message_action", "channel": fakeslack.Object{"id": "C5"}, "user": fakeslack.Object{"id": "U10"},
		"message": fakeslack.Object{"text": userText, "ts": "2.2", "thread_ts": "1.1"},
	}))
	if answer := h.must(h.AwaitPost(h.ctx, "C5")); h.Thread(answer) != "1.1" || answer.Private {
		t.Errorf("answered %+v in thread %q, want in the open in 1.1", answer, h.Thread(answer))
	}
}
