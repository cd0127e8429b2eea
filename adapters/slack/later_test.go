package slack

import (
	"bytes"
	"context"
	"testing"

	"puzzlebot/adapters/internal/fakeslack"
	"puzzlebot/bot"
)

// working is the first reply of a search that gives its result once finish is closed.
func working(finish <-chan struct{}, result bot.Reply) bot.Reply {
	return bot.Reply{
		Headline: "working", Buttons: [][]bot.Button{{{Label: "Cancel", Payload: "cancel"}}},
		Later: func(ctx context.Context) (bot.Reply, error) {
			select {
			case <-finish:
			case <-ctx.Done():
			}
			return result, nil
		},
	}
}

func picture() bot.Reply {
	return bot.Reply{Headline: "3 moves", Image: &bot.Image{
		Name: "board.png", MediaType: "image/png", Alt: "A board", Data: []byte("\x89PNG\r\n\x1a\npixels"),
	}}
}

func TestASearchEndsInTheMessageThatAnnouncedIt(t *testing.T) {
	for name, way := range entries() {
		t.Run(name, func(t *testing.T) {
			finish := make(chan struct{})
			r := newRig(t).run(always(working(finish, picture())))
			first := r.ask(way, said)
			close(finish)
			last := r.must(r.AwaitEdit(r.ctx, first))
			r.wantText(last, "3 moves")
			if last.ID != first.ID || len(last.Buttons) > 0 || last.Image == nil {
				t.Errorf("got %+v, want an edit with an image and no buttons", last)
			}
			r.wantShown(1)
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
			reply := working(finish, bot.Reply{Headline: "done"})
			reply.Replace, reply.Private = test.replace, test.private
			r := newRig(t).run(afterMenu(always(reply)))
			menu := r.ask((*server).Command, test.menu)
			first := r.must(r.Press(r.ctx, ada(), menu, "Go"))
			close(finish)
			last := r.must(r.AwaitEdit(r.ctx, first))
			r.wantText(last, "done")
			if inPlace := last.ID == menu.ID; inPlace != test.replace || last.Private != test.private {
				t.Errorf("in place = %t, private = %t", inPlace, last.Private)
			}
			r.wantShown(test.messages)
		})
	}
}

func TestASearchThatCannotBeEditedEndsInANewMessage(t *testing.T) {
	for name, private := range map[string]bool{"private": true, "unjoined channel": false} {
		t.Run(name, func(t *testing.T) {
			finish := make(chan struct{})
			reply := working(finish, bot.Reply{Headline: "done"})
			reply.Private = private
			r := newRig(t).run(always(reply))
			r.Leave(ada())
			first := r.ask((*server).Command, said)
			close(finish)
			last := r.must(r.AwaitEdit(r.ctx, first))
			r.wantText(last, "done")
			if first.Private != private || last.Private != private {
				t.Errorf("private = %t then %t, want %t", first.Private, last.Private, private)
			}
		})
	}
}

func TestASearchWhoseMessageWasDeletedIsPostedAnew(t *testing.T) {
	finish := make(chan struct{})
	r := newRig(t).run(always(working(finish, bot.Reply{Headline: "done"})))
	r.Delete(r.ask((*server).Mention, said))
	close(finish)
	r.wantText(r.must(r.AwaitPost(r.ctx, "C5")), "done")
}

func TestAPictureComesWithItsWordsAndAltText(t *testing.T) {
	for name, way := range entries() {
		t.Run(name, func(t *testing.T) {
			r := newRig(t).run(always(picture()))
			r.Inject(fakeslack.Fault{Call: fakeslack.Upload, Times: 1, Status: 502})
			got := r.ask(way, said)
			r.wantText(got, "3 moves")
			if !bytes.Equal(got.Image, picture().Image.Data) || got.Alt != "A board" || got.Private {
				t.Errorf("got %+v, want the picture in the open", got)
			}
			r.wantShown(1)
		})
	}
}

func TestAPictureThatCannotBeShownIsExplained(t *testing.T) {
	tests := []struct {
		name, why, logged string
		private           bool
		spoil             func(*rig)
	}{
		{"unjoined channel", "Invite me", "", false, func(r *rig) { r.Leave(ada()) }},
		{"private", "only you", "", true, func(*rig) {}},
		{"no scope", "not allowed to upload", "lacks the scope files:write", false, func(r *rig) { r.SetScopes(requiredScopes()...) }},
		{"uploads off", "did not take", "file_uploads_disabled", false, func(r *rig) {
			r.Inject(fakeslack.Fault{Call: "files.getUploadURLExternal", Error: "file_uploads_disabled"})
		}},
		{"never processed", "did not take", "invalid_blocks", false, func(r *rig) {
			r.Inject(fakeslack.Fault{Call: "chat.postMessage", Error: "invalid_blocks"})
		}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			r, reply := newRig(t), picture()
			reply.Private = test.private
			test.spoil(r)
			r.run(always(reply))
			for range 2 {
				got := r.ask((*server).Command, said)
				wantWords(t, got.Text, "3 moves\nNo picture: ", test.why)
				if got.Image != nil || got.Private != test.private {
					t.Errorf("got %+v", got)
				}
			}
			r.wantShown(2)
			if test.logged != "" {
				r.wantLoggedOnce(test.logged)
			}
		})
	}
}
