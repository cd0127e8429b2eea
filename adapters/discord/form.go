package discord

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/bwmarrin/discordgo"

	"puzzlebot/adapters/discord/internal/markdown"
	"puzzlebot/bot/chat"
	"puzzlebot/solver/phrase"
)

const (
	maxFormText = 4000

	labelComponent discordgo.ComponentType = 18
)

// openForm shows a modal, which can only be an interaction's first response.
func (r *interactionResponder) openForm(ctx context.Context, form chat.Form) error {
	// The phone apps show a form as they first saw one with its ID, so each gets a new one.
	id := "board-" + r.interaction.ID
	return r.acknowledge(ctx, discordgo.InteractionResponseModal, &discordgo.InteractionResponseData{
		CustomID: id, Title: cmp.Or(form.Title, r.say(phrase.New("Solve a puzzle"))),
		Components: []discordgo.MessageComponent{textBox{
			id:    id,
			label: cmp.Or(form.Label, r.say(phrase.New("Board"))),
			hint:  cmp.Or(form.Hint, r.say(phrase.New("One row on each line, with 0 for the blank. Or type help."))),
			text:  markdown.Clip(form.Text, maxFormText),
		}},
	})
}

// A textBox is a text input of several lines inside a Label. discordgo has only
// the deprecated kind, inside an action row.
type textBox struct{ id, label, hint, text string }

func (textBox) Type() discordgo.ComponentType { return labelComponent }

func (b textBox) MarshalJSON() ([]byte, error) {
	type input struct {
		Type        discordgo.ComponentType  `json:"type"`
		Style       discordgo.TextInputStyle `json:"style"`
		CustomID    string                   `json:"custom_id"`
		Placeholder string                   `json:"placeholder"`
		Value       string                   `json:"value,omitempty"`
	}
	type label struct {
		Type        discordgo.ComponentType `json:"type"`
		Label       string                  `json:"label"`
		Description string                  `json:"description"`
		Component   input                   `json:"component"`
	}
	box := input{
		Type:        discordgo.TextInputComponent,
		Style:       discordgo.TextInputParagraph,
		CustomID:    b.id,
		Placeholder: "1 0 3\n4 2 5\n7 8 6",
		Value:       b.text,
	}
	return json.Marshal(label{Type: b.Type(), Label: b.label, Description: b.hint, Component: box})
}
