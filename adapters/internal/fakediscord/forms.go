package fakediscord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"puzzlebot/adapters/internal/fakechat"
)

// A modal is a form as the bot sent it. The fake knows those with one text input.
type modal struct {
	CustomID   string `json:"custom_id"`
	Title      string
	Components []struct {
		Type               int
		Label, Description string
		Component          textInput
	}
}

type textInput struct {
	Type, Style        int
	CustomID           string `json:"custom_id"`
	Label              *string
	Placeholder, Value string
}

func readModal(payload []byte) (*modal, error) {
	m := new(modal)
	if err := json.Unmarshal(payload, m); err != nil {
		return nil, err
	}
	if len(m.Components) != 1 || m.Components[0].Type != 18 || m.Components[0].Component.Type != 4 {
		return nil, errors.New("the modal is not one text input inside a Label")
	}
	length, label := utf8.RuneCountInString, m.Components[0]
	input := label.Component
	switch {
	case !oneTo(45, length(m.Title)) || !oneTo(45, length(label.Label)):
		return nil, errors.New("a modal's title and label must be 1 to 45 characters")
	case !oneTo(100, length(m.CustomID)) || !oneTo(100, length(input.CustomID)):
		return nil, errors.New("a custom_id must be 1 to 100 characters")
	case length(label.Description) > 100 || length(input.Placeholder) > 100 || length(input.Value) > 4000:
		return nil, errors.New("a description, placeholder or value is too long")
	case input.Label != nil || !oneTo(2, input.Style):
		return nil, errors.New("a text input needs a style, and no label of its own")
	}
	return m, nil
}

// FormText returns what an open form holds at first.
func (s *Server) FormText(form fakechat.Message) (text string, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if e, known := s.exchanges.Get(form.ID); known && e.modal != nil {
		return e.modal.Components[0].Component.Value, true
	}
	return "", false
}

// Form implements fakechat.Platform.
func (s *Server) Form(ctx context.Context, from fakechat.Person, text string) (fakechat.Message, error) {
	form, err := answerOf(ctx)(s.Type(ctx, from, "/puzzle-form"))
	if err != nil {
		return form, err
	}
	return s.Submit(ctx, from, form, text)
}

// Submit fills in the form that a command or press has opened, and waits for the answer.
func (s *Server) Submit(
	ctx context.Context, from fakechat.Person, form fakechat.Message, text string,
) (fakechat.Message, error) {
	s.mu.Lock()
	opener, known := s.exchanges.Get(form.ID)
	if !known || opener.modal == nil || opener.user != from.ID {
		s.mu.Unlock()
		return fakechat.Message{}, fmt.Errorf("%s has no form open, but sees %q", from.Name, form.Text)
	}
	input := opener.modal.Components[0].Component
	if input.Style == 1 {
		text = strings.ReplaceAll(text, "\n", " ") // it has one line
	}
	e := s.newExchange(from.ID, opener.channel)
	e.pressed = opener.pressed
	e.submitted = true
	interaction := e.interaction(5, from, object{"custom_id": opener.modal.CustomID, "components": []object{
		{"type": 18, "id": 1, "component": object{"type": 4, "id": 2, "custom_id": input.CustomID, "value": text}},
	}})
	opener.modal = nil
	s.mu.Unlock()
	return answerOf(ctx)(e.send(ctx, "INTERACTION_CREATE", 0, interaction))
}
