package terminal

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"puzzlebot/bot/chat"
)

// A key is a button with what to type for it.
type key struct {
	chat.Button
	name string // a tile's number or a letter
	tile bool   // a cell of a board, the blank included
}

// A keypad is the buttons of one reply.
type keypad [][]key

// newKeypad names each button after the first free letter of its label.
func newKeypad(buttons [][]chat.Button) (pad keypad) {
	taken := "q" // it quits
	isFree := func(r rune) bool { return 'a' <= r && r <= 'z' && !strings.ContainsRune(taken, r) }
	for _, row := range buttons {
		keys := make([]key, len(row))
		for i, button := range row {
			isTile := !strings.ContainsFunc(button.Label, unicode.IsLetter)
			keys[i] = key{Button: button, name: button.Label, tile: isTile}
			if isTile {
				continue
			}
			choices := strings.ToLower(button.Label) + "abcdefghijklmnopqrstuvwxyz"
			if at := strings.IndexFunc(choices, isFree); at >= 0 {
				keys[i].name = choices[at : at+1]
				taken += keys[i].name
			}
		}
		pad = append(pad, keys)
	}
	return pad
}

func (p keypad) all() iter.Seq[key] { return slices.Values(slices.Concat(p...)) }

func (p keypad) hasTiles() bool { return len(p.tilesOnly()) > 0 }

// tilesOnly keeps the rows that draw a board.
func (p keypad) tilesOnly() keypad {
	return slices.DeleteFunc(slices.Clone(p), func(row []key) bool { return len(row) == 0 || !row[0].tile })
}

// labels lists the buttons that are not tiles.
func (p keypad) labels() (labels []string) {
	for key := range p.all() {
		if !key.tile {
			labels = append(labels, key.Label)
		}
	}
	return labels
}

// retireLabels leaves only the letters to press, outside a game. Once another
// message has been sent, a word such as "hint" is about that one.
func (p keypad) retireLabels() {
	if p.hasTiles() {
		return
	}
	for _, row := range p {
		for i := range row {
			row[i].Label = row[i].name
		}
	}
}

// press returns the payload of the button that text names or labels, or "".
func (p keypad) press(text string) string {
	text = strings.TrimSpace(text)
	for key := range p.all() {
		if strings.EqualFold(text, key.name) || strings.EqualFold(text, key.Label) {
			return key.Payload
		}
	}
	return ""
}
