package slack

import (
	"cmp"
	"context"
	"encoding/json"

	slackapi "github.com/slack-go/slack"

	"puzzlebot/adapters/internal/lenient"
	"puzzlebot/bot/chat"
	"puzzlebot/solver/phrase"
)

// formID names the form, its one block and that block's input.
const formID = "board"

// A returnAddress is where a form was opened. It travels with the form, since a
// submission names no channel, and so survives a restart.
type returnAddress struct {
	Channel     string `json:"channel"`
	Thread      string `json:"thread,omitempty"`
	FromPrivate bool   `json:"from_private,omitempty"`
	ResponseURL string `json:"response_url"`
}

type submission struct {
	CallbackID string `json:"callback_id"`
	Metadata   string `json:"private_metadata"`
	State      struct {
		// Values are by block and then by input.
		Values map[string]map[string]struct {
			Value string `json:"value"`
		} `json:"values"`
	} `json:"state"`
}

// readSubmission fills in a question from a form. What was typed there has no markup.
func (q *question) readSubmission(v submission) (ok bool) {
	from := lenient.Decode[returnAddress]([]byte(v.Metadata))
	q.channel = from.Channel
	q.thread = from.Thread
	q.responseURL = from.ResponseURL
	q.request.FromPrivate = from.FromPrivate
	q.request.Text = v.State.Values[formID][formID].Value
	return v.CallbackID == formID && q.channel != ""
}

// openForm reports whether the asker has been given a form in place of a reply.
// It tries only once, since a trigger works once and for three seconds.
func (r *responder) openForm(ctx context.Context, form *chat.Form) bool {
	if form == nil || r.trigger == "" {
		return r.formOpened
	}
	trigger := r.trigger
	r.trigger = ""
	ctx, cancel := context.WithTimeout(ctx, r.adapter.timings.check)
	defer cancel()
	_, err := r.adapter.web.client.OpenViewContext(ctx, trigger, r.modal(*form))
	if err != nil {
		failure := r.adapter.web.failedToShow("views.open", err, form.Text, r.responseURL)
		r.adapter.warnings.Once(codeOf(err), "cannot open a form", "error", failure)
	}
	r.formOpened = err == nil
	return r.formOpened
}

func (r *responder) modal(form chat.Form) slackapi.ModalViewRequest {
	plain := func(caption string, usual phrase.Phrase) *slackapi.TextBlockObject {
		return &slackapi.TextBlockObject{Type: slackapi.PlainTextType, Text: cmp.Or(caption, r.say(usual))}
	}
	box := slackapi.NewPlainTextInputBlockElement(nil, formID)
	box.Multiline = true
	box.FocusOnLoad = true
	box.InitialValue = form.Text
	hint := plain(form.Hint, phrase.New("One row on each line, with 0 for the blank. Or type help."))
	input := slackapi.NewInputBlock(formID, plain(form.Label, phrase.New("Board")), hint, box)
	address, _ := json.Marshal(returnAddress{ // strings and bools cannot fail
		Channel: r.channel, Thread: r.thread, FromPrivate: r.fromPrivate(), ResponseURL: r.responseURL,
	})
	return slackapi.ModalViewRequest{
		Type:            slackapi.VTModal,
		CallbackID:      formID,
		PrivateMetadata: string(address),
		Blocks:          slackapi.Blocks{BlockSet: []slackapi.Block{input}},
		// In any language, each of these two is at most 24 characters.
		Title:  plain(form.Title, phrase.New("Solve a puzzle")),
		Submit: plain(form.Submit, phrase.New("Solve")),
	}
}
