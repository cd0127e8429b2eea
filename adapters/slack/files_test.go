package slack

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"puzzlebot/adapters/internal/fakeslack"
	"puzzlebot/bot/chat"
)

// gif returns a file that passes for an image, and that describe shows as "GIF89a" and its name.
func gif(name string) fakeslack.File { return fakeslack.File{Data: []byte("GIF89a" + name)} }

func TestAnImageComesByEveryWayIn(t *testing.T) {
	h := newHarness(t).run(describe)
	with := draft{Text: "a", Files: []fakeslack.File{gif("1")}}
	h.wantText(h.send(with), "heard a+GIF89a1")
	h.wantText(h.must(h.ShortcutOn(h.ctx, ada(), h.Write(bob(), with))), "heard a+GIF89a1")
	h.wantText(h.send(draft{Text: "hint", Forward: &with}), "heard hint [a+GIF89a1]")
	h.wantText(h.must(h.ShortcutOn(h.ctx, ada(), h.Write(bob(), draft{Forward: &with}))), "heard a+GIF89a1")

	snippet := draft{Files: []fakeslack.File{{Data: []byte("1 0 3 2")}}}
	h.wantText(h.send(draft{Text: "hint", Forward: &snippet}), "heard hint [+1 0 3 2]")

	with.Direct = true
	h.wantText(h.send(with), "heard a+GIF89a1")
	h.wantText(h.send(draft{Text: "hint", Direct: true, Thread: h.LastWritten()}), "heard hint [a+GIF89a1]")
}

func TestWhichFileIsRead(t *testing.T) {
	type file = fakeslack.File
	snippet := file{Data: []byte("1 0 3 4 2 5")}
	heic := file{Data: []byte("heic"), MediaType: "image/heic", Thumbnail: []byte("thumbnail")}
	stub := heic
	stub.Stub = true
	for name, test := range map[string]struct {
		files []file
		want  string
	}{
		"each in turn":            {[]file{gif("1"), snippet, gif("2")}, "GIF89a1+1 0 3 4 2 5+GIF89a2"},
		"not a deleted one":       {[]file{{Mode: "tombstone"}, gif("1")}, "GIF89a1"},
		"a snippet of HTML":       {[]file{{Data: []byte("<table>"), MediaType: "text/plain"}}, "<table>"},
		"text, not its thumbnail": {[]file{{Data: snippet.Data, Thumbnail: []byte("thumbnail")}}, "1 0 3 4 2 5"},
		"the original":            {[]file{{Data: gif("1").Data, Thumbnail: []byte("thumbnail")}}, "GIF89a1"},
		"HEIC":                    {[]file{heic}, "thumbnail"},
		"a large HEIC": {
			[]file{{Data: make([]byte, maxAttachment+1), MediaType: "image/heic", Thumbnail: []byte("thumbnail")}},
			"thumbnail",
		},
		"HEIC with none":   {[]file{{Data: []byte("heic"), MediaType: "image/heic"}}, "heic"},
		"a stub":           {[]file{{Data: gif("1").Data, Stub: true}}, "GIF89a1"},
		"a stub of a HEIC": {[]file{stub}, "thumbnail"},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t).run(describe)
			h.wantText(h.send(draft{Files: test.files}), "heard +"+test.want)
		})
	}
}

func TestAFileIsFetchedOnlyWhenOpenedAndThenWhole(t *testing.T) {
	large := gif(strings.Repeat("x", maxResponse)).Data
	h := newHarness(t).run(func(ctx context.Context, request chat.Request) (chat.Reply, error) {
		if request.Text != "open" {
			return chat.Reply{Headline: fmt.Sprint(request.Attachments[0].Size)}, nil
		}
		data, err := request.Attachments[0].Open(ctx, maxAttachment)
		return chat.Reply{Headline: fmt.Sprint(bytes.Equal(data, large))}, err
	})
	h.wantText(h.must(h.Upload(h.ctx, ada(), "", large)), fmt.Sprint(len(large)))
	h.wantCalls(fakeslack.Download, 0)
	h.wantText(h.must(h.Upload(h.ctx, ada(), "open", large)), "true")
}

func TestAFileThatCannotBeHadIsExplained(t *testing.T) {
	type file = fakeslack.File
	image := gif("1").Data
	failing := func(status int) func(*harness) {
		return func(h *harness) { h.Inject(fakeslack.Fault{Call: fakeslack.Download, Status: status}) }
	}
	noScope := func(h *harness) { h.SetScopes(firstScopes()...) }
	for name, test := range map[string]struct {
		file
		arrange func(*harness)
		want    string
	}{
		"no scope": {
			file{Data: image}, noScope,
			"told: I am not allowed to read files here. Whoever hosts me can add the scope files:read",
		},
		"no scope for a stub": {file{Data: image, Stub: true}, noScope, "files:read and reinstall"},
		"hidden":              {file{Data: image, Hidden: true}, nil, "told: Slack won't let me"},
		"a hidden stub":       {file{Data: image, Hidden: true, Stub: true}, nil, "told: Slack won't let me"},
		"deleted":             {file{Data: image}, failing(404), "told: Slack won't let me"},
		"too large":           {file{Data: make([]byte, maxAttachment+1)}, nil, chat.ErrTooLarge.Error()},
		"too old":             {file{Mode: "hidden_by_limit"}, nil, "told: Slack hides that file"},
		"a stub of a PDF":     {file{Data: []byte("%PDF-"), Stub: true}, nil, "told: That file is kept where"},
		"outage":              {file{Data: image}, failing(502), "logged: the file's host answered with HTTP 502"},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t)
			if test.arrange != nil {
				test.arrange(h)
			}
			wantWords(t, h.run(describe).send(draft{Files: []file{test.file}}).Text, test.want)
		})
	}
}

func TestNoRequestGoesToAHostThatIsNotSlacks(t *testing.T) {
	h := newHarness(t).run(describe)
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("another host was asked")
	}))
	defer elsewhere.Close()
	for want, f := range map[string]fakeslack.File{
		"told: I don't open files that are kept outside": {ExternalURL: elsewhere.URL},
		"Upload the image itself":                        {ExternalURL: h.APIURL() + "auth.test", Stub: true},
		"told: That file is kept where":                  {RedirectURL: elsewhere.URL},
	} {
		got := h.send(draft{Files: []fakeslack.File{f}})
		wantWords(t, got.Text, want)
		h.wantNoLeak(got.Text)
	}
	h.check(h.DeliverEvent(h.ctx, mentionEvent("1.1", fakeslack.Object{
		"files": []fakeslack.Object{{"mimetype": "image/png", "url_private": elsewhere.URL}},
	})))
	wantWords(t, h.must(h.AwaitPost(h.ctx, "C5")).Text, "told: That file is kept where")
}
