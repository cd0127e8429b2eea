package slack

import (
	"context"
	"testing"

	"puzzlebot/adapters/internal/fakeslack"
	"puzzlebot/bot/chat"
)

func TestPress(t *testing.T) {
	tests := []struct {
		name             string
		way              entry
		menu             string
		reply            chat.Reply
		inPlace, private bool
	}{
		{"replaces", (*server).Command, "menu", chat.Reply{Replace: true}, true, false},
		{
			"replaces an ephemeral", (*server).Command, "private menu",
			chat.Reply{Replace: true, Private: true}, true, true,
		},
		{"replaces in a thread", (*server).Mention, "menu", chat.Reply{Replace: true}, true, false},
		{
			"replaces privately in a direct message", (*server).Direct, "menu",
			chat.Reply{Replace: true, Private: true}, true, false,
		},
		{
			"never puts a private reply in a shared message", (*server).Command, "menu",
			chat.Reply{Replace: true, Private: true}, false, true,
		},
		{"adds a private note", (*server).Command, "menu", chat.Reply{Private: true}, false, true},
		{"adds a private note in the thread", (*server).Mention, "menu", chat.Reply{Private: true}, false, true},
		{"shares from an ephemeral", (*server).Command, "private menu", chat.Reply{}, false, false},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			test.reply.Headline = "pressed"
			h := newHarness(t).run(afterMenu(always(test.reply)))
			menu := h.ask(test.way, test.menu)
			got := h.must(h.Press(h.ctx, ada(), menu, "Go"))
			h.wantText(got, "pressed")
			if inPlace := got.ID == menu.ID; inPlace != test.inPlace || got.Private != test.private {
				t.Errorf("in place = %t, private = %t; want %t, %t", inPlace, got.Private, test.inPlace, test.private)
			}
			if h.Thread(got) != h.Thread(menu) {
				t.Errorf("answered in thread %q, want %q", h.Thread(got), h.Thread(menu))
			}
		})
	}
}

func TestPressAfterARestartNamesThePresser(t *testing.T) {
	handle := afterMenu(func(_ context.Context, q chat.Request) (chat.Reply, error) {
		return chat.Reply{Headline: q.Community + " " + q.User + " " + q.UserName + " " + q.Payload, Replace: true}, nil
	})
	h := newHarness(t).run(handle)
	menu := h.ask((*server).Command, "private menu")
	h.stop()
	h.run(handle)
	h.wantText(h.must(h.Press(h.ctx, ada(), menu, "Go")), "T1 U10 ada go")
	h.wantShown(1)
}

func TestASilentPressIsOnlyAcknowledged(t *testing.T) {
	h := newHarness(t).run(afterMenu(always(chat.Reply{Replace: true})))
	h.check(h.PressIdle(h.ctx, ada(), h.ask((*server).Command, "menu"), "Go"))
	h.wantShown(1)
	h.wantCalls(fakeslack.ResponseURL, 0)
}

func TestAPressOutlivesItsResponseURL(t *testing.T) {
	for _, text := range []string{"menu", "private menu"} {
		t.Run(text, func(t *testing.T) {
			private := text != "menu"
			h := newHarness(t).run(afterMenu(always(chat.Reply{Headline: "pressed", Replace: true, Private: private})))
			menu := h.ask((*server).Command, text)
			h.Inject(fakeslack.Fault{Call: fakeslack.ResponseURL, Status: 404, Error: "expired_url"})
			got := h.must(h.Press(h.ctx, ada(), menu, "Go"))
			if inPlace := got.ID == menu.ID; inPlace == private || got.Private != private {
				t.Errorf("in place = %t, private = %t", inPlace, got.Private)
			}
		})
	}
}

func TestWhatReplacesAnEphemeralMessageIsNeverShared(t *testing.T) {
	h := newHarness(t).run(afterMenu(always(chat.Reply{Headline: "pressed", Replace: true})))
	menu := h.ask((*server).Command, "private menu")
	h.Inject(fakeslack.Fault{Call: fakeslack.ResponseURL, Times: 1, Status: 404, Error: "message_not_found"})
	if got := h.must(h.Press(h.ctx, ada(), menu, "Go")); !got.Private {
		t.Error("a private game has become public")
	}
}

func TestAnEditIsRetriedEvenIfItMayHaveLanded(t *testing.T) {
	h := newHarness(t).run(afterMenu(always(chat.Reply{Headline: "pressed", Replace: true})))
	menu := h.ask((*server).Command, "menu")
	h.Inject(fakeslack.Fault{Call: fakeslack.ResponseURL, Times: 1, Status: 502})
	h.Inject(fakeslack.Fault{Call: fakeslack.ResponseURL, Times: 1, Status: 502, Landed: true})
	h.wantText(h.must(h.Press(h.ctx, ada(), menu, "Go")), "pressed")
	h.wantShown(1)
	h.wantCalls(fakeslack.ResponseURL, 3)
}

func TestAResponseURLIsUsedAtMostFiveTimes(t *testing.T) {
	h := newHarness(t).run(afterMenu(always(chat.Reply{Headline: "pressed", Replace: true})))
	menu := h.ask((*server).Command, "menu")
	h.Inject(fakeslack.Fault{Call: fakeslack.ResponseURL, Status: 502, Landed: true})
	h.wantText(h.must(h.Press(h.ctx, ada(), menu, "Go")), "pressed")
	h.stop()
	h.wantCalls(fakeslack.ResponseURL, 5)
}
