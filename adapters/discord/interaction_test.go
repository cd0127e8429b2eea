package discord

import (
	"context"
	"fmt"
	"net/http"
	"testing"
	"time"

	"puzzlebot/adapters/internal/fakechat"
	"puzzlebot/adapters/internal/fakediscord"
	"puzzlebot/bot/chat"
)

// hold answers Ann with reply once the channel is closed. Ben, and the text
// "first", get an echo at once.
func (r *fixture) hold(reply chat.Reply) chan<- struct{} {
	release := make(chan struct{})
	r.reply = func(_ context.Context, request chat.Request) chat.Reply {
		if request.Text == "first" || request.User == ben().ID {
			return echo(request)
		}
		select {
		case <-release:
		case <-r.ctx.Done():
		}
		return reply
	}
	return release
}

// A variant is one way for an interaction to be answered.
type variant struct{ press, replace, private, slow bool }

func variants() (all []variant) {
	for _, v := range []variant{{}, {press: true}, {press: true, replace: true}} {
		for i := range 4 {
			v.private = i&1 != 0
			v.slow = i&2 != 0
			all = append(all, v)
		}
	}
	return all
}

// play has the variant answered with reply. It returns the message that had the
// button, too.
func (v variant) play(r *fixture, reply chat.Reply) (first, answer fakechat.Message) {
	reply.Private = v.private
	reply.Replace = v.replace
	release := r.hold(reply)
	if v.slow {
		r.timings.limits.DeferAfter = 10 * time.Millisecond
	}
	r.start()
	first = r.shown(r.Command(r.ctx, ann(), "first"))
	var e *fakediscord.Exchange
	if v.press {
		e = r.begun(r.Tap(r.ctx, ann(), first, "Go"))
	} else {
		e = r.command(ann(), privateWords)
	}
	if v.slow {
		_, err := e.AwaitAcknowledgement(r.ctx)
		r.check(err)
		want(r.t, "answered before the reply", e.Answered(), false)
	}
	close(release)
	return first, r.shown(e.Await(r.ctx))
}

func TestReplyLandsWhereItShouldAndIsRevisedThere(t *testing.T) {
	for _, v := range variants() {
		t.Run(fmt.Sprintf("%+v", v), func(t *testing.T) {
			r := newFixture(t)
			first, answer := v.play(r, searching())
			want(t, "answer", answer.Text, "Searching")
			want(t, "in place", answer.ID == first.ID, v.replace)
			want(t, "private", answer.Private, v.private && !v.replace)
			r.wantFound(answer)
			if !v.replace {
				want(t, "the earlier message", r.Details(first), fakediscord.Details{Content: "**got first**"})
			}
		})
	}
}

func searching() chat.Reply {
	return chat.Reply{
		Headline: "Searching", Buttons: [][]chat.Button{{{Label: "Cancel", Payload: "cancel"}}},
		Later: func(context.Context) (chat.Reply, error) { return pictured("Found", 10), nil },
	}
}

func pictured(headline string, size int) chat.Reply {
	image := &chat.Image{Name: "board.png", MediaType: "image/png", Alt: "A board", Data: make([]byte, size)}
	return chat.Reply{Headline: headline, Image: image}
}

func (r *fixture) wantFound(searching fakechat.Message) {
	r.t.Helper()
	found := r.shown(r.AwaitEdit(r.ctx, searching))
	want(r.t, "revision", found.Text, "Found")
	want(r.t, "rows of buttons", len(found.Buttons), 0)
	want(r.t, "image", len(found.Image), 10)
	want(r.t, "alt text", found.Alt, "A board")
}

func TestPrivateReplyStaysPrivateWhenTheDeferralCannotBeDeleted(t *testing.T) {
	r := newFixture(t)
	r.Inject(fakediscord.Fault{Method: http.MethodDelete, Status: http.StatusNotFound})
	_, public := variant{private: true, slow: true}.play(r, chat.Reply{Headline: "Secret"})
	want(t, "what the channel sees", public.Text, "Answered privately")
	secret := r.shown(r.AwaitPost(r.ctx, ann().Channel))
	want(t, "follow-up", secret.Text, "Secret")
	want(t, "private", secret.Private, true)
}

func TestPrivateGameGoesOnAfterARestart(t *testing.T) {
	r := newFixture(t)
	r.reply = func(_ context.Context, request chat.Request) chat.Reply {
		reply := echo(request)
		reply.Private = true
		reply.Replace = request.Payload != ""
		return reply
	}
	game := r.start().shown(r.Command(r.ctx, ann(), "play"))
	r.finish()
	moved := r.start().shown(r.Press(r.ctx, ann(), game, "Go"))
	want(t, "message", moved.ID, game.ID)
	want(t, "text", moved.Text, "got go")
	want(t, "private", moved.Private, true)
}

func TestSilentReplyOnlyAcknowledges(t *testing.T) {
	for _, slow := range []bool{false, true} {
		t.Run(fmt.Sprint("slow=", slow), func(t *testing.T) {
			r := newFixture(t)
			release := r.hold(chat.Reply{})
			if slow {
				r.timings.limits.DeferAfter = 10 * time.Millisecond
			} else {
				close(release)
			}
			game := r.start().shown(r.Command(r.ctx, ann(), "first"))
			r.check(r.PressIdle(r.ctx, ann(), game, "Go"))
			if slow {
				close(release)
			}
			r.finish()
			want(t, "errors", r.log.Count("level=ERROR"), 0)
			want(t, "deleted", r.Details(game).Deleted, false)
		})
	}
}

func TestImageIsUploadedAfterTheAcknowledgement(t *testing.T) {
	for _, v := range []variant{{}, {private: true}, {press: true, private: true}} {
		t.Run(fmt.Sprintf("%+v", v), func(t *testing.T) {
			r := newFixture(t)
			first, answer := v.play(r, pictured("Here", 500<<10))
			want(t, "image", len(answer.Image), 500<<10)
			want(t, "private", answer.Private, v.private)
			want(t, "in place", answer.ID == first.ID, false)
			want(t, "edits", len(r.Calls(http.MethodPatch, "@original")), 1)
		})
	}
}

func TestAnotherProgramWithTheTokenIsReportedOnce(t *testing.T) {
	r := newFixture(t)
	r.timings.limits.DeferAfter = 10 * time.Millisecond
	release := r.hold(chat.Reply{Headline: "Late", Private: true})
	r.start().Inject(fakediscord.Fault{Path: "/callback", Status: http.StatusBadRequest, Code: 40060})
	r.command(ann(), "first")
	r.command(ann(), "deferred")
	r.check(r.AwaitCalls(r.ctx, 2, "", "/callback"))
	close(release)
	r.finish()
	want(t, "calls that touch its answer", len(r.Calls("", "/webhooks/")), 0)
	want(t, "warnings", r.log.Count("run only one program"), 1)
	want(t, "errors", r.log.Count("level=ERROR"), 0)
}
