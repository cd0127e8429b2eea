package discord

import (
	"cmp"
	"slices"

	"github.com/bwmarrin/discordgo"

	"puzzlebot/adapters/discord/internal/markdown"
	"puzzlebot/adapters/internal/shown"
)

// content is all that a message shows. A forward holds only this much of the original.
type content struct {
	Text       string      `json:"content"`
	Files      []file      `json:"attachments"`
	Embeds     []embed     `json:"embeds"`
	Components []component `json:"components"`
	Snapshots  []struct {
		Message content `json:"message"`
	} `json:"message_snapshots"`
}

// An embed is an app's card, or the preview of a link.
type embed struct {
	Type        discordgo.EmbedType `json:"type"`
	Title       string              `json:"title"`
	Description string              `json:"description"`
	Fields      []shown.Field       `json:"fields"`
	Footer      struct {
		Text string `json:"text"`
	} `json:"footer"`
	Image     *picture `json:"image"`
	Thumbnail *picture `json:"thumbnail"`
}

// A picture's own address is wherever its author chose, so only Discord's copy is known here.
type picture struct {
	ProxyURL string `json:"proxy_url"`
}

// A component has the fields of every type that shows something or holds others.
type component struct {
	Type  discordgo.ComponentType `json:"type"`
	Text  string                  `json:"content"`
	Label string                  `json:"label"`
	Emoji struct {
		Name string `json:"name"`
	} `json:"emoji"`
	Children  []component `json:"components"`
	Accessory *component  `json:"accessory"`
	Items     []component `json:"items"`
	Media     *picture    `json:"media"`
	File      *file       `json:"file"`
}

type view struct{ shown.View[file] }

// addContent adds somebody's message, and any that it forwards.
func (v *view) addContent(c content) {
	v.Main.AddText(markdown.Strip(c.Text))
	v.Main.Files = append(v.Main.Files, c.Files...)
	for _, e := range c.Embeds {
		v.addEmbed(e)
	}
	for _, child := range c.Components {
		v.addComponent(child)
	}
	for _, snapshot := range c.Snapshots {
		v.addContent(snapshot.Message)
	}
}

func (v *view) addEmbed(e embed) {
	part := &v.Main
	isPreview := e.Type != "" && e.Type != discordgo.EmbedTypeRich
	if isPreview {
		part = &v.Extra
	}
	for _, text := range []string{e.Title, e.Description, shown.Fields(e.Fields), e.Footer.Text} {
		part.AddText(markdown.Strip(text))
	}
	part.Files = e.Image.appendTo(part.Files)
	v.Extra.Files = e.Thumbnail.appendTo(v.Extra.Files)
}

func (v *view) addComponent(c component) {
	if c.Type == discordgo.ActionsRowComponent {
		var labels []string
		for _, button := range c.Children {
			labels = append(labels, cmp.Or(button.Label, button.Emoji.Name))
		}
		v.Buttons = append(v.Buttons, labels)
		return
	}
	v.Main.AddText(markdown.Strip(c.Text))
	v.Main.Files = c.Media.appendTo(v.Main.Files)
	if c.File != nil {
		v.Main.Files = append(v.Main.Files, *c.File)
	}
	for _, child := range slices.Concat(c.Children, c.Items) {
		v.addComponent(child)
	}
	if c.Accessory != nil {
		v.Extra.Files = c.Accessory.Media.appendTo(v.Extra.Files)
	}
}

func (p *picture) appendTo(files []file) []file {
	if p == nil {
		return files
	}
	return append(files, file{ContentType: "image/*", URL: p.ProxyURL, ProxyURL: p.ProxyURL})
}
