package slack

import (
	"testing"

	"puzzlebot/adapters/internal/fakeslack"
	"puzzlebot/bot/chat"
)

func withFile() chat.Reply {
	return chat.Reply{
		Headline: "3 moves", File: &chat.File{Name: "boards.txt", Text: "1 0 3\n빈칸\n"},
		Buttons: [][]chat.Button{{{Label: "Go", Payload: "go"}}},
	}
}

func TestAFileIsSharedWhereItsWordsGo(t *testing.T) {
	for name, way := range entries() {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t).run(always(withFile()))
			got := h.ask(way, userText)
			h.wantText(got, "3 moves")
			if got.File != withFile().File.Text || len(got.Buttons) != 1 || got.Private {
				t.Errorf("got %+v, want the file and the button in the open", got)
			}
			h.wantShown(1)
			h.wantCalls("files.completeUploadExternal", 1)
		})
	}
}

func TestAFileThatCannotBeSharedIsExplained(t *testing.T) {
	tests := []struct {
		name, why string
		private   bool
		arrange   func(*harness)
	}{
		{"unjoined channel", "Invite me", false, func(h *harness) { h.Leave(ada()) }},
		{"private", "only you", true, func(*harness) {}},
		{"no scope", "not allowed to upload", false, func(h *harness) { h.SetScopes(requiredScopes()...) }},
		{"in doubt, so not repeated", "did not take", false, func(h *harness) {
			h.Inject(fakeslack.Fault{Call: "files.completeUploadExternal", Times: 1, Status: 502})
		}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			h := newHarness(t)
			reply := withFile()
			reply.Private = test.private
			test.arrange(h)
			got := h.run(always(reply)).ask((*server).Command, userText)
			wantWords(t, got.Text, "3 moves\nNo file: ", test.why)
			if got.File != "" || len(got.Buttons) != 1 || got.Private != test.private {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestAPictureReplacesAnotherAsANewMessage(t *testing.T) {
	reply := picture()
	reply.Buttons, reply.Private, reply.Replace = withFile().Buttons, true, true
	h := newHarness(t).run(always(reply))
	first := h.ask((*server).Direct, userText)
	second := h.must(h.Press(h.ctx, ada(), first, "Go"))
	if second.ID == first.ID || second.Image == nil || len(second.Buttons) != 1 {
		t.Errorf("got %+v, want a new message with the picture and the button", second)
	}
	h.check(h.AwaitCalls(h.ctx, fakeslack.ResponseURL, 1))
	if _, err := h.Press(h.ctx, ada(), first, "Go"); err == nil {
		t.Error("the old message is still there")
	}
}
