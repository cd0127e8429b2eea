package slack

import (
	"context"
	"maps"
	"strings"
	"testing"

	"puzzlebot/adapters"
	"puzzlebot/adapters/internal/fakechat"
	"puzzlebot/adapters/internal/fakeslack"
	"puzzlebot/bot"
)

// said is in the text of questions, and must never be in the log.
const said = "xyzzy"

func ada() fakechat.Person {
	return fakechat.Person{ID: "10", Name: "ada", Community: "1", Channel: "5"}
}
func bob() fakechat.Person {
	return fakechat.Person{ID: "11", Name: "bob", Community: "1", Channel: "6"}
}

func echo(_ context.Context, request bot.Request) (bot.Reply, error) {
	return bot.Reply{Headline: "heard " + request.Text + request.Payload}, nil
}

func always(reply bot.Reply) adapters.Handler {
	return func(context.Context, bot.Request) (bot.Reply, error) { return reply, nil }
}

// afterMenu answers "menu" with a button labelled Go, and all else as handle does.
func afterMenu(handle adapters.Handler) adapters.Handler {
	return func(ctx context.Context, request bot.Request) (bot.Reply, error) {
		if strings.HasSuffix(request.Text, "menu") {
			buttons := [][]bot.Button{{{Label: "Go", Payload: "go"}}}
			return bot.Reply{Headline: "menu", Buttons: buttons, Private: request.Text == "private menu"}, nil
		}
		return handle(ctx, request)
	}
}

// A gate holds up the questions "slow" until it is opened.
type gate struct{ entered, opened chan struct{} }

func newGate() gate { return gate{make(chan struct{}, 64), make(chan struct{})} }

func (g gate) handle(ctx context.Context, request bot.Request) (bot.Reply, error) {
	if request.Text == "slow" {
		g.entered <- struct{}{}
		<-g.opened
	}
	return echo(ctx, request)
}

func wantWords(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%q does not say %q", text, word)
		}
	}
}

// mentionEvent is a mention as Slack sends it, with some fields changed or added.
func mentionEvent(ts string, changes fakeslack.Object) fakeslack.Object {
	event := fakeslack.Object{"type": "app_mention", "channel": "C5", "user": "U10", "ts": ts, "text": "<@U0B0T> " + said}
	maps.Copy(event, changes)
	return event
}
