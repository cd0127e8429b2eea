package fakeslack

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"puzzlebot/adapters/internal/fakechat"
)

const maxInput = 3000

// A trigger lets the bot open one view, soon after a command, press or shortcut.
type trigger struct {
	exchange *exchange
	expires  time.Time
	used     bool
}

// A view is a modal with one text box, which is all that the fake can fill in.
type view struct {
	Type       string     `json:"type"`
	CallbackID string     `json:"callback_id"`
	Metadata   string     `json:"private_metadata"`
	Title      *blockText `json:"title"`
	Submit     *blockText `json:"submit"`
	Blocks     []struct {
		Type    string     `json:"type"`
		BlockID string     `json:"block_id"`
		Label   *blockText `json:"label"`
		Hint    *blockText `json:"hint"`
		Element struct {
			Type      string `json:"type"`
			ActionID  string `json:"action_id"`
			Initial   string `json:"initial_value"`
			Multiline bool   `json:"multiline"`
		} `json:"element"`
	} `json:"blocks"`

	opener *exchange
}

func (s *Server) newTrigger(x *exchange) string {
	id := s.newID("1.2.")
	s.triggers.Add(id, &trigger{exchange: x, expires: time.Now().Add(s.triggerLife)})
	return id
}

// SetTriggerLife changes the three seconds in which a view must be opened.
func (s *Server) SetTriggerLife(life time.Duration) { s.mu.Update(func() { s.triggerLife = life }) }

// openView counts as the answer to its trigger: a private Message of the view's words.
func (s *Server) openView(form url.Values) Object {
	t, known := s.triggers.Get(form.Get("trigger_id"))
	switch {
	case !known:
		return failure("invalid_trigger_id")
	case t.used:
		s.violation("a trigger was used twice")
		return failure("exchanged_trigger_id")
	case time.Now().After(t.expires):
		return failure("expired_trigger_id")
	}
	v := &view{opener: t.exchange}
	words, err := v.read(form.Get("view"))
	if err != nil {
		s.violation("invalid view: %v", err)
		return failure("invalid_arguments")
	}
	t.used = true
	id := s.newID("V")
	s.views.Add(id, v)
	s.recordAnswer(t.exchange, &message{Message: fakechat.Message{ID: id, Text: words, Private: true}})
	return Object{"view": Object{"id": id, "type": "modal"}}
}

// read checks a view against Slack's limits, and returns its words.
func (v *view) read(data string) (string, error) {
	if err := json.Unmarshal([]byte(data), v); err != nil {
		return "", err
	}
	oneInput := len(v.Blocks) == 1 && v.Blocks[0].Type == "input" && v.Blocks[0].Element.Type == "plain_text_input"
	if v.Type != "modal" || !oneInput {
		return "", errors.New("the fake knows only a modal of one plain_text_input")
	}
	input := v.Blocks[0]
	problems := []error{
		within("private_metadata", v.Metadata, 0, 3000), within("callback_id", v.CallbackID, 0, 255),
		within("block_id", input.BlockID, 1, 255), within("action_id", input.Element.ActionID, 1, 255),
		within("initial_value", input.Element.Initial, 0, maxInput),
	}
	var words []string
	add := func(what string, text *blockText, most int) {
		if text == nil || text.Type != "plain_text" {
			problems = append(problems, fmt.Errorf("%s must be plain_text", what))
			return
		}
		words = append(words, text.Text)
		problems = append(problems, within(what, text.Text, 1, most))
	}
	add("title", v.Title, 24)
	add("label", input.Label, 2000)
	if input.Hint != nil {
		add("hint", input.Hint, 2000)
	}
	add("submit", v.Submit, 24)
	return strings.Join(words, "\n"), errors.Join(problems...)
}

// FormText returns what an open form holds at first, and whether an answer is such a form.
func (s *Server) FormText(form fakechat.Message) (text string, ok bool) {
	s.mu.Update(func() {
		var v *view
		v, ok = s.views.Peek(form.ID)
		if ok {
			text = v.Blocks[0].Element.Initial
		}
	})
	return text, ok
}

// Form sends the command with nothing after it, and submits the form that it opens.
func (s *Server) Form(ctx context.Context, from fakechat.Person, text string) (fakechat.Message, error) {
	form, err := s.Command(ctx, from, "")
	if err != nil {
		return fakechat.Message{}, err
	}
	return s.Submit(ctx, from, form, text)
}

// Submit fills in the form that a command or a press was answered with, and waits
// for an answer where it was opened. The payload itself does not say where that is.
func (s *Server) Submit(
	ctx context.Context, from fakechat.Person, form fakechat.Message, text string,
) (fakechat.Message, error) {
	var v *view
	var x *exchange
	s.mu.Update(func() {
		v, _ = s.views.Peek(form.ID)
		if v != nil {
			s.views.Remove(form.ID)
			x = newExchange(v.opener.place)
			x.user = v.opener.user
			x.pressed = v.opener.pressed
			v.opener.hook.exchange = x
		}
	})
	if v == nil {
		return fakechat.Message{}, fmt.Errorf("fake Slack: %q is not an open form", form.Text)
	}
	if err := within("the form's text", text, 1, maxInput); err != nil {
		return fakechat.Message{}, fmt.Errorf("fake Slack: %w", err)
	}
	input := v.Blocks[0]
	if !input.Element.Multiline {
		text = strings.ReplaceAll(text, "\n", " ")
	}
	payload := interaction("view_submission", from)
	typed := Object{"type": "plain_text_input", "value": text}
	payload["view"] = Object{
		"id": form.ID, "type": "modal", "app_installed_team_id": Team,
		"callback_id": v.CallbackID, "private_metadata": v.Metadata,
		"state": Object{"values": Object{input.BlockID: Object{input.Element.ActionID: typed}}},
	}
	return s.ask(ctx, x, envelope{Type: interactive, Payload: payload})
}
