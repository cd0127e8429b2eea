package slack

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"

	"puzzlebot/adapters"
	"puzzlebot/adapters/internal/fakechat"
	"puzzlebot/adapters/internal/fakeslack"
	"puzzlebot/bot/chat"
	"puzzlebot/solver/phrase"
)

// userText is in the text of questions, and must never be in the log.
const userText = "xyzzy"

// firstScopes are those of the first release's manifest, which installs still have.
func firstScopes() []string {
	return []string{"app_mentions:read", "chat:write", "commands", "files:write", "im:history"}
}

func ada() fakechat.Person {
	return fakechat.Person{ID: "10", Name: "ada", Community: "1", Channel: "5"}
}
func bob() fakechat.Person {
	return fakechat.Person{ID: "11", Name: "bob", Community: "1", Channel: "6"}
}

func echo(_ context.Context, request chat.Request) (chat.Reply, error) {
	return chat.Reply{Headline: "heard " + request.Text + request.Payload}, nil
}

func always(reply chat.Reply) adapters.Handler {
	return func(context.Context, chat.Request) (chat.Reply, error) { return reply, nil }
}

// afterMenu answers "menu" with a button labelled Go, and all else as handle does.
func afterMenu(handle adapters.Handler) adapters.Handler {
	return func(ctx context.Context, request chat.Request) (chat.Reply, error) {
		if strings.HasSuffix(request.Text, "menu") {
			buttons := [][]chat.Button{{{Label: "Go", Payload: "go"}}}
			return chat.Reply{Headline: "menu", Buttons: buttons, Private: request.Text == "private menu"}, nil
		}
		return handle(ctx, request)
	}
}

// A gate holds up the questions "slow" until it is opened.
type gate struct{ entered, opened chan struct{} }

func newGate() gate { return gate{make(chan struct{}, 64), make(chan struct{})} }

func (g gate) handle(ctx context.Context, request chat.Request) (chat.Reply, error) {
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
	event := fakeslack.Object{
		"type": "app_mention", "channel": "C5", "user": "U10", "ts": ts, "text": "<@U0B0T> " + userText,
	}
	maps.Copy(event, changes)
	return event
}

// describe answers with what it was given to read: the text, any extra in braces,
// any parent's in brackets, and after a plus the bytes of each attachment or why there are none.
// A slash stands for a line break.
func describe(ctx context.Context, request chat.Request) (chat.Reply, error) {
	read := func(text string, attachments []chat.Attachment) string {
		for _, attachment := range attachments {
			data, err := attachment.Open(ctx, maxAttachment)
			if _, worded := errors.AsType[*phrase.Error](err); worded {
				data = []byte("told: " + err.Error())
			} else if err != nil {
				data = []byte("logged: " + err.Error())
			}
			text += fmt.Sprintf("+%.200s", data)
		}
		return text
	}
	text := read(request.Text, request.Attachments)
	if !request.Extra.Empty() {
		text += " {" + read(request.Extra.Text, request.Extra.Attachments) + "}"
	}
	if request.Parent != nil {
		text += " [" + read(request.Parent.Text, request.Parent.Attachments) + "]"
	}
	return chat.Reply{Headline: "heard " + strings.ReplaceAll(text, "\n", "/")}, nil
}

const maxAttachment = 6 << 20

type draft = fakeslack.Draft

func (h *harness) send(d draft) fakechat.Message {
	h.t.Helper()
	return h.must(h.Send(h.ctx, ada(), d))
}
