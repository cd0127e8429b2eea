package discord

import (
	"context"
	"fmt"
	"testing"

	"puzzlebot/adapters/internal/fakediscord"
	"puzzlebot/bot/chat"
)

func withFile() chat.Reply {
	return chat.Reply{
		Headline: "Here", File: &chat.File{Name: "boards.txt", Text: "1 0 3\n빈칸\n"},
		Buttons: [][]chat.Button{{{Label: "Go", Payload: "go"}}},
	}
}

func TestFileComesBesideTheTextAndButtons(t *testing.T) {
	for _, v := range variants() {
		t.Run(fmt.Sprintf("%+v", v), func(t *testing.T) {
			first, answer := v.play(newFixture(t), withFile())
			want(t, "answer", answer.Text, "Here")
			want(t, "file", answer.File, withFile().File.Text)
			want(t, "rows of buttons", len(answer.Buttons), 1)
			want(t, "in place", answer.ID == first.ID, v.replace)
			want(t, "private", answer.Private, v.private && !v.replace)
		})
	}
}

func TestFileComesAndGoesWithEdits(t *testing.T) {
	r := newFixture(t)
	r.reply = func(_ context.Context, request chat.Request) chat.Reply {
		if request.Text == "file" {
			return withFile()
		}
		return echo(request)
	}
	answer := r.start().wantAnswer(r.mention(ann(), "file"), "Here")
	want(t, "file", answer.File, withFile().File.Text)
	answer = r.shown(r.Edit(r.ctx, ann(), answer, "a"))
	want(t, "file after an edit", answer.File, "")
	want(t, "file after another", r.shown(r.Edit(r.ctx, ann(), answer, "file")).File, withFile().File.Text)
}

func TestFileThatMayNotBeAttachedIsExplained(t *testing.T) {
	r := newFixture(t).always(withFile()).start()
	r.Deny(ann().Channel, fakediscord.AttachFiles)
	for _, e := range []*fakediscord.Exchange{r.mention(ann(), "a"), r.command(ann(), "b")} {
		answer := r.wantAnswer(e, "Here\nNo file: I lack the Attach Files permission here.")
		want(t, "rows of buttons", len(answer.Buttons), 1)
	}
}
