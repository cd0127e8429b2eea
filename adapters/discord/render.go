package discord

import (
	"net/http"
	"strings"

	"github.com/bwmarrin/discordgo"

	"puzzlebot/adapters"
	"puzzlebot/adapters/discord/internal/markdown"
	"puzzlebot/adapters/discord/internal/rest"
	"puzzlebot/adapters/internal/upload"
	"puzzlebot/bot/chat"
	"puzzlebot/solver/phrase"
)

const (
	maxLabel = 80
	maxAlt   = 1024
)

func render(reply chat.Reply, remark string) rest.Message {
	m := rest.Message{
		Content:         markdown.Compose(reply, remark),
		Components:      []discordgo.MessageComponent{},
		Attachments:     []rest.Attachment{},
		AllowedMentions: discordgo.MessageAllowedMentions{Parse: []discordgo.AllowedMentionType{}},
		File:            upload.Of(reply),
	}
	for _, id := range reply.Channels {
		m.Content = strings.ReplaceAll(m.Content, "#"+id, "<#"+id+">")
	}
	if m.File != nil {
		alt := markdown.Clip(m.File.Alt, maxAlt)
		m.Attachments = []rest.Attachment{{ID: "0", Filename: m.File.Name, Description: alt}}
	}
	for _, buttons := range reply.Buttons {
		var row discordgo.ActionsRow
		for _, button := range buttons {
			row.Components = append(row.Components, renderButton(button))
		}
		m.Components = append(m.Components, row)
	}
	return m
}

func renderButton(button chat.Button) discordgo.MessageComponent {
	if button.PicksChannel {
		return discordgo.SelectMenu{
			MenuType: discordgo.ChannelSelectMenu, CustomID: button.Payload, Placeholder: button.Label,
			ChannelTypes: []discordgo.ChannelType{discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildNews},
		}
	}
	style := discordgo.SecondaryButton
	if button.Accent {
		style = discordgo.PrimaryButton
	}
	return discordgo.Button{Label: markdown.Clip(button.Label, maxLabel), CustomID: button.Payload, Style: style}
}

// A place is the channel in which a reply is shown, and the reply's language.
type place struct {
	*Adapter
	channel string
	say     adapters.Translator
}

// placeOf keeps nothing of what was written, for it is held as long as the
// question can be edited.
func (a *Adapter) placeOf(request chat.Request) place {
	return place{a, request.Channel, a.host.Translator(request)}
}

// show sends the reply, and again without its upload if Discord refuses that.
func (p place) show(reply chat.Reply, send func(rest.Message) error) error {
	err := send(render(reply, ""))
	switch {
	case !upload.In(reply):
		return err
	case rest.Status(err) == http.StatusRequestEntityTooLarge,
		rest.Code(err) == discordgo.ErrCodeRequestEntityTooLarge:
		return send(p.withoutUpload(reply, phrase.New("it is larger than Discord allows here.")))
	case rest.Status(err) == http.StatusForbidden:
		return p.showWithoutPermission(reply, send)
	default:
		return err
	}
}

func (p place) showWithoutPermission(reply chat.Reply, send func(rest.Message) error) error {
	err := send(p.withoutUpload(reply, phrase.New("I lack the Attach Files permission here.")))
	if err == nil {
		const remedy = "give the bot the Attach Files permission in this channel"
		p.warnings.Once(p.channel, "may not attach pictures", "channel", p.channel, "remedy", remedy)
	}
	return err
}

func (p place) withoutUpload(reply chat.Reply, why phrase.Phrase) rest.Message {
	reply, remark := upload.Drop(reply, why)
	return render(reply, p.say(remark))
}
