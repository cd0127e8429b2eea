package discord

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"

	"puzzlebot/adapters"
	"puzzlebot/adapters/discord/internal/gateway"
	"puzzlebot/adapters/internal/fakediscord"
	"puzzlebot/bot/chat"
)

type fields = map[string]any

func annAsks(text string) chat.Request {
	return chat.Request{
		Platform: "discord", Community: fakediscord.Guild, Channel: "21",
		User: "11", UserName: "Ann", Locale: "en-GB", Text: text,
	}
}

func TestEveryEntryPointBecomesARequest(t *testing.T) {
	r := newFixture(t).start()
	const board = "1 0 3\n4 2 5\n7 8 6"

	answer := r.shown(r.Command(r.ctx, ann(), board))
	want(t, "command", r.nextRequest(), annAsks(board))
	want(t, "private", answer.Private, false)

	r.shown(r.Press(r.ctx, ann(), answer, "Go"))
	press := annAsks("")
	press.Payload = "go"
	want(t, "press", r.nextRequest(), press)

	r.shown(r.Shortcut(r.ctx, ann(), "<@42> "+board))
	quoted := annAsks(board)
	quoted.Quoted = true
	want(t, "shortcut", r.nextRequest(), quoted)

	question := r.mention(ann(), board)
	want(t, "reply to", r.Details(r.shown(question.Await(r.ctx))).ReplyTo, question.ID)
	exposed := annAsks(board)
	exposed.Exposed = true
	exposed.Locale = ""
	want(t, "mention", r.nextRequest(), exposed)

	direct := annAsks(board)
	direct.Community = ""
	direct.Channel = "911"
	direct.Locale = ""
	direct.Direct = true
	want(t, "direct reply to", r.Details(r.shown(r.Direct(r.ctx, ann(), board))).ReplyTo, "")
	want(t, "direct message", r.nextRequest(), direct)

	korean := annAlone()
	korean.Locale = "ko"
	direct.Locale = "ko"
	r.shown(r.Command(r.ctx, korean, board))
	want(t, "command in a direct message", r.nextRequest(), direct)
}

func TestOtherWaysToAddressTheBot(t *testing.T) {
	r := newFixture(t).start()
	for _, sent := range []fakediscord.Chat{
		{Text: "<@!" + fakediscord.BotID + "> help"},
		{Text: "help <@" + fakediscord.BotID + ">"},
		{Text: "help", ReplyTo: "1"},
		{Text: "<@&" + fakediscord.BotRole + ">", Fields: fields{"content": "<@&" + fakediscord.BotRole + "> help"}},
		{Text: "help", ReplyTo: "1", Fields: fields{"member": "of a newer shape"}},
	} {
		r.wantAnswer(r.say(ann(), sent), "got help")
	}
}

func TestForwardedMessageIsQuoted(t *testing.T) {
	r := newFixture(t).start()
	original := fields{"embeds": []fields{{"description": "123456780"}}}
	forward := fields{"message_snapshots": []fields{{"message": original}}}
	r.wantAnswer(r.say(annAlone(), fakediscord.Chat{Fields: forward}), "got 123456780")
	want(t, "quoted", (<-r.requests).Quoted, true)
}

func TestWhatIsNotForTheBotIsIgnored(t *testing.T) {
	r := newFixture(t).start()
	mention := "<@" + fakediscord.BotID + "> help"
	for _, sent := range []fakediscord.Chat{
		{Text: "123456780"},
		{Fields: fields{"content": "123456780"}}, // delivered with its text
		{Fields: fields{"mention_everyone": true}},
		{Fields: fields{"mention_roles": []string{"77", "79"}}},
		{Fields: fields{"mentions": []fields{{"id": "78"}}}},
		{Text: mention, Fields: fields{"author": fields{"id": "78", "bot": true}}},
		{Text: mention, Fields: fields{"author": fields{"id": fakediscord.BotID}}},
		{Text: mention, Fields: fields{"author": nil}},
		{Text: mention, Fields: fields{"webhook_id": "5"}},
		{Text: mention, Fields: fields{"type": 6}},
		{ReplyTo: "1", Sticker: true},
		{ReplyTo: "1", Text: "123456780", Fields: fields{"content": ""}}, // withheld
	} {
		sent.Unanswered = true
		r.say(ann(), sent)
	}
	r.say(annAlone(), fakediscord.Chat{Sticker: true, Unanswered: true})
	r.check(r.Dispatch(r.ctx, "MESSAGE_UPDATE", `{"id":"1","author":{"id":"11"},"content":"help"}`))
	r.check(r.Dispatch(r.ctx, "SOMETHING_NEW", `[1,2]`))
	r.check(r.Dispatch(r.ctx, "MESSAGE_CREATE", `null`))
	r.check(r.Dispatch(r.ctx, "INTERACTION_CREATE", `{"id":"2","token":"t","type":99,"data":7}`))
	r.SendFrame(`{"op":99,"d":{}}`)
	r.SendFrame(`not JSON`)
	r.finish()
	want(t, "requests", len(r.requests), 1)
	want(t, "connections", r.Traffic().Connections, 1)
}

func TestWithheldTextGetsAHint(t *testing.T) {
	r := newFixture(t).start()
	created := fmt.Sprintf(`{"guild_id":"5","role":{"id":"6","tags":{"bot_id":%q}}}`, fakediscord.BotID)
	r.check(r.Dispatch(r.ctx, "GUILD_ROLE_CREATE", created))
	for _, sent := range []fakediscord.Chat{
		{Text: "<@&" + fakediscord.BotRole + "> 123456780"},
		{Fields: fields{"guild_id": "5", "mention_roles": []string{"6"}}},
	} {
		hint := r.shown(r.say(ann(), sent).Await(r.ctx))
		wantIn(t, hint.Text, "did not show me", "/puzzle 1 0 3", "not the role")
	}
}

func TestRedeliveredEventIsAnsweredOnce(t *testing.T) {
	r := newFixture(t).start()
	for _, e := range []*fakediscord.Exchange{r.mention(ann(), "a"), r.command(ann(), "a")} {
		r.check(e.Redeliver(r.ctx))
		r.wantAnswer(e, "got a")
		r.check(e.Redeliver(r.ctx))
	}
	r.finish()
	want(t, "requests", len(r.requests), 3)
}

func FuzzRoute(f *testing.F) {
	f.Add("MESSAGE_CREATE", `{"id":"1","author":{"id":"2"},"content":"<@3> x","message_snapshots":[{"message":{}}]}`)
	f.Add("INTERACTION_CREATE",
		`{"id":"1","type":2,"token":"t","data":{"name":"puzzle-check","options":[{"value":3}]}}`)
	f.Add("INTERACTION_CREATE", `{"id":"1","type":2,"token":"t","data":{"target_id":"4","resolved":null}}`)
	f.Add("INTERACTION_CREATE", `{"id":"1","type":3,"token":"t","member":null,"data":{"custom_id":"c"}}`)
	f.Add("INTERACTION_CREATE", `{"id":"1","type":5,"token":"t","data":{"components":[{"component":{"value":"1"}}]}}`)
	f.Add("INTERACTION_CREATE",
		`{"id":"1","type":2,"token":"t","data":{"name":"puzzle","resolved":{"attachments":{"":{}}}}}`)
	f.Add("MESSAGE_UPDATE", `{"id":"1","type":19,"author":{"id":"2"},"edited_timestamp":"2026-01-01T00:00:00Z",
"attachments":[{}],"referenced_message":{}}`)
	f.Add("INTERACTION_CREATE", `{"id":"1","type":2,"token":"t","data":{"target_id":"4",
"resolved":{"messages":{"4":{"embeds":[{"fields":[{}],"image":{}}],
		"components":[{"type":1,"components":[{"label":"1"}]},{"accessory":{},"items":[{"media":{}}],"file":{}}]}}}}}`)
	f.Add("READY", `{"user":{"id":"1"},"guilds":[{"id":"x"}]}`)
	f.Add("GUILD_CREATE", `{"id":"1","roles":[{"id":"2","tags":null}]}`)
	discord := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusNoContent)
	}))
	f.Cleanup(discord.Close)
	f.Fuzz(func(t *testing.T, name, data string) {
		asked := 0
		a := New(Settings{Token: "token", APIURL: discord.URL}, adapters.Host{
			Log: slog.New(slog.DiscardHandler),
			Handle: func(context.Context, chat.Request) (chat.Reply, error) {
				asked++
				return chat.Reply{}, nil
			},
		})
		defer a.api.CloseIdle()
		ctx, stop := context.WithCancel(t.Context())
		r := newRouter(ctx, a)
		r.route(gateway.Event{Name: name, Data: json.RawMessage(data)})
		r.route(gateway.Event{Name: name, Data: json.RawMessage(data)})
		stop()
		r.drain()
		if asked > 1 {
			t.Errorf("one event made %d requests", asked)
		}
	})
}
