package discord

import (
	"context"
	"fmt"
	"net/http"
	"testing"

	"puzzlebot/bot/chat"
)

func TestTheFormKeepsLineBreaks(t *testing.T) {
	r := newFixture(t).start()
	const board = "  1 3\n4 2 5\n7 8 6"
	answer := r.shown(r.Form(r.ctx, ann(), board))
	want(t, "request", r.nextRequest(), annAsks(board))
	want(t, "private", answer.Private, false)
}

func TestPressOpensAFilledForm(t *testing.T) {
	r := newFixture(t)
	guess, form := variant{press: true}.play(r, chat.Reply{Headline: "Type it", Form: &chat.Form{Text: "1 ?\n3 2"}})
	text, _ := r.FormText(form)
	want(t, "the form's text", text, "1 ?\n3 2")
	answer := r.shown(r.Submit(r.ctx, ann(), form, "first"))
	want(t, "answer", answer.Text, "got first")
	want(t, "in place", answer.ID == guess.ID, false)
}

func TestEachFormHoldsItsOwnText(t *testing.T) {
	r := newFixture(t)
	r.reply = func(_ context.Context, request chat.Request) chat.Reply {
		if request.Payload != "" {
			return chat.Reply{Headline: "Type it", Form: &chat.Form{Text: request.Payload}}
		}
		return chat.Reply{Headline: "Right?", Buttons: [][]chat.Button{{{Label: "Edit", Payload: request.Text}}}}
	}
	r.start()
	for _, board := range []string{"first", "second"} {
		text, _ := r.FormText(r.shown(r.Press(r.ctx, ann(), r.shown(r.Command(r.ctx, ann(), board)), "Edit")))
		want(t, "the form's text", text, board)
	}
}

func TestReplyStandsInForAFormThatIsTooLate(t *testing.T) {
	reply := chat.Reply{Headline: "Type it", Form: &chat.Form{}}
	_, answer := variant{press: true, slow: true}.play(newFixture(t), reply)
	want(t, "answer", answer.Text, "Type it")
}

// offerForm answers "first" with a button that opens a form, and leaves what is typed there to submitted.
func (r *fixture) offerForm(private bool, submitted func() chat.Reply) {
	r.reply = func(_ context.Context, request chat.Request) chat.Reply {
		switch {
		case request.Payload != "":
			return chat.Reply{Headline: "Type it", Form: &chat.Form{}}
		case request.Text == "first":
			reply := echo(request)
			reply.Private = private
			return reply
		default:
			return submitted()
		}
	}
}

func TestAPressAndItsFormSayWhetherTheirMessageIsPrivate(t *testing.T) {
	for _, private := range []bool{false, true} {
		t.Run(fmt.Sprint(private), func(t *testing.T) {
			r := newFixture(t)
			r.offerForm(private, func() chat.Reply { return chat.Reply{Headline: "Solved"} })
			r.start()
			first := r.shown(r.Command(r.ctx, ann(), "first"))
			want(t, "the command's FromPrivate", r.nextRequest().FromPrivate, false)
			form := r.shown(r.Press(r.ctx, ann(), first, "Go"))
			want(t, "the press's FromPrivate", r.nextRequest().FromPrivate, private)
			r.shown(r.Submit(r.ctx, ann(), form, privateWords))
			want(t, "the form's FromPrivate", r.nextRequest().FromPrivate, private)
		})
	}
}

func TestASlowAnswerToAPrivateFormIsDeferredPrivately(t *testing.T) {
	r := newFixture(t)
	r.offerForm(true, func() chat.Reply {
		// The command, the press and then the deferral.
		if err := r.AwaitCalls(r.ctx, 3, http.MethodPost, "/callback"); err != nil {
			t.Error(err)
		}
		return chat.Reply{Headline: "Solved", Private: true}
	})
	r.start()
	form := r.shown(r.Press(r.ctx, ann(), r.shown(r.Command(r.ctx, ann(), "first")), "Go"))
	answer := r.shown(r.Submit(r.ctx, ann(), form, privateWords))
	want(t, "private", answer.Private, true)
	want(t, "public deferrals withdrawn", len(r.Calls(http.MethodDelete, "")), 0)
}
