package discord

import (
	"errors"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"puzzlebot/adapters/internal/fakediscord"
	"puzzlebot/bot/chat"
)

// always has Ann's every request answered with reply.
func (r *fixture) always(reply chat.Reply) *fixture {
	close(r.hold(reply))
	return r
}

func TestMentionIsAnsweredInTheOpenEvenIfPrivate(t *testing.T) {
	r := newFixture(t).always(chat.Reply{Headline: "Usage", Private: true}).start()
	want(t, "private", r.wantAnswer(r.mention(ann(), "help"), "Usage").Private, false)
}

func TestMessageIsRevised(t *testing.T) {
	r := newFixture(t).always(searching()).start()
	r.wantFound(r.shown(r.Mention(r.ctx, ann(), "a")))
	r.wantFound(r.shown(r.Direct(r.ctx, ann(), "a")))
}

func TestDeletedQuestionIsStillAnswered(t *testing.T) {
	r := newFixture(t).start()
	where := fakediscord.Chat{Text: "a", ReplyTo: "1", Deleted: true}
	r.wantAnswer(r.say(ann(), where), "got a")
	want(t, "posts", len(r.Calls(http.MethodPost, "/messages")), 1)

	r.Inject(fakediscord.Fault{Path: "/messages", Times: 1, Status: http.StatusBadRequest, Code: 50035})
	want(t, "reply to", r.Details(r.wantAnswer(r.mention(ann(), "b"), "got b")).ReplyTo, "")
}

func TestMissingPermissionsLeaveTheSimplerAnswer(t *testing.T) {
	r := newFixture(t).always(pictured("Here", 10)).start()
	r.Deny(ann().Channel, fakediscord.ReadMessageHistory|fakediscord.AttachFiles)
	for _, e := range []*fakediscord.Exchange{r.mention(ann(), "a"), r.mention(ann(), "b"), r.command(ann(), "c")} {
		answer := r.wantAnswer(e, "Here\nNo picture: I lack the Attach Files permission here.")
		want(t, "image", len(answer.Image), 0)
		want(t, "reply to", r.Details(answer).ReplyTo, "")
	}
	r.finish()
	want(t, "history remedies", r.log.Count("Read Message History"), 1)
	want(t, "attachment remedies", r.log.Count("Attach Files"), 1)
	want(t, "callbacks", len(r.Calls("", "/callback")), 1)
}

func TestOversizeImageIsLeftOut(t *testing.T) {
	r := newFixture(t).always(pictured("Here", 10<<20+1)).start()
	r.wantAnswer(r.command(ann(), "a"), "Here\nNo picture: it is larger than Discord allows here.")
}

func TestChannelClosedToTheBotIsReportedOnce(t *testing.T) {
	r := newFixture(t).start()
	r.Deny(ann().Channel, fakediscord.SendMessages)
	r.mention(ann(), privateWords)
	r.mention(ann(), privateWords)
	r.wantAnswer(r.command(ann(), "a"), "got a")
	r.finish()
	want(t, "remedies", r.log.Count("Send Messages in Threads"), 1)
	want(t, "errors", r.log.Count("level=ERROR"), 0)
}

func TestFullestReplyIsAccepted(t *testing.T) {
	reply := chat.Reply{Headline: "@everyone", Block: "```", Text: strings.Repeat("*", chat.MaxLength-12)}
	for row := range 5 {
		reply.Buttons = append(reply.Buttons, nil)
		for column := range 5 {
			payload := strings.Repeat("p", 99) + string(rune('A'+5*row+column))
			button := chat.Button{Label: "·", Payload: payload, Accent: row == column}
			reply.Buttons[row] = append(reply.Buttons[row], button)
		}
	}
	r := newFixture(t).always(reply).start()
	for _, e := range []*fakediscord.Exchange{r.mention(ann(), "a"), r.command(ann(), "a")} {
		answer := r.wantAnswer(e, reply.Headline+"\n"+reply.Block+"\n"+reply.Text)
		want(t, "last payload", answer.Buttons[4][4].Payload, reply.Buttons[4][4].Payload)
	}
}

func (r *fixture) post(a *Adapter, channel, key, headline string) error {
	_, err := a.Post(r.ctx, chat.Destination{Channel: channel, Key: key}, chat.Reply{Headline: headline})
	return err
}

func TestPostIsDeduplicatedByChannelAndKey(t *testing.T) {
	r := newFixture(t)
	a := r.build()
	const day = "the daily puzzle of 2026-01-0"
	r.check(r.post(a, "21", day+"1", "first"))
	r.check(r.post(a, "21", day+"1", "repeat"))
	r.check(r.post(a, "21", day+"2", "second"))
	r.check(r.post(a, "22", day+"1", "elsewhere"))
	want(t, "post", r.shown(r.AwaitPost(r.ctx, "21")).Text, "first")
	want(t, "post", r.shown(r.AwaitPost(r.ctx, "21")).Text, "second")
	want(t, "post", r.shown(r.AwaitPost(r.ctx, "22")).Text, "elsewhere")
}

func TestCommunityIsTheChannelsServer(t *testing.T) {
	r := newFixture(t)
	r.Place("21", "5")
	community, err := r.build().Community(r.ctx, "21")
	r.check(err)
	want(t, "community", community, "5")
}

func TestAFailedPostNamesItsCause(t *testing.T) {
	r := newFixture(t)
	a := r.build()
	for i, test := range []struct {
		fault fakediscord.Fault
		cause chat.Cause
	}{
		{fakediscord.Fault{Status: http.StatusForbidden, Code: 50001}, chat.Forbidden},
		{fakediscord.Fault{Status: http.StatusForbidden, Code: 50013}, chat.Forbidden},
		{fakediscord.Fault{Status: http.StatusNotFound, Code: 10003}, chat.ChannelGone},
		{fakediscord.Fault{Status: http.StatusBadRequest, Code: 50083}, chat.ChannelArchived},
		{fakediscord.Fault{Status: http.StatusForbidden, Code: 160005}, chat.ChannelArchived},
		{fakediscord.Fault{Status: http.StatusBadRequest, Code: 50008}, chat.WrongChannel},
		{fakediscord.Fault{Status: http.StatusTooManyRequests, RetryAfter: time.Hour}, chat.RateLimited},
		{fakediscord.Fault{Status: http.StatusBadGateway, HTML: true}, chat.Unreachable},
		{fakediscord.Fault{Status: http.StatusForbidden, HTML: true}, chat.Unreachable},
		{fakediscord.Fault{Cut: true}, chat.Unreachable},
		{fakediscord.Fault{Status: http.StatusBadRequest, Code: 200000}, chat.UnknownCause},
	} {
		channel := strconv.Itoa(100 + i)
		test.fault.Path = "/channels/" + channel
		r.Inject(test.fault)
		for range 2 { // the second may be held back by what the first has met
			err := r.post(a, channel, "key", "Today")
			if failure, ok := errors.AsType[*chat.PostError](err); !ok || failure.Cause != test.cause {
				t.Errorf("%+v: got %#v", test, err)
			}
		}
	}
}

func TestOnlyAnOutageIsUnreachable(t *testing.T) {
	r := newFixture(t)
	a := r.build()
	want(t, "at first", a.Reachable(r.ctx), true)
	r.Inject(fakediscord.Fault{Times: r.timings.calls.Tries, Status: http.StatusServiceUnavailable})
	want(t, "in an outage", a.Reachable(r.ctx), false)
	r.Inject(fakediscord.Fault{Status: http.StatusTooManyRequests, RetryAfter: time.Hour})
	want(t, "under a rate limit", a.Reachable(r.ctx), true)
}

func TestChannelErrorsNameTheRemedy(t *testing.T) {
	r := newFixture(t)
	a := r.build()
	r.Deny("21", fakediscord.ViewChannel)
	r.Inject(fakediscord.Fault{Path: "/channels/22", Status: http.StatusNotFound, Code: 10003})
	r.Inject(fakediscord.Fault{Path: "/channels/23", Status: http.StatusUnauthorized})
	for channel, remedy := range map[string]string{
		"21": "View Channel", "22": "Copy Channel ID", "23": "DISCORD_TOKEN", "#general": "Copy Channel ID",
	} {
		_, lookup := a.Community(r.ctx, channel)
		for _, err := range []error{lookup, r.post(a, channel, "key", "Today")} {
			if err == nil {
				t.Fatalf("channel %s gave no error", channel)
			}
			wantIn(t, err.Error(), remedy)
		}
	}
}
