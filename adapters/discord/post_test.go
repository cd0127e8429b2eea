package discord

import (
	"context"
	"testing"
	"time"

	"puzzlebot/adapters/internal/fakechat"
	"puzzlebot/adapters/internal/fakediscord"
	"puzzlebot/bot/chat"
)

// announce posts in channel 21, under an earlier post if that is not empty.
func (r *fixture) announce(a *Adapter, headline, under string) fakechat.Message {
	r.t.Helper()
	to := chat.Destination{Channel: "21", Key: headline, Under: under}
	id, err := a.Post(r.ctx, to, chat.Reply{Headline: headline})
	r.check(err)
	post := r.shown(r.AwaitPost(r.ctx, "21"))
	want(r.t, "ID", id, post.ID)
	return post
}

func TestAPostUnderAnotherIsAReplyWhereItCanBe(t *testing.T) {
	r := newFixture(t)
	a := r.build()
	post := r.announce(a, "Today", "")
	want(t, "reply to", r.Details(r.announce(a, "Results", post.ID)).ReplyTo, post.ID)

	r.Deny("21", fakediscord.ReadMessageHistory)
	want(t, "without the permission", r.Details(r.announce(a, "Denied", post.ID)).ReplyTo, "")
	r.awaitLog("Read Message History", 1)

	r.Deny("21", 0)
	r.Delete(post)
	want(t, "after a deletion", r.Details(r.announce(a, "Deleted", post.ID)).ReplyTo, "")
}

func TestARepeatedPostHasTheFirstOnesID(t *testing.T) {
	r := newFixture(t)
	post := r.announce(r.build(), "Today", "")
	id, err := r.build().Post(r.ctx, chat.Destination{Channel: "21", Key: "Today"}, chat.Reply{Headline: "Today"})
	r.check(err)
	want(t, "ID", id, post.ID)
}

func TestAPostIsEditedAndNeverMadeAgain(t *testing.T) {
	r := newFixture(t)
	a := r.build()
	post := r.announce(a, "Today", "")
	counted := chat.Reply{Headline: "Today", Buttons: [][]chat.Button{{{Label: "Play (1 solved)", Payload: "p"}}}}
	r.check(a.Edit(r.ctx, "21", post.ID, counted))
	want(t, "label", r.shown(r.AwaitEdit(r.ctx, post)).Buttons[0][0].Label, "Play (1 solved)")

	r.Deny("21", fakediscord.ViewChannel)
	want(t, "hidden", chat.CauseOf(a.Edit(r.ctx, "21", post.ID, counted)), chat.Forbidden)
	r.Deny("21", 0)
	r.Delete(post)
	want(t, "deleted", chat.CauseOf(a.Edit(r.ctx, "21", post.ID, counted)), chat.MessageGone)
	want(t, "next post", r.announce(a, "Tomorrow", "").Text, "Tomorrow")
}

func TestTheLimitOnEditingOldPostsHoldsUpNoAnswer(t *testing.T) {
	r := newFixture(t)
	a := r.build()
	old, fresh := r.announce(a, "Old", ""), r.announce(a, "Fresh", "")
	r.Age(old, 2*time.Hour)
	ctx, cancel := context.WithTimeout(r.ctx, 10*time.Second) // less than Discord will ask it to wait
	defer cancel()
	reply := chat.Reply{Headline: "Edited"}
	for range 3 {
		r.check(a.Edit(ctx, "21", old.ID, reply))
	}
	want(t, "cause", chat.CauseOf(a.Edit(ctx, "21", old.ID, reply)), chat.RateLimited)
	r.check(a.api.Edit(ctx, "21", fresh.ID, render(reply, "")))
}
