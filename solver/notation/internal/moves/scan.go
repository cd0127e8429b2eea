package moves

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"puzzlebot/solver"
	"puzzlebot/solver/notation/internal/clean"
	"puzzlebot/solver/notation/internal/runes"
)

type kind uint8

const (
	none kind = iota // before the first token and after the last

	// Words
	unknown
	filler
	countWord
	tileWord
	blankWord
	unsolvable

	direction
	number // a tile, unless markRoles finds it another role

	// Roles
	repeat  // the 2 of "R2"
	ordinal // "2." or "step 2"
	count   // "2 moves" or "cost: 2"
	aside   // a label or a statistic, such as "nodes: 12"
)

const arrows = "↑↓←→"

// A token is a word, a number or an arrow, with the punctuation that follows it.
type token struct {
	text, gap string
	names     *alphabet // of the same language
	at        int
	kind      kind
	direction solver.Direction
}

func (t token) isWord() bool    { return t.kind >= unknown && t.kind <= unsolvable }
func (t token) isMove() bool    { return t.kind == direction || t.kind == number }
func (t token) isArrow() bool   { return runes.OneOf(arrows, runes.First(t.text)) }
func (t token) endsLine() bool  { return t.kind == none || strings.Contains(t.gap, "\n") }
func (t token) endsLabel() bool { return strings.ContainsAny(t.gap, ":=") }
func (t token) end() int        { return t.at + len(t.text) }

func (t token) says(word string) bool { return strings.EqualFold(t.text, word) }

// joins reports whether a word is one that stands between two moves.
func (t token) joins() bool { return t.says("and") || t.says("then") || t.says("or") }

// isLetter reports whether a token is one letter of an alphabet with capitals.
func (t token) isLetter() bool {
	return utf8.RuneCountInString(t.text) == 1 && strings.ToLower(t.text) != strings.ToUpper(t.text)
}

func (t token) isLower() bool { return t.text == strings.ToLower(t.text) }

// value is the largest int for too many digits.
func (t token) value() int {
	n, _ := strconv.Atoi(t.text)
	return n
}

type tokens []token

// get returns the zero token outside the list.
func (ts tokens) get(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

func (ts tokens) count(k kind) (n int) {
	for i := range ts {
		if ts[i].kind == k {
			n++
		}
	}
	return n
}

func (ts tokens) ofKind(k kind) tokens {
	found := make(tokens, 0, ts.count(k))
	for _, t := range ts {
		if t.kind == k {
			found = append(found, t)
		}
	}
	return found
}

var (
	// Coordinates, a decimal or a clock time: numbers that are never tiles.
	measure = regexp.MustCompile(`^(?:\(\d\d?, ?\d\d?\)|\d+\.\d+(?:e-?\d+)?(\.\d)?|\d+:\d\d[:.]\d+(?:\.\d+)?)`)
	// Talk of the blank that has the words of a move.
	blankTalk = regexp.MustCompile(`^(?:(?:[tT]op|[bB]ottom|upper|lower)[ -](?:left|right)|is (?:the )?(?:blank|empty))`)
)

// scan splits a cleaned text into tokens. A word that spells any labels is of the kind number.
func scan(text string, letters *alphabet, labels tileNames) tokens {
	ts := make(tokens, 0, len(text)/2)
	whole := strings.Trim(text, ": \n")
	for at := 0; at < len(text); {
		before := len(ts)
		rest := text[at:]
		head := rest[:min(len(rest), 32)] // keeps the patterns' cost constant
		r := runes.First(rest)
		word := ""
		if labels != nil && !runes.IsAlphanumeric(runes.Last(text[:at])) {
			word = rest[:runes.Span(rest, runes.IsAlphanumeric)]
		}
		switch {
		case labels.spell(word):
			ts = append(ts, token{kind: number, text: word})
		case r == '(' || runes.IsDigit(r):
			// "2.5.6" and a lone "(7, 8)" are lists of tiles.
			m := measure.FindStringSubmatch(head)
			if m != nil && m[1] == "" && m[0] != whole && runes.Last(text[:at]) != '.' {
				ts = append(ts, token{kind: aside, text: m[0]})
			} else if r != '(' {
				ts = append(ts, token{kind: number, text: rest[:runes.Span(rest, runes.IsDigit)]})
			}
		case runes.IsLetter(r):
			if talk := blankTalk.FindString(head); talk != "" {
				ts = append(ts, token{kind: unknown, text: talk})
			} else {
				ts = ts.appendWord(rest[:runes.Span(rest, runes.IsLetter)], letters)
			}
		case runes.OneOf(arrows+"^"+string(clean.Blank), r) || slices.Contains(letters[:], string(r)):
			ts = ts.appendWord(string(r), letters)
		}
		if len(ts) == before {
			at++
		}
		for i := before; i < len(ts); i++ {
			ts[i].at = at
			at += len(ts[i].text)
		}
	}
	ts, text = ts.withGaps(text).withDotsForRemarks(text)
	if len(ts) == 0 && hasDots(text) || hasDots(text[:ts.get(0).at]) {
		ts = slices.Insert(ts, 0, token{kind: filler}) // to have them in its gap
	}
	return ts.withGaps(text)
}

func (ts tokens) withGaps(text string) tokens {
	end := len(text)
	for i, t := range slices.Backward(ts) {
		ts[i].gap = text[t.end():end]
		end = t.at
	}
	return ts
}
