package lex

import (
	"strings"

	"puzzlebot/solver/notation/internal/clean"
	"puzzlebot/solver/notation/internal/runes"
)

// A Gap is what lies between two tokens: spaces, separators and brackets. Rules
// test its flags, and use its text only to measure columns.
type Gap struct {
	Text string
	Flags
}

// Flags say what a gap holds.
type Flags uint32

// Most flags stand for one character, or a few that are alike.
const (
	Space Flags = 1 << iota
	Newline
	Rule // a horizontal line
	Open
	Close
	Quote
	Slash
	Semicolon
	Comma
	Bar
	Tab
	Ampersand
	Dash
	Other

	EmptyLine
	EmptyField // two commas, semicolons or tabs
	Doubled    // two opening brackets, closing brackets, slashes or bars
	Pointing   // an arrow, once that has been joined into the gap
	Dropped    // likewise, a mark that was not taken for the blank

	Brackets = Open | Close
)

// Has reports whether any of the flags is set.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

// Style is the same for line breaks that differ only in padding and borders.
func (f Flags) Style() Flags {
	if f.Has(Newline) {
		return f & (Newline | EmptyLine | Rule | Brackets)
	}
	return f
}

// FlagOf classifies a character of a gap. Emphasis has no flag.
func FlagOf(r rune) Flags {
	switch r {
	case '*', '_':
		return 0
	case ' ':
		return Space
	case '\n':
		return Newline
	case clean.Rule:
		return Rule
	case '[', '(', '{':
		return Open
	case ']', ')', '}':
		return Close
	case '"', '\'', '`':
		return Quote
	case '/':
		return Slash
	case ';':
		return Semicolon
	case ',':
		return Comma
	case '|':
		return Bar
	case '\t':
		return Tab
	case '&':
		return Ampersand
	case '-', '+':
		return Dash
	}
	return Other
}

// NewGap classifies a text.
func NewGap(text string) Gap {
	var flags, twice, line Flags
	for _, r := range text {
		flag := FlagOf(r)
		twice |= flags & flag
		flags |= flag
		line |= flag
		if flag == Newline {
			if twice.Has(Newline) && !line.Has(Rule) {
				flags |= EmptyLine
			}
			line = 0
		}
	}
	if twice.Has(Comma | Semicolon | Tab) {
		flags |= EmptyField
	}
	if twice.Has(Brackets | Slash | Bar) {
		flags |= Doubled
	}
	return Gap{text, flags}
}

// Join makes one gap of several in a row.
func Join(gaps []Gap) Gap {
	if len(gaps) == 1 {
		return gaps[0]
	}
	var text strings.Builder
	var flags Flags
	for _, g := range gaps {
		text.WriteString(g.Text)
		flags |= g.Flags
	}
	joined := NewGap(text.String())
	joined.Flags |= flags
	return joined
}

// After returns the text that follows the gap's last break, or all of it.
func (g Gap) After(breaks Flags) string {
	upToBreak := strings.TrimRightFunc(g.Text, func(r rune) bool { return !FlagOf(r).Has(breaks) })
	return g.Text[len(upToBreak):]
}

// Before returns the text up to the gap's first break, or all of it.
func (g Gap) Before(breaks Flags) string {
	return g.Text[:runes.Span(g.Text, func(r rune) bool { return !FlagOf(r).Has(breaks) })]
}
