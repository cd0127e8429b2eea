// Package shown gathers what a person sees in somebody's message, and writes the
// parts that are laid out in rows and columns as they would be copied.
package shown

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"puzzlebot/bot/chat"
)

// A Part is some text and a platform's files, in the order shown.
type Part[File any] struct {
	Text  string
	Files []File
}

// AddText adds paragraphs.
func (p *Part[File]) AddText(texts ...string) {
	p.Text = chat.Paragraphs(p.Text, chat.Paragraphs(texts...))
}

// A View is all of a message. Extra and Buttons are what a chat.Extra is made of.
type View[File any] struct {
	Main, Extra Part[File]
	// Buttons are the labels in each row.
	Buttons [][]string
}

// Message returns the view with its files made into attachments.
func (v *View[File]) Message(attach func([]File) []chat.Attachment) chat.Parent {
	return chat.Parent{
		Text: v.Main.Text, Attachments: attach(v.Main.Files),
		Extra: chat.Extra{Text: chat.Paragraphs(keypad(v.Buttons), v.Extra.Text), Attachments: attach(v.Extra.Files)},
	}
}

// tile matches a number, in digits or as a keycap.
var tile = regexp.MustCompile(`^\d{1,2}\x{FE0F}?\x{20E3}?$`)

// keypad returns each row of buttons that has a tile, whole, for a game has its
// board on them. One such row alone is more likely a choice of pages.
func keypad(buttons [][]string) string {
	var lines []string
	for _, row := range buttons {
		cells := make([]string, len(row))
		for i, label := range row {
			cells[i] = cmp.Or(visible(label), "_")
		}
		if slices.ContainsFunc(cells, tile.MatchString) {
			lines = append(lines, strings.Join(cells, " "))
		}
	}
	if len(lines) < 2 {
		return ""
	}
	return strings.Join(lines, "\n")
}
