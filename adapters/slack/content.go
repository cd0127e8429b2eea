package slack

import (
	"cmp"
	"slices"

	"puzzlebot/adapters/internal/shown"
	"puzzlebot/bot/chat"
)

// content is what a message holds. Its text leaves out pasted cells and whatever
// it forwards.
type content struct {
	Text        string  `json:"text"`
	Bot         string  `json:"bot_id"`
	Blocks      []block `json:"blocks"`
	Files       []file  `json:"files"`
	Attachments []embed `json:"attachments"`
}

// An embed is one of Slack's "attachments": a pasted table, a forwarded message,
// the preview of a link, or part of an app's message.
type embed struct {
	content
	Pretext string `json:"pretext"`
	Title   string `json:"title"`
	Fields  []struct {
		Title string `json:"title"`
		Value string `json:"value"`
		Short bool   `json:"short"`
	} `json:"fields"`
	ImageURL string `json:"image_url"`

	Link          string `json:"from_url"`
	AppLink       string `json:"app_unfurl_url"`
	Shared        bool   `json:"is_share"`
	MessageLink   bool   `json:"is_msg_unfurl"`
	MessageBlocks []struct {
		Message content `json:"message"`
	} `json:"message_blocks"`
}

func (e embed) isForward() bool { return e.Shared || e.MessageLink }
func (e embed) isPreview() bool { return !e.isForward() && (e.Link != "" || e.AppLink != "") }

// isPasted reports whether it holds cells that the message's author has pasted.
func (e embed) isPasted() bool {
	return !e.isForward() && !e.isPreview() && slices.ContainsFunc(e.Blocks, block.isTable)
}

// body returns the text and tables of a person's message, whose other blocks repeat the text.
func (c content) body() string { return chat.Paragraphs(plainText(c.Text), tablesOf(c.Blocks)) }

// typed returns the body with any cells that its author has pasted.
func (c content) typed() string {
	parts := []string{c.body()}
	for _, e := range c.Attachments {
		if e.isPasted() {
			parts = append(parts, tablesOf(e.Blocks))
		}
	}
	return chat.Paragraphs(parts...)
}

func tablesOf(blocks []block) string {
	return textOf(slices.DeleteFunc(slices.Clone(blocks), func(b block) bool { return !b.isTable() }))
}

type view struct{ shown.View[file] }

// quoted returns what a person's message passes on from others. The previews of
// their own links are left out: those may come after the answer.
func (c content) quoted() *view {
	v := new(view)
	for _, e := range c.Attachments {
		if !e.isPasted() && !e.isPreview() {
			v.addEmbed(&v.Main, e)
		}
	}
	return v
}

// whole returns all that anybody's message shows.
func (c content) whole() *view {
	v := new(view)
	v.addContent(&v.Main, c)
	return v
}

// addContent adds a message to one of the view's parts.
func (v *view) addContent(part *shown.Part[file], c content) {
	text := c.body()
	// An app's text is only for notifications, if it has blocks that show any.
	isLayout := func(b block) bool { return b.Type != "rich_text" && !b.isTable() }
	if c.Bot != "" || slices.ContainsFunc(c.Blocks, isLayout) {
		text = cmp.Or(textOf(c.Blocks), text)
	}
	part.AddText(text)
	images, thumbnails := picturesOf(c.Blocks)
	part.Files = slices.Concat(part.Files, c.Files, images)
	v.Extra.Files = append(v.Extra.Files, thumbnails...)
	v.Buttons = append(v.Buttons, labelsOf(c.Blocks)...)
	for _, e := range c.Attachments {
		v.addEmbed(part, e)
	}
}

func (v *view) addEmbed(part *shown.Part[file], e embed) {
	if e.isPreview() {
		part = &v.Extra
	}
	for _, original := range e.MessageBlocks {
		if !slices.ContainsFunc(e.Blocks, block.isTable) && len(original.Message.Blocks) > 0 {
			e.Blocks = original.Message.Blocks
		}
	}
	part.AddText(plainText(e.Pretext), plainText(e.Title))
	v.addContent(part, e.content)
	fields := make([]shown.Field, len(e.Fields))
	for i, f := range e.Fields {
		fields[i] = shown.Field{Name: plainText(f.Title), Value: plainText(f.Value), Inline: f.Short}
	}
	part.AddText(shown.Fields(fields))
	if e.ImageURL != "" && len(e.Files) == 0 {
		part.Files = append(part.Files, pictureWithID(""))
	}
}
