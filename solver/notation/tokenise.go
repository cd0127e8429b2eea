package notation

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

type kind uint8

const (
	number   kind = iota + 1 // digits, perhaps with a minus sign or a decimal point
	blank                    // stands for the blank, such as x or None
	mark                     // the blank or mere punctuation, such as * or -
	arrow                    // leads from a board to its goal
	word                     // letters, or digits that cannot be tiles, such as a date
	sizeWord                 // such as 2x3
	stop                     // ends a label or a sentence
)

// A token is a piece of cleaned text. Spaces, separators and brackets are not
// tokens: they make up the gaps, which later show where rows end.
type token struct {
	kind kind
	text string
	gap  string // what lies between the token before and this one
	// aside is set in a comment, which may interrupt a board without ending it.
	aside bool
}

func (t token) isCell() bool     { return t.kind == number || t.kind == blank || t.kind == mark }
func (t token) startsLine() bool { return strings.Contains(t.gap, "\n") }

// joined gives back the text from the first token to the last.
func joined(tokens []token) string {
	var text strings.Builder
	for i, t := range tokens {
		if i > 0 {
			text.WriteString(t.gap)
		}
		text.WriteString(t.text)
	}
	return text.String()
}

var (
	exponent    = regexp.MustCompile(`^[eE][+-]\d\d?\b`)
	dateOrPhone = regexp.MustCompile(`^((19|20)\d\d[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](19|20)\d\d|` +
		`[0-2]?\d:[0-5]\d(:[0-5]\d(\.\d+)?)?|(\d-)?\d{3}[-.]\d{3}[-.]\d{4})$`)
	sizePattern = regexp.MustCompile(`^([1-9]|10)[xX]([1-9]|10)$`)
)

// tokenise cuts cleaned text into tokens. The last is always an empty stop,
// whose gap is the end of the text.
func tokenise(text string) []token {
	var tokens []token
	gapStart := 0
	for at := 0; at < len(text); {
		kind, length := scan(text[:at], text[at:])
		if kind != 0 {
			tokens = append(tokens, token{kind: kind, text: text[at : at+length], gap: text[gapStart:at]})
			gapStart = at + length
		}
		at += length
	}
	return refine(append(tokens, token{kind: stop, gap: text[gapStart:]}))
}

// scan measures the token that rest begins with. Its kind is 0 for part of a gap.
func scan(before, rest string) (kind, int) {
	r, width := utf8.DecodeRuneInString(rest)
	switch {
	case isDigit(r):
		return scanNumber(before, rest)
	case unicode.IsLetter(r):
		return scanWord(before, rest)
	case oneOf("-=<~", r):
		return scanDash(before, rest)
	case oneOf(`"'[(`, r):
		return scanEmptyPair(before, rest)
	case oneOf("→←↑↓", r):
		return arrow, width
	case r == blankSign:
		return blank, width
	case r == pictureSign:
		return mark, width
	case oneOf("_*.#?", r):
		return scanMark(before, rest)
	case r == ':' && isDigit(lastRune(before)) && isDigit(firstRune(rest[1:])):
		return 0, 1
	case r == ':' || r == '!' || r == fenceSign:
		return stop, width
	}
	return 0, width
}

func scanNumber(before, rest string) (kind, int) {
	length := span(rest, isDigit)
	inChain := oneOf("-/.:", lastRune(before)) && isDigit(lastRune(before[:len(before)-1]))
	if !inChain {
		const longestDate = 24
		chain := rest[:span(rest[:min(len(rest), longestDate)], func(r rune) bool { return isDigit(r) || oneOf("-/.:", r) })]
		if chain = strings.TrimRight(chain, "-/.:"); len(chain) > length && dateOrPhone.MatchString(chain) {
			return word, len(chain)
		}
	}
	if fraction := fractionLength(rest[length:]); fraction > 0 {
		if (!inChain || lastRune(before) != '.') && fractionLength(rest[length+fraction:]) == 0 {
			length += fraction
		}
	}
	if oneOf("eE", firstRune(rest[length:])) {
		if power := exponent.FindString(rest[length:min(len(rest), length+5)]); power != "" {
			return number, length + len(power)
		}
	}
	if length >= gluedBoard {
		return number, length
	}
	after := rest[length:]
	suffix := after[:wordLength(after)]
	switch {
	case sizePattern.MatchString(rest[:length+len(suffix)]):
		return sizeWord, length + len(suffix)
	case strings.HasPrefix(after, "-") && isProse(after[1:1+wordLength(after[1:])]):
		return word, length + 1 + wordLength(after[1:]) // 8-puzzle
	case suffix == "" || isBlankAmongDigits(suffix) || suffix[0] == '_' || isUnspaced(firstRune(suffix)):
		return number, length
	case listed(typeSuffixes, strings.ToLower(suffix)):
		return number, length + len(suffix)
	}
	return word, length + len(suffix)
}

// gluedBoard is how many digits are taken for a board even with a word stuck to them.
const gluedBoard = 8

func fractionLength(text string) int {
	if strings.HasPrefix(text, ".") && isDigit(firstRune(text[1:])) {
		return 1 + span(text[1:], isDigit)
	}
	return 0
}

func scanWord(before, rest string) (kind, int) {
	letters := span(rest[:wordLength(rest)], isLetter)
	if isUnspaced(firstRune(rest)) || span(rest[letters:], isDigit) >= gluedBoard && letters > 1 {
		rest = rest[:letters]
	}
	text := rest[:wordLength(rest)]
	switch lower := strings.ToLower(text); {
	case isBlankAmongDigits(text):
		return blank, 1
	case lower == "xx" || listed(blankWords, lower):
		return blank, len(text)
	case (lower == "o" || lower == "e") && lastRune(before) != '\'':
		return mark, 1
	}
	return word, len(text)
}

// wordLength measures an identifier or a word, with any hyphens between its letters.
func wordLength(text string) int {
	unspaced := isUnspaced(firstRune(text))
	for at, r := range text {
		inWord := isAlphanumeric(r) && isUnspaced(r) == unspaced ||
			r == '_' && isAlphanumeric(firstRune(text[at+1:])) ||
			r == '-' && at > 1 && isLetter(lastRune(text[:at])) && isLetter(firstRune(text[at+1:]))
		if !inWord || at >= longestWord {
			return at
		}
	}
	return len(text)
}

// longestWord keeps looking ahead from costing more than linear time.
const longestWord = 64

func isBlankAmongDigits(text string) bool {
	return text != "" && oneOf("xXbB", rune(text[0])) && span(text[1:], isDigit) == len(text)-1
}

func isProse(text string) bool {
	return span(text, isLetter) > 1 && !listed(blankWords, strings.ToLower(text)) && !strings.EqualFold(text, "xx")
}

// scanDash tells arrows, minus signs, lone dashes and separating hyphens apart.
func scanDash(before, rest string) (kind, int) {
	length := 1 + span(rest[1:], func(r rune) bool { return r == '-' || r == '=' })
	previous, next := lastRune(before), firstRune(rest[length:])
	startsCell := before == "" || oneOf(" \t\n,;/|[({\"'`=:&", previous)
	switch dashes := rest[:length]; {
	case next == '>' && dashes != "<":
		return arrow, length + 1
	case rest[0] == '<' && length > 1:
		return arrow, length
	case rest[0] == '=':
		return stop, length
	case dashes == "-" && startsCell && isDigit(next):
		kind, digits := scanNumber("", rest[1:])
		return kind, 1 + digits
	case rest[0] == '-' && startsCell && !isAlphanumeric(next):
		return mark, length
	}
	return 0, length
}

// scanEmptyPair finds quotes or brackets around nothing but spaces.
func scanEmptyPair(before, rest string) (kind, int) {
	closer := `"'])`[strings.IndexByte(`"'[(`, rest[0])]
	end := 1 + span(rest[1:], func(r rune) bool { return r == ' ' })
	if end == len(rest) || rest[end] != closer {
		return 0, 1
	}
	previous, next := lastRune(before), firstRune(rest[end+1:])
	switch {
	case closer != rest[0] && !isAlphanumeric(previous):
		return mark, end + 1
	case (before == "" || oneOf(" \t\n,;/|[({", previous)) && (next == 0 || oneOf(" \t\n,;/|])}", next)):
		return blank, end + 1
	}
	return 0, 1
}

func scanMark(before, rest string) (kind, int) {
	sign := rune(rest[0])
	length := span(rest, func(r rune) bool { return r == sign })
	previous, next := lastRune(before), firstRune(rest[length:])
	afterWord := isLetter(previous) || oneOf(`])}"`, previous) && next != '"'
	switch digits := span(rest[length:], isDigit); {
	case sign == '#' && digits > 0 && digits < gluedBoard && !isDigit(previous):
		return word, length + digits
	case sign == '.' && (afterWord || length > 2), sign == '?' && (afterWord || isDigit(previous) && digits == 0):
		return stop, length
	case sign == '_' && !isAlphanumeric(previous) && !isAlphanumeric(next) && !isEmphasis(previous, next):
		return blank, length
	}
	return mark, length
}

// isEmphasis reports whether an underscore between two runes may be italics.
func isEmphasis(previous, next rune) bool {
	return oneOf(closers+"*", previous) || oneOf(openers+"*", next) || oneOf(quotes, previous) != oneOf(quotes, next)
}
