package notation

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

func isDigit(r rune) bool        { return r >= '0' && r <= '9' }
func isLetter(r rune) bool       { return unicode.IsLetter(r) || r >= utf8.RuneSelf && unicode.IsMark(r) }
func isAlphanumeric(r rune) bool { return isDigit(r) || isLetter(r) }

// isUnspaced reports whether r is of a script that puts no space between a
// word and a number.
func isUnspaced(r rune) bool {
	return r >= utf8.RuneSelf &&
		(r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}

// firstRune returns 0 for an empty text, as lastRune does.
func firstRune(text string) rune {
	for _, r := range text {
		return r
	}
	return 0
}

func lastRune(text string) rune {
	if text == "" {
		return 0
	}
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

// span counts the bytes at the start of text whose runes all belong.
func span(text string, belongs func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, belongs))
}

// quote makes someone's text fit to repeat in a message: short, printable and
// on one line.
func quote(text string) string {
	const longest = 24
	runes := []rune(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !strconv.IsPrint(r) }), " "))
	if len(runes) > longest {
		runes = append(runes[:longest], '…')
	}
	return `"` + string(runes) + `"`
}
