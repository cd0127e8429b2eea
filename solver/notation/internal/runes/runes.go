// Package runes holds the small tests on characters that the stages of reading share.
package runes

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsDigit reports whether r is an ASCII digit, as all digits are after cleaning.
func IsDigit(r rune) bool { return r >= '0' && r <= '9' }

// IsLetter reports whether r is a letter or a mark on one.
func IsLetter(r rune) bool { return unicode.IsLetter(r) || r >= utf8.RuneSelf && unicode.IsMark(r) }

// IsAlphanumeric reports whether r is a digit or a letter.
func IsAlphanumeric(r rune) bool { return IsDigit(r) || IsLetter(r) }

// IsUnspaced reports whether r is of a script that puts no space between a
// word and a number.
func IsUnspaced(r rune) bool {
	return r >= utf8.RuneSelf &&
		(r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}

// First returns the first rune of text, or 0 if it is empty.
func First(text string) rune {
	for _, r := range text {
		return r
	}
	return 0
}

// Last returns the last rune of text, or 0 if it is empty.
func Last(text string) rune {
	if text == "" {
		return 0
	}
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}

// Span counts the bytes at the start of text whose runes all belong.
func Span(text string, belongs func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, belongs))
}

// Quote makes someone's text fit to repeat in a message: short, printable and
// on one line.
func Quote(text string) string {
	const longest = 24
	isGap := func(r rune) bool { return r == ' ' || !strconv.IsPrint(r) }
	kept := []rune(strings.Join(strings.FieldsFunc(text, isGap), " "))
	if len(kept) > longest {
		kept = append(kept[:longest], '…')
	}
	return `"` + string(kept) + `"`
}

// OneOf reports whether r is in set.
func OneOf(set string, r rune) bool { return strings.ContainsRune(set, r) }
