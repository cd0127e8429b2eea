package discord

import (
	"context"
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
	_, answer := variant{press: true, slow: true}.play(newFixture(t), chat.Reply{Headline: "Type it", Form: &chat.Form{}})
	want(t, "answer", answer.Text, "Type it")
}
