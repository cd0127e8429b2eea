package lex

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"puzzlebot/solver/notation/internal/clean"
	"puzzlebot/solver/notation/internal/runes"
)

var (
	exponent    = regexp.MustCompile(`^[eE][+-]\d\d?\b`)
	dateOrPhone = regexp.MustCompile(`^((19|20)\d\d[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](19|20)\d\d|` +
		`[0-2]?\d:[0-5]\d(:[0-5]\d(\.\d+)?)?|(\d-)?\d{3}[-.]\d{3}[-.]\d{4})$`)
	sizePattern = regexp.MustCompile(`^([1-9]|10)[xX]([1-9]|10)$`)
)

// chainSigns join the numbers of a date, a time or a phone number.
const chainSigns = "-/.:"

// scan measures the token that rest begins with. Its kind is 0 for part of a gap.
func scan(before, rest string) (Kind, int) {
	r, width := utf8.DecodeRuneInString(rest)
	switch {
	case runes.IsDigit(r):
		return scanNumber(before, rest)
	case unicode.IsLetter(r):
		return scanWord(before, rest)
	case runes.OneOf("-=<~", r):
		return scanDash(before, rest)
	case runes.OneOf(`"'[(`, r):
		return scanEmptyPair(before, rest)
	case runes.OneOf("→←↑↓", r):
		return Arrow, width
	case r == clean.Blank:
		return Blank, width
	case r == clean.Picture:
		return Mark, width
	case runes.OneOf("_*.#?", r):
		return scanMark(before, rest)
	case r == ':' && runes.IsDigit(runes.Last(before)) && runes.IsDigit(runes.First(rest[1:])):
		return 0, 1
	case r == ':' || r == '!' || r == clean.Fence:
		return Stop, width
	}
	return 0, width
}

func scanNumber(before, rest string) (Kind, int) {
	length := runes.Span(rest, runes.IsDigit)
	inChain := runes.OneOf(chainSigns, runes.Last(before)) && runes.IsDigit(runes.Last(before[:len(before)-1]))
	if !inChain {
		if chain := leadingChain(rest); len(chain) > length && dateOrPhone.MatchString(chain) {
			return Word, len(chain)
		}
	}
	// In 1.2.3, the points part numbers.
	afterPoint := inChain && runes.Last(before) == '.'
	fraction := fractionLength(rest[length:])
	if fraction > 0 && !afterPoint && fractionLength(rest[length+fraction:]) == 0 {
		length += fraction
	}
	if runes.OneOf("eE", runes.First(rest[length:])) {
		if power := exponent.FindString(rest[length:min(len(rest), length+5)]); power != "" {
			return Number, length + len(power)
		}
	}
	if length >= GluedBoard {
		return Number, length
	}
	after := rest[length:]
	suffix := after[:wordLength(after)]
	switch {
	case sizePattern.MatchString(rest[:length+len(suffix)]):
		return Size, length + len(suffix)
	case strings.HasPrefix(after, "-") && isProse(after[1:1+wordLength(after[1:])]):
		return Word, length + 1 + wordLength(after[1:]) // 8-puzzle
	case suffix == "" || isBlankAmongDigits(suffix) || suffix[0] == '_' || runes.IsUnspaced(runes.First(suffix)):
		return Number, length
	case lookUp(suffix)&typeSuffix != 0:
		return Number, length + len(suffix)
	}
	return Word, length + len(suffix)
}

// leadingChain returns the numbers that a text begins with, as far as they may be a date.
func leadingChain(text string) string {
	const longestDate = 24
	text = text[:min(len(text), longestDate)]
	length := runes.Span(text, func(r rune) bool { return runes.IsDigit(r) || runes.OneOf(chainSigns, r) })
	return strings.TrimRight(text[:length], chainSigns)
}

// GluedBoard is how many digits are taken for a board even with a word stuck to them.
const GluedBoard = 8

func fractionLength(text string) int {
	if strings.HasPrefix(text, ".") && runes.IsDigit(runes.First(text[1:])) {
		return 1 + runes.Span(text[1:], runes.IsDigit)
	}
	return 0
}

func scanWord(before, rest string) (Kind, int) {
	letters := runes.Span(rest[:wordLength(rest)], runes.IsLetter)
	if runes.IsUnspaced(runes.First(rest)) || letters > 1 && startsWithGluedBoard(rest[letters:]) {
		rest = rest[:letters]
	}
	text := rest[:wordLength(rest)]
	switch {
	case isBlankAmongDigits(text):
		return Blank, 1
	case isBlankWord(text):
		return Blank, len(text)
	case len(text) == 1 && runes.OneOf("oOeE", rune(text[0])) && runes.Last(before) != '\'':
		return Mark, 1
	}
	return Word, len(text)
}

func startsWithGluedBoard(text string) bool { return runes.Span(text, runes.IsDigit) >= GluedBoard }

// wordLength measures an identifier or a word, with any hyphens between its letters.
func wordLength(text string) int {
	unspaced := runes.IsUnspaced(runes.First(text))
	for at, r := range text {
		inWord := runes.IsAlphanumeric(r) && runes.IsUnspaced(r) == unspaced ||
			r == '_' && runes.IsAlphanumeric(runes.First(text[at+1:])) ||
			r == '-' && at > 1 && runes.IsLetter(runes.First(text[at+1:]))
		if !inWord || at >= longestWord {
			return at
		}
	}
	return len(text)
}

// longestWord keeps looking ahead from costing more than linear time.
const longestWord = 64

func isBlankAmongDigits(text string) bool {
	return runes.OneOf("xXbB", runes.First(text)) && runes.Span(text[1:], runes.IsDigit) == len(text)-1
}

func isBlankWord(text string) bool { return lookUp(text)&blankWord != 0 }

func isProse(text string) bool {
	return runes.Span(text, runes.IsLetter) > 1 && !isBlankWord(text)
}

// scanDash tells arrows, minus signs, lone dashes and separating hyphens apart.
func scanDash(before, rest string) (Kind, int) {
	length := 1 + runes.Span(rest[1:], func(r rune) bool { return r == '-' || r == '=' })
	previous, next := runes.Last(before), runes.First(rest[length:])
	startsCell := before == "" || runes.OneOf(" \t\n,;/|[({\"'`=:&", previous)
	dashes := rest[:length]
	switch {
	case next == '>' && dashes != "<":
		return Arrow, length + 1
	case rest[0] == '<' && length > 1:
		return Arrow, length
	case rest[0] == '=':
		return Stop, length
	case dashes == "-" && startsCell && runes.IsDigit(next):
		kind, digits := scanNumber("", rest[1:])
		return kind, 1 + digits
	case rest[0] == '-' && startsCell && !runes.IsAlphanumeric(next):
		return Mark, length
	}
	return 0, length
}

// scanEmptyPair finds quotes or brackets around nothing but spaces.
func scanEmptyPair(before, rest string) (Kind, int) {
	closer := `"'])`[strings.IndexByte(`"'[(`, rest[0])]
	end := 1 + runes.Span(rest[1:], func(r rune) bool { return r == ' ' })
	if end == len(rest) || rest[end] != closer {
		return 0, 1
	}
	previous, next := runes.Last(before), runes.First(rest[end+1:])
	switch {
	case closer != rest[0] && !runes.IsAlphanumeric(previous):
		return Mark, end + 1
	case runes.OneOf("\x00 \t\n,;/|[({", previous) && runes.OneOf("\x00 \t\n,;/|])}", next):
		return Blank, end + 1
	}
	return 0, 1
}

func scanMark(before, rest string) (Kind, int) {
	sign := rune(rest[0])
	length := runes.Span(rest, func(r rune) bool { return r == sign })
	digits := runes.Span(rest[length:], runes.IsDigit)
	previous, next := runes.Last(before), runes.First(rest[length:])
	afterWord := runes.IsLetter(previous) || runes.OneOf(`])}"`, previous) && next != '"'
	afterLastDigit := runes.IsDigit(previous) && digits == 0
	standsAlone := !runes.IsAlphanumeric(previous) && !runes.IsAlphanumeric(next)
	switch {
	case sign == '#' && digits > 0 && digits < GluedBoard && !runes.IsDigit(previous):
		return Word, length + digits
	case sign == '.' && (afterWord || length > 2), sign == '?' && (afterWord || afterLastDigit):
		return Stop, length
	case sign == '_' && standsAlone && !isEmphasis(previous, next):
		return Blank, length
	}
	return Mark, length
}

// isEmphasis reports whether an underscore between two runes may be italics.
func isEmphasis(previous, next rune) bool {
	return FlagOf(previous) == Close || FlagOf(next) == Open || (FlagOf(previous) == Quote) != (FlagOf(next) == Quote)
}
