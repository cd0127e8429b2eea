package slack

import (
	"context"
	"fmt"
	"testing"
	"time"

	"puzzlebot/adapters/internal/fakechat"
	"puzzlebot/adapters/internal/fakeslack"
	"puzzlebot/bot"
	"puzzlebot/bot/chat"
	"puzzlebot/solver/phrase"
)

func (h *harness) wantForm(m fakechat.Message, want string) {
	h.t.Helper()
	if got, ok := h.FormText(m); !ok || got != want {
		h.t.Fatalf("got %q holding %q, want a form holding %q", m.Text, got, want)
	}
}

func TestABareCommandOpensAFormThatWorksAnywhereAndAfterARestart(t *testing.T) {
	h := newHarness(t).run(describe)
	h.Leave(ada())
	form := h.ask((*server).Command, " ")
	h.wantForm(form, "")
	h.wantShown(0)

	got := h.run(describe).must(h.Submit(h.ctx, ada(), form, "1 2\n3 0 &amp; <@U1>"))
	if got.Text != "heard 1 2/3 0 &amp; <@U1>" || got.Private {
		t.Errorf("got %+v, want the text as typed, in the open", got)
	}
	h.wantShown(1)
}

// The fake refuses a title or a button that is too long.
func TestTheFormIsInTheAskersLanguageAndWithinSlacksLimits(t *testing.T) {
	h := newHarness(t).run(echo)
	for i, language := range bot.Languages() {
		from := stranger(i)
		from.Locale = language
		form := h.must(h.Command(h.ctx, from, ""))
		h.wantForm(form, "")
		wantWords(t, form.Text, bot.Translate(language, phrase.New("Solve a puzzle")))
	}
}

func TestAFormDoesNotWaitForASlowBot(t *testing.T) {
	h := newHarness(t)
	finish := make(chan struct{})
	h.timings.limits.DeferAfter = time.Millisecond
	h.run(func(ctx context.Context, request chat.Request) (chat.Reply, error) {
		<-finish
		return echo(ctx, request)
	})
	h.wantForm(h.ask((*server).Command, ""), "")
	close(finish)
	h.wantShown(0)
}

func TestAPressOpensAFormWhoseAnswerIsANewMessageBeside(t *testing.T) {
	for name, way := range entries() {
		t.Run(name, func(t *testing.T) {
			h := newHarness(t).run(afterMenu(func(ctx context.Context, request chat.Request) (chat.Reply, error) {
				if request.Payload != "" {
					return chat.Reply{Headline: "type it", Form: &chat.Form{Text: "1 ?\n3 0"}}, nil
				}
				return describe(ctx, request)
			}))
			menu := h.ask(way, "menu")
			form := h.must(h.Press(h.ctx, ada(), menu, "Go"))
			h.wantForm(form, "1 ?\n3 0")
			got := h.must(h.Submit(h.ctx, ada(), form, userText))
			if got.Text != "heard "+userText || h.Thread(got) != h.Thread(menu) {
				t.Errorf("got %q in thread %q, want it in %q", got.Text, h.Thread(got), h.Thread(menu))
			}
			h.wantShown(2)
		})
	}
}

func TestAFormThatCannotBeOpenedLeavesTheReply(t *testing.T) {
	for cause, arrange := range map[string]func(*harness){
		"expired_trigger_id": func(h *harness) { h.SetTriggerLife(0) },
		"HTTP 429": func(h *harness) {
			h.Inject(fakeslack.Fault{Call: "views.open", Status: 429, RetryAfter: 30})
		},
	} {
		t.Run(cause, func(t *testing.T) {
			reply := chat.Reply{Headline: "type it", Form: &chat.Form{Text: userText}, Private: true}
			h := newHarness(t).run(afterMenu(always(reply)))
			arrange(h)
			h.wantText(h.ask((*server).Command, ""), "type it")
			h.wantText(h.must(h.Press(h.ctx, ada(), h.ask((*server).Command, "menu"), "Go")), "type it")
			h.wantCalls("views.open", 2)
			h.wantLoggedOnce(cause)
		})
	}
}

func TestAFormOutlivesItsResponseURL(t *testing.T) {
	h := newHarness(t).run(echo)
	h.Inject(fakeslack.Fault{Call: fakeslack.ResponseURL, Status: 404, Error: "expired_url"})
	h.wantText(h.must(h.Form(h.ctx, ada(), userText)), "heard "+userText)
}

func TestAPressAndItsFormSayWhetherTheirMessageIsPrivate(t *testing.T) {
	handle := afterMenu(func(_ context.Context, request chat.Request) (chat.Reply, error) {
		reply := chat.Reply{Headline: fmt.Sprint(request.FromPrivate)}
		if request.Payload != "" {
			reply.Form = &chat.Form{Text: reply.Headline}
		}
		return reply, nil
	})
	for menu, want := range map[string]string{"menu": "false", "private menu": "true"} {
		t.Run(menu, func(t *testing.T) {
			h := newHarness(t).run(handle)
			h.wantText(h.must(h.Form(h.ctx, ada(), userText)), "false")
			form := h.must(h.Press(h.ctx, ada(), h.ask((*server).Command, menu), "Go"))
			h.wantForm(form, want)
			h.stop()
			h.run(handle)
			h.wantText(h.must(h.Submit(h.ctx, ada(), form, userText)), want)
		})
	}
}
