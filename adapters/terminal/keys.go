package terminal

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"puzzlebot/bot"
)

// A key is a button with what to type for it.
type key struct {
	bot.Button
	name string // a tile's number or a letter
	tile bool   // a cell of a board, the blank included
}

// A keypad is the buttons of one reply.
type keypad [][]key

// newKeypad names each button after the first free letter of its label.
func newKeypad(buttons [][]bot.Button) (pad keypad) {
	taken := "q" // it quits
	for _, row := range buttons {
		keys := make([]key, len(row))
		for i, button := range row {
			keys[i] = key{Button: button, name: button.Label, tile: !strings.ContainsFunc(button.Label, unicode.IsLetter)}
			if keys[i].tile {
				continue
			}
			choices := strings.ToLower(button.Label) + "abcdefghijklmnopqrstuvwxyz"
			if at := strings.IndexFunc(choices, func(r rune) bool { return 'a' <= r && r <= 'z' && !strings.ContainsRune(taken, r) }); at >= 0 {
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

// A keyboard holds the keypads of the latest replies, newest first. Older ones
// stay in use as older messages do in a channel, so a hint does not end a game.
type keyboard struct {
	pads []keypad
}

func (k *keyboard) add(pad keypad) {
	const remembered = 4
	if len(pad) == 0 {
		return
	}
	if pad.hasTiles() { // a number must not reach a game that was left for another
		k.pads = slices.DeleteFunc(k.pads, keypad.hasTiles)
	}
	k.pads = slices.Insert(k.pads[:min(len(k.pads), remembered-1)], 0, pad)
}

func (k *keyboard) remove(pad int) {
	if pad >= 0 {
		k.pads = slices.Delete(k.pads, pad, pad+1)
	}
}

// find returns the payload that text presses and the index of its keypad, or ""
// and -1. Labels count only on the newest keypad, as some are verbs too.
func (k *keyboard) find(text string) (payload string, pad int) {
	text = strings.TrimSpace(text)
	for i, pad := range k.pads {
		for key := range pad.all() {
			if strings.EqualFold(text, key.name) || i == 0 && strings.EqualFold(text, key.Label) {
				return key.Payload, i
			}
		}
	}
	return "", -1
}

func (k *keyboard) has(text string) bool {
	_, pad := k.find(text)
	return pad >= 0
}
