package fakediscord

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"puzzlebot/adapters/internal/fakechat"
)

const flagEphemeral = 1 << 6

// A draft is a message or an edit as the bot sent it. What is nil was left out.
type draft struct {
	Content    *string
	Components *[]component
	Flags      int
	Embeds     []json.RawMessage

	Attachments *[]struct {
		ID          json.Number
		Filename    string
		Description string
	}
	AllowedMentions *struct {
		Parse        *[]string
		Users, Roles []string
		RepliedUser  bool `json:"replied_user"`
	} `json:"allowed_mentions"`
	Reference *struct {
		MessageID       string `json:"message_id"`
		FailIfNotExists *bool  `json:"fail_if_not_exists"`
	} `json:"message_reference"`
	Nonce        string
	EnforceNonce bool `json:"enforce_nonce"`

	file []byte
}

const channelMenu = 8

type component struct {
	Type         int         `json:"type"`
	Style        int         `json:"style,omitempty"`
	Label        string      `json:"label,omitempty"`
	Placeholder  string      `json:"placeholder,omitempty"`
	ChannelTypes []Kind      `json:"channel_types,omitempty"`
	CustomID     string      `json:"custom_id,omitempty"`
	Components   []component `json:"components,omitempty"`
}

// check applies the rules for a button or a menu, in a row of so many.
func (c component) check(inRow int) error {
	switch {
	case !oneTo(100, utf8.RuneCountInString(c.CustomID)):
		return errors.New("a custom_id must be 1 to 100 characters")
	case c.Type == channelMenu && (inRow > 1 || utf8.RuneCountInString(c.Placeholder) > 150):
		return errors.New("a menu fills its row, and its placeholder is at most 150 characters")
	case c.Type == channelMenu:
		return nil
	case c.Type != 2 || !oneTo(4, c.Style):
		return errors.New("a button's type or style is wrong")
	case !oneTo(80, utf8.RuneCountInString(strings.TrimSpace(c.Label))):
		return errors.New("a button's label must be 1 to 80 characters")
	default:
		return nil
	}
}

// readDraft applies Discord's rules, many of which the official schema lacks,
// and the bot's own rule that nothing may ping.
func readDraft(payload []byte, files map[string][]byte) (*draft, error) {
	d := &draft{file: files["files[0]"]}
	if err := json.Unmarshal(payload, d); err != nil {
		return nil, err
	}
	switch {
	case d.Content != nil && utf8.RuneCountInString(*d.Content) > 2000:
		return nil, errors.New("content is over 2,000 characters")
	case d.Content != nil && strings.TrimSpace(*d.Content) == "" && d.file == nil:
		return nil, errors.New("the message is empty")
	case d.mayPing():
		return nil, errors.New("allowed_mentions does not suppress every ping")
	case len(d.Nonce) > 25:
		return nil, errors.New("nonce is over 25 characters")
	case len(d.Embeds) > 0 || len(files) > 1:
		return nil, errors.New("the fake knows no embeds and one file")
	}
	return d, errors.Join(d.checkFile(), d.checkButtons())
}

func (d *draft) mayPing() bool {
	allowed := d.AllowedMentions
	if allowed == nil || allowed.Parse == nil {
		return true
	}
	return len(*allowed.Parse)+len(allowed.Users)+len(allowed.Roles) > 0 || allowed.RepliedUser
}

func (d *draft) checkFile() error {
	listed := d.Attachments != nil && len(*d.Attachments) > 0
	if listed != (d.file != nil) {
		return errors.New("attachments do not match the files")
	}
	if !listed {
		return nil
	}
	attachment := (*d.Attachments)[0]
	switch {
	case attachment.ID != "0" || attachment.Filename == "":
		return errors.New("an attachment lacks its file's number or name")
	case utf8.RuneCountInString(attachment.Description) > 1024:
		return errors.New("an attachment's description is over 1,024 characters")
	}
	return nil
}

func (d *draft) checkButtons() error {
	if d.Components == nil {
		return nil
	}
	if len(*d.Components) > 5 {
		return errors.New("more than five rows")
	}
	seen := map[string]bool{}
	for _, row := range *d.Components {
		if row.Type != 1 || !oneTo(5, len(row.Components)) {
			return errors.New("a row must hold one to five buttons")
		}
		for _, button := range row.Components {
			if err := button.check(len(row.Components)); err != nil {
				return err
			}
			if seen[button.CustomID] {
				return fmt.Errorf("custom_id %q is repeated", button.CustomID)
			}
			seen[button.CustomID] = true
		}
	}
	return nil
}

func oneTo(most, n int) bool { return 1 <= n && n <= most }

// applyTo changes the parts of a message that the draft names.
func (d *draft) applyTo(shown fakechat.Message) fakechat.Message {
	if d.Content != nil {
		shown.Text = Visible(*d.Content)
		shown.Uncovered, shown.Covered = Spoilers(*d.Content)
	}
	if d.Components != nil {
		shown.Buttons = nil
		for _, row := range *d.Components {
			var buttons []fakechat.Button
			for _, button := range row.Components {
				buttons = append(buttons, fakechat.Button{
					Label:        button.Label + button.Placeholder,
					Payload:      button.CustomID,
					PicksChannel: button.Type == channelMenu,
				})
			}
			shown.Buttons = append(shown.Buttons, buttons)
		}
	}
	if d.Attachments != nil {
		shown.Image, shown.Alt, shown.File = nil, "", ""
		for _, attachment := range *d.Attachments {
			if strings.HasSuffix(attachment.Filename, ".txt") {
				shown.File = string(d.file)
			} else {
				shown.Image = d.file
				shown.Alt = attachment.Description
			}
		}
	}
	return shown
}
