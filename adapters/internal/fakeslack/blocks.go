package fakeslack

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"puzzlebot/adapters/internal/fakechat"
)

// A block has the fields of every Block Kit block and element that the fake
// knows. They are spelt out here so that slack-go is not checked against itself.
type block struct {
	Type        string     `json:"type"`
	BlockID     string     `json:"block_id,omitempty"`
	Text        *blockText `json:"text,omitempty"`
	Elements    []block    `json:"elements,omitempty"`
	ActionID    string     `json:"action_id,omitempty"`
	Value       string     `json:"value,omitempty"`
	AltText     string     `json:"alt_text,omitempty"`
	ChannelID   string     `json:"channel_id,omitempty"`
	Placeholder *blockText `json:"placeholder,omitempty"`
	Filter      *struct {
		Include []string `json:"include"`
	} `json:"filter,omitempty"`
	SlackFile *struct {
		ID  string `json:"id,omitempty"`
		URL string `json:"url,omitempty"`
	} `json:"slack_file,omitempty"`
}

// content is a message's blocks as a person sees them.
type content struct {
	lines   []string
	buttons [][]fakechat.Button
	file    string
	alt     string
}

func within(what, text string, least, most int) error {
	if n := utf8.RuneCountInString(text); n < least || n > most {
		return fmt.Errorf("%s has %d characters, not %d to %d", what, n, least, most)
	}
	return nil
}

// read checks a message against Slack's limits, and that it pings nobody.
func read(text string, blocks []block) (content, error) {
	var c content
	problems := []error{within("text", text, 1, 4000), pings(text, true)}
	if len(blocks) == 0 {
		c.lines = []string{stripMrkdwn(text)}
	}
	if len(blocks) > 50 {
		problems = append(problems, errors.New("more than 50 blocks"))
	}
	var ids []string
	for _, b := range blocks {
		if b.BlockID != "" && slices.Contains(ids, b.BlockID) {
			problems = append(problems, fmt.Errorf("block_id %q is repeated", b.BlockID))
		}
		ids = append(ids, b.BlockID)
		problems = append(problems, within("block_id", b.BlockID, 0, 255), c.add(b))
	}
	return c, errors.Join(problems...)
}

func (c *content) add(b block) error {
	switch b.Type {
	case "section":
		return c.addSection(b.Text)
	case "rich_text":
		return c.addRichText(b.Elements)
	case "actions":
		return c.addButtons(b.Elements)
	case "image":
		if b.SlackFile == nil || b.SlackFile.ID == "" || b.SlackFile.URL != "" {
			return errors.New("an image needs a slack_file with an id and no url")
		}
		c.file = b.SlackFile.ID
		c.alt = b.AltText
		return within("alt_text", b.AltText, 1, 2000)
	default:
		return fmt.Errorf("unknown block type %q", b.Type)
	}
}

func (c *content) addSection(text *blockText) error {
	switch {
	case text != nil && text.Type == "mrkdwn":
		c.lines = append(c.lines, stripMrkdwn(text.Text))
		return errors.Join(within("a section", text.Text, 1, 3000), pings(text.Text, text.Verbatim))
	case text != nil && text.Type == "plain_text" && !text.Verbatim:
		c.lines = append(c.lines, text.Text)
		return within("a section", text.Text, 1, 3000)
	default:
		return errors.New("a section needs a valid text object")
	}
}

func (c *content) addRichText(parts []block) error {
	if len(parts) == 0 {
		return errors.New("empty rich text")
	}
	for _, part := range parts {
		known := part.Type == "rich_text_section" || part.Type == "rich_text_preformatted"
		if !known || len(part.Elements) == 0 {
			return fmt.Errorf("an unknown or empty %q in rich text", part.Type)
		}
		var line strings.Builder
		for _, e := range part.Elements {
			if e.Type == "channel" && isChannelID(e.ChannelID) {
				line.WriteString("<#" + e.ChannelID + ">")
				continue
			}
			if e.Type != "text" || e.Text == nil || e.Text.Type != "" || e.Text.Text == "" {
				return fmt.Errorf("a %q in rich text is not a run of text", e.Type)
			}
			line.WriteString(e.Text.Text)
		}
		c.lines = append(c.lines, line.String())
	}
	return nil
}

func (c *content) addButtons(elements []block) error {
	if len(elements) == 0 || len(elements) > 25 {
		return fmt.Errorf("%d elements in an actions block", len(elements))
	}
	var row []fakechat.Button
	for i, e := range elements {
		if slices.ContainsFunc(elements[:i], func(other block) bool { return other.ActionID == e.ActionID }) {
			return fmt.Errorf("action_id %q is repeated", e.ActionID)
		}
		button, err := readAction(e)
		err = errors.Join(err, within("action_id", e.ActionID, 1, 255))
		if err != nil {
			return err
		}
		row = append(row, button)
	}
	c.buttons = append(c.buttons, row)
	return nil
}

const channelMenu = "conversations_select"

func readAction(e block) (fakechat.Button, error) {
	isPlain := func(text *blockText) bool { return text != nil && text.Type == "plain_text" }
	switch {
	case e.Type == "button" && isPlain(e.Text):
		err := errors.Join(within("a label", e.Text.Text, 1, 75), within("value", e.Value, 1, 2000))
		return fakechat.Button{Label: e.Text.Text, Payload: e.Value}, err
	case e.Type != channelMenu || !isPlain(e.Placeholder):
		return fakechat.Button{}, errors.New("an action must be a button or a menu of channels, with a plain_text label")
	case e.Value != "" || e.Filter != nil && len(e.Filter.Include) == 0:
		return fakechat.Button{}, errors.New("a menu has no value, and its filter is not empty")
	default:
		menu := fakechat.Button{Label: e.Placeholder.Text, Payload: e.ActionID, PicksChannel: true}
		return menu, within("a placeholder", e.Placeholder.Text, 1, 150)
	}
}

var (
	mention     = regexp.MustCompile(`<[@!][^>]*>`)
	bareMention = regexp.MustCompile(`@(here|channel|everyone)\b`)
	formatting  = regexp.MustCompile("(?s)```\n?(.*?)\n?```|`([^`\n]+)`|\\*([^*\n]+)\\*|\\b_([^_\n]+)_\\b|~([^~\n]+)~|(?m:^&gt; ?)")
)

func pings(mrkdwn string, verbatim bool) error {
	if mention.MatchString(mrkdwn) || !verbatim && bareMention.MatchString(mrkdwn) {
		return fmt.Errorf("%q pings someone", mrkdwn)
	}
	return nil
}

func stripMrkdwn(text string) string {
	text = formatting.ReplaceAllString(text, "$1$2$3$4$5")
	if !strings.Contains(text, "&") {
		return text
	}
	return strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&").Replace(text)
}
