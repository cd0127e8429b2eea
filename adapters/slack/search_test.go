package slack

import (
	"bytes"
	"context"
	"testing"

	"puzzlebot/adapters/internal/fakechat"
	"puzzlebot/adapters/internal/fakeslack"
	"puzzlebot/bot/chat"
)

// working is the first reply of a search that gives its result once finish is closed.
func working(finish <-chan struct{}, result chat.Reply) chat.Reply {
	return chat.Reply{
		Headline: "working", Buttons: [][]chat.Button{{{Label: "Cancel", Payload: "cancel"}}},
		Later: func(ctx context.Context) (chat.Reply, error) {
			select {
			case <-finish:
			case <-ctx.Done():
			}
			return result, nil
		},
	}
}

func picture() chat.Reply {
	return chat.Reply{Headline: "3 moves", Image: &chat.Image{
		Name: "board.png", MediaType: "image/png", Alt: "A board", Data: []byte("\x89PNG\r\n\x1a\npixels"),
	}}
}

// wantPictureBeside checks that the picture for an edited message came as one of its own.
func (h *harness) wantPictureBeside(edited fakechat.Message) {
	h.t.Helper()
	got := h.must(h.AwaitPost(h.ctx, h.ChannelOf(edited)))
	if !bytes.Equal(got.Image, picture().Image.Data) || h.Thread(got) != h.Thread(edited) {
		h.t.Errorf("got %+v, want the picture in the same thread", got)
	}
}

func TestASearchEndsInTheMessageThatAnnouncedIt(t *testing.T) {
	for name, way := range entries() {
		t.Run(name, func(t *testing.T) {
			finish := make(chan struct{})
			h := newHarness(t).run(always(working(finish, picture())))
			first := h.ask(way, userText)
			close(finish)
			last := h.must(h.AwaitEdit(h.ctx, first))
			h.wantText(last, "3 moves")
			if last.ID != first.ID || len(last.Buttons) > 0 {
				t.Errorf("got %+v, want an edit with no buttons", last)
			}
			h.wantPictureBeside(first)
			h.wantShown(2)
		})
	}
}

func TestASearchBegunByAPress(t *testing.T) {
	for _, test := range []struct {
		name, menu       string
		replace, private bool
		messages         int
	}{
		{"in place", "menu", true, false, 1},
		{"in place of an ephemeral", "private menu", true, true, 1},
		{"beside", "menu", false, false, 2},
		{"privately beside", "menu", false, true, 3},
	} {
		t.Run(test.name, func(t *testing.T) {
			finish := make(chan struct{})
			reply := working(finish, chat.Reply{Headline: "done"})
			reply.Replace = test.replace
			reply.Private = test.private
			h := newHarness(t).run(afterMenu(always(reply)))
			menu := h.ask((*server).Command, test.menu)
			first := h.must(h.Press(h.ctx, ada(), menu, "Go"))
			close(finish)
			last := h.must(h.AwaitEdit(h.ctx, first))
			h.wantText(last, "done")
			if inPlace := last.ID == menu.ID; inPlace != test.replace || last.Private != test.private {
				t.Errorf("in place = %t, private = %t", inPlace, last.Private)
			}
			h.wantShown(test.messages)
		})
	}
}

func TestASearchThatCannotBeEditedEndsInANewMessage(t *testing.T) {
	for name, private := range map[string]bool{"private": true, "unjoined channel": false} {
		t.Run(name, func(t *testing.T) {
			finish := make(chan struct{})
			reply := working(finish, chat.Reply{Headline: "done"})
			reply.Private = private
			h := newHarness(t).run(always(reply))
			h.Leave(ada())
			first := h.ask((*server).Command, userText)
			close(finish)
			last := h.must(h.AwaitEdit(h.ctx, first))
			h.wantText(last, "done")
			if first.Private != private || last.Private != private {
				t.Errorf("private = %t then %t, want %t", first.Private, last.Private, private)
			}
		})
	}
}

func TestASearchWhoseMessageWasDeletedIsPostedAnew(t *testing.T) {
	finish := make(chan struct{})
	h := newHarness(t).run(always(working(finish, chat.Reply{Headline: "done"})))
	h.Delete(h.ask((*server).Mention, userText))
	close(finish)
	h.wantText(h.must(h.AwaitPost(h.ctx, "C5")), "done")
}

func TestAPictureComesWithItsWordsAndAltText(t *testing.T) {
	for name, way := range entries() {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t).run(always(picture()))
			h.Inject(fakeslack.Fault{Call: fakeslack.Upload, Times: 1, Status: 502})
			got := h.ask(way, userText)
			h.wantText(got, "3 moves")
			if !bytes.Equal(got.Image, picture().Image.Data) || got.Alt != "A board" || got.Private {
				t.Errorf("got %+v, want the picture in the open", got)
			}
			h.wantShown(1)
		})
	}
}

func TestAPictureThatCannotBeShownIsExplained(t *testing.T) {
	tests := []struct {
		name, why, logged string
		private           bool
		arrange           func(*harness)
	}{
		{"unjoined channel", "Invite me", "", false, func(h *harness) { h.Leave(ada()) }},
		{"private", "only you", "", true, func(*harness) {}},
		{
			"no scope", "not allowed to upload", "lacks the scope files:write", false,
			func(h *harness) { h.SetScopes(requiredScopes()...) },
		},
		{"uploads off", "did not take", "file_uploads_disabled", false, func(h *harness) {
			h.Inject(fakeslack.Fault{Call: "files.getUploadURLExternal", Error: "file_uploads_disabled"})
		}},
		{"never processed", "did not take", "invalid_blocks", false, func(h *harness) {
			h.Inject(fakeslack.Fault{Call: "chat.postMessage", Error: "invalid_blocks"})
		}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			h := newHarness(t)
			reply := picture()
			reply.Private = test.private
			test.arrange(h)
			h.run(always(reply))
			for range 2 {
				got := h.ask((*server).Command, userText)
				wantWords(t, got.Text, "3 moves\nNo picture: ", test.why)
				if got.Image != nil || got.Private != test.private {
					t.Errorf("got %+v", got)
				}
			}
			h.wantShown(2)
			if test.logged != "" {
				h.wantLoggedOnce(test.logged)
			}
		})
	}
}
