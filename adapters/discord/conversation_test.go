package discord

import (
	"context"
	"net/http"
	"testing"
	"time"

	"puzzlebot/adapters/internal/fakediscord"
	"puzzlebot/bot/chat"
)

// ask returns the request that a chat becomes.
func (r *fixture) ask(sent fakediscord.Chat) chat.Request {
	r.t.Helper()
	for len(r.requests) > 0 {
		<-r.requests
	}
	r.shown(r.say(ann(), sent).Await(r.ctx))
	return <-r.requests
}

func TestReplyCarriesWhatDiscordShowsOfItsParent(t *testing.T) {
	r := newFixture(t).always(chat.Reply{Headline: "3 moves", Block: "1 _\n3 2", Text: "1. Slide *3*"}).start()
	const answer = "3 moves\n```\n1 _\n3 2\n```\n1. Slide *3*"
	posted := r.shown(r.Mention(r.ctx, ann(), "a"))
	commanded := r.shown(r.Command(r.ctx, ann(), "a"))
	question := r.mention(ann(), "**1 0** / 3 2")
	r.shown(question.Await(r.ctx))
	friends := r.say(ann(), fakediscord.Chat{Text: "1 0 / 3 2", Unanswered: true})

	for name, c := range map[string]struct {
		sent       fakediscord.Chat
		parent     string
		incidental bool
	}{
		"to an answer":          {fakediscord.Chat{Text: "hint", ReplyTo: posted.ID}, answer, true},
		"to a command's answer": {fakediscord.Chat{Text: atBot + "hint", ReplyTo: commanded.ID}, answer, false},
		"to a question":         {fakediscord.Chat{Text: atBot + "hint", ReplyTo: question.ID}, "1 0 / 3 2", false},
		"to withheld text":      {fakediscord.Chat{Text: atBot + "hint", ReplyTo: friends.ID}, "", false},
		"to a deleted message":  {fakediscord.Chat{Text: "hint", ReplyTo: "1"}, "", true},
	} {
		request := r.ask(c.sent)
		want(t, name+": text", request.Text, "hint")
		want(t, name+": parent", *request.Parent, chat.Parent{Text: c.parent})
		want(t, name+": incidental", request.Incidental, c.incidental)
	}

	r.say(ann(), fakediscord.Chat{Text: "hint", ReplyTo: commanded.ID, Unanswered: true})
	r.finish()
}

func TestDirectReplyIsNeverIncidental(t *testing.T) {
	r := newFixture(t).start()
	answer := r.shown(r.Direct(r.ctx, ann(), "a"))
	<-r.requests
	r.wantAnswer(r.say(annAlone(), fakediscord.Chat{Text: "thanks", ReplyTo: answer.ID}), "got thanks")
	request := <-r.requests
	want(t, "parent", request.Parent.Text, "got a")
	want(t, "incidental", request.Incidental, false)
}

func TestEditingAQuestionEditsItsAnswer(t *testing.T) {
	r := newFixture(t)
	r.reply = func(_ context.Context, request chat.Request) chat.Reply {
		if request.Text == "picture" {
			return pictured("got picture", 10)
		}
		return echo(request)
	}
	r.start()
	for _, e := range []*fakediscord.Exchange{r.mention(ann(), "a"), r.say(annAlone(), fakediscord.Chat{Text: "a"})} {
		answer := r.wantAnswer(e, "got a")
		for _, c := range []struct {
			text        string
			image, rows int
		}{{"picture", 10, 0}, {"b", 0, 1}} {
			answer = r.shown(r.Edit(r.ctx, ann(), answer, c.text))
			want(t, "answer", answer.Text, "got "+c.text)
			want(t, "image", len(answer.Image), c.image)
			want(t, "rows of buttons", len(answer.Buttons), c.rows)
		}
	}
	r.finish()
	want(t, "requests", len(r.requests), 7)
}

func TestUpdateThatIsNoEditChangesNothing(t *testing.T) {
	r := newFixture(t).start()
	e := r.mention(ann(), "a")
	answer := r.wantAnswer(e, "got a")
	r.check(e.Preview(r.ctx, "1 2 3"))
	r.shown(r.Edit(r.ctx, ann(), answer, "b"))
	r.check(e.Pin(r.ctx))
	r.check(e.Redeliver(r.ctx))
	r.check(e.Edit(r.ctx, "never mind")) // Discord withholds it
	r.finish()
	want(t, "requests", len(r.requests), 3)
	want(t, "edits", len(r.Calls(http.MethodPatch, "")), 1)
}

func TestMentionAddedByEditingIsAnswered(t *testing.T) {
	r := newFixture(t).start()
	r.Configure(func(app *fakediscord.App) { app.ClockAhead = -24 * time.Hour })
	forgot := r.say(ann(), fakediscord.Chat{Text: "a"})
	r.check(forgot.Edit(r.ctx, atBot+"a"))
	r.wantAnswer(forgot, "got a")

	wrongOne := r.say(ann(), fakediscord.Chat{Text: "<@&" + fakediscord.BotRole + "> b"})
	hint := r.shown(wrongOne.Await(r.ctx))
	r.check(wrongOne.Edit(r.ctx, "<@&"+fakediscord.BotRole+"> still b"))
	want(t, "answer", r.shown(r.Edit(r.ctx, ann(), hint, "b")).Text, "got b")
}

func TestEditAfterARestartPostsNoSecondAnswer(t *testing.T) {
	r := newFixture(t).start()
	e := r.mention(ann(), "a")
	r.wantAnswer(e, "got a")
	r.finish()
	r.start().check(e.Edit(r.ctx, atBot+"b"))
	r.finish()
	want(t, "posts", len(r.Calls(http.MethodPost, "/channels/21/")), 1)
}

func TestEditWhileTheAnswerIsBeingPosted(t *testing.T) {
	r := newFixture(t).start()
	r.Inject(fakediscord.Fault{Path: "/channels/21/", Times: 1, Delay: 200 * time.Millisecond})
	answer := r.wantAnswer(r.mention(ann(), "a"), "got a")
	want(t, "answer", r.shown(r.Edit(r.ctx, ann(), answer, "b")).Text, "got b")
	want(t, "posts", len(r.Calls(http.MethodPost, "/channels/21/")), 1)
}

func TestEditStopsTheSearch(t *testing.T) {
	r := newFixture(t).always(endlessSearch()).start()
	answer := r.wantAnswer(r.mention(ann(), "a"), "Searching")
	want(t, "answer", r.shown(r.Edit(r.ctx, ann(), answer, "first")).Text, "got first")
	r.finish()
	want(t, "edits", len(r.Calls(http.MethodPatch, "")), 1)
}

func TestEditIsAnsweredAnewIfTheAnswerWasDeleted(t *testing.T) {
	r := newFixture(t).start()
	e := r.mention(ann(), "a")
	r.Delete(r.wantAnswer(e, "got a"))
	r.check(e.Edit(r.ctx, atBot+"b"))
	again := r.shown(r.AwaitPost(r.ctx, ann().Channel))
	want(t, "answer", again.Text, "got b")
	r.check(e.Edit(r.ctx, atBot+"c"))
	want(t, "its edit", r.shown(r.AwaitEdit(r.ctx, again)).Text, "got c")
}
