package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"puzzlebot/adapters/internal/fakediscord"
	"puzzlebot/bot/chat"
	"puzzlebot/solver/phrase"
)

const downloadLimit = 1 << 20

// readingImages has the bot answer with the text and each attachment's bytes, or
// the reason for which it could not be opened.
func (r *fixture) readingImages() *fixture {
	r.reply = func(ctx context.Context, request chat.Request) chat.Reply {
		attachments := slices.Concat(request.Attachments, request.Extra.Attachments)
		if request.Parent != nil {
			attachments = append(attachments, request.Parent.Attachments...)
		}
		said := []string{fmt.Sprintf("%q", request.Text)}
		if request.Extra.Text != "" {
			said = append(said, fmt.Sprintf("extra: %q", request.Extra.Text))
		}
		for _, attachment := range attachments {
			data, err := attachment.Open(ctx, downloadLimit)
			if _, forTheAsker := errors.AsType[*phrase.Error](err); forTheAsker {
				said = append(said, "told: "+err.Error())
			} else if err != nil {
				r.checkNoSecrets(err.Error())
				said = append(said, "log: "+err.Error())
			} else {
				said = append(said, fmt.Sprintf("%q", data))
			}
		}
		return chat.Reply{Headline: strings.Join(said, " ")}
	}
	return r
}

func png(data string) fakediscord.File {
	return fakediscord.File{ContentType: "image/png", Data: []byte(data)}
}

// The fake fails the test if a download carries the token.
func TestImageArrivesByEveryWayIn(t *testing.T) {
	r := newFixture(t).readingImages().start()
	files := []fakediscord.File{png("pixels")}
	const bare, hint = `"" "pixels"`, `"hint" "pixels"`

	want(t, "mention", r.shown(r.Upload(r.ctx, ann(), "hint", []byte("pixels"))).Text, hint)
	direct := r.say(annAlone(), fakediscord.Chat{Files: files})
	r.wantAnswer(direct, bare)
	r.wantAnswer(r.say(annAlone(), fakediscord.Chat{Text: "hint", ReplyTo: direct.ID}), hint)
	r.wantAnswer(r.say(ann(), fakediscord.Chat{Files: files, ReplyTo: "1"}), bare)

	forward := fakediscord.Chat{Forward: &fakediscord.Chat{Files: files}}
	r.wantAnswer(r.say(annAlone(), forward), bare)
	want(t, "message command", r.shown(r.ShortcutOn(r.ctx, ann(), fakediscord.Chat{Files: files})).Text, bare)
	want(t, "message command on a forward", r.shown(r.ShortcutOn(r.ctx, ann(), forward)).Text, bare)

	r.wantAnswer(r.begun(r.Invoke(r.ctx, ann(), "puzzle-image", map[string]string{"image": r.Attach(files[0])})), bare)
	filled := map[string]string{"image": r.Attach(files[0]), "text": "hint"}
	r.wantAnswer(r.begun(r.Invoke(r.ctx, ann(), "puzzle-image", filled)), hint)
}

func TestEachFileIsOfferedOrRefused(t *testing.T) {
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("a download went to a host that is not Discord's")
	}))
	t.Cleanup(elsewhere.Close)
	r := newFixture(t).readingImages().start()
	notes := fakediscord.File{Name: "notes.txt", ContentType: "text/plain", Data: []byte("notes")}
	heic := []byte("\x00\x00\x00\x18ftypheic")

	for name, c := range map[string]struct {
		files  []fakediscord.File
		answer string
	}{
		"several":        {[]fakediscord.File{notes, png("one"), png("two")}, `"notes" "one" "two"`},
		"HEIC":           {[]fakediscord.File{{Name: "a b.png", Data: heic, Converted: []byte("jpeg")}}, `"jpeg"`},
		"HEIC, no proxy": {[]fakediscord.File{{Name: "a.heic", Data: heic}}, `ftypheic"`},
		"too large":      {[]fakediscord.File{{Data: make([]byte, downloadLimit+1)}}, chat.ErrTooLarge.Error()},
		"gone":           {[]fakediscord.File{{Status: http.StatusNotFound}}, "Send it again"},
		"outage":         {[]fakediscord.File{{Status: http.StatusBadGateway}}, "log: "},
		"redirected": {
			[]fakediscord.File{{Status: http.StatusFound, Location: elsewhere.URL}},
			"told: That file is kept where",
		},
	} {
		t.Log(name)
		wantIn(t, r.shown(r.say(annAlone(), fakediscord.Chat{Files: c.files}).Await(r.ctx)).Text, c.answer)
	}
	foreign := fields{"attachments": []fields{{"filename": "a.png", "url": elsewhere.URL + "/a.png"}}}
	refusal := r.shown(r.say(annAlone(), fakediscord.Chat{Fields: foreign}).Await(r.ctx))
	wantIn(t, refusal.Text, "told: That file is kept where")
}
