package discord

import (
	"net/http"

	"github.com/bwmarrin/discordgo"

	"puzzlebot/adapters/discord/internal/markdown"
	"puzzlebot/adapters/discord/internal/rest"
	"puzzlebot/bot"
)

const (
	maxLabel = 80
	maxAlt   = 1024

	remarkForbidden = "There is no picture because I lack the Attach Files permission here."
	remarkTooLarge  = "There is no picture because it is larger than Discord allows here."
)

// A draft is a message or an edit, on any endpoint. discordgo has a type for
// each, but none with a nonce or an attachment's description.
type draft struct {
	Content string `json:"content"`
	// An edit keeps whatever it does not name, so the lists are sent even when empty.
	Components      []discordgo.ActionsRow           `json:"components"`
	Attachments     []attachment                     `json:"attachments"`
	AllowedMentions discordgo.MessageAllowedMentions `json:"allowed_mentions"`

	Flags        discordgo.MessageFlags      `json:"flags,omitempty"`
	Reference    *discordgo.MessageReference `json:"message_reference,omitempty"`
	Nonce        string                      `json:"nonce,omitempty"`
	EnforceNonce bool                        `json:"enforce_nonce,omitempty"`

	image *bot.Image
}

type attachment struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
}

// sent is Discord's answer to a new message.
type sent struct {
	ID string `json:"id"`
}

func render(reply bot.Reply, remark string) draft {
	d := draft{
		Content:         markdown.Compose(reply.Headline, reply.Block, reply.Text, remark),
		Components:      []discordgo.ActionsRow{},
		Attachments:     []attachment{},
		AllowedMentions: discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}},
		image:           reply.Image,
	}
	if image := reply.Image; image != nil {
		d.Attachments = []attachment{{ID: "0", Filename: image.Name, Description: markdown.Clip(image.Alt, maxAlt)}}
	}
	for _, buttons := range reply.Buttons {
		var row discordgo.ActionsRow
		for _, button := range buttons {
			row.Components = append(row.Components, renderButton(button))
		}
		d.Components = append(d.Components, row)
	}
	return d
}

func renderButton(button bot.Button) discordgo.Button {
	style := discordgo.SecondaryButton
	if button.Accent {
		style = discordgo.PrimaryButton
	}
	return discordgo.Button{Label: markdown.Clip(button.Label, maxLabel), CustomID: button.Payload, Style: style}
}

// show sends the reply, and again without its image if Discord refuses that.
func (a *Adapter) show(channel string, reply bot.Reply, send func(draft) error) error {
	err := send(render(reply, ""))
	switch {
	case reply.Image == nil:
		return err
	case rest.Status(err) == http.StatusRequestEntityTooLarge || rest.Code(err) == discordgo.ErrCodeRequestEntityTooLarge:
		reply.Image = nil
		return send(render(reply, remarkTooLarge))
	case rest.Status(err) == http.StatusForbidden:
		return a.showWithoutImage(channel, reply, send)
	default:
		return err
	}
}

func (a *Adapter) showWithoutImage(channel string, reply bot.Reply, send func(draft) error) error {
	reply.Image = nil
	err := send(render(reply, remarkForbidden))
	if err == nil {
		a.warnOnce("may not attach pictures", channel, "give the bot the Attach Files permission in this channel")
	}
	return err
}
