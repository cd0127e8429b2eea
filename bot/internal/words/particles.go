package words

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Korean particle depends on how the word before it is spoken. A message
// gives both forms, as in "%d{을/를}": first the one that follows a consonant.

// particleMark is a noncharacter, so that braces in a user's text stay as they are.
const particleMark = "\ufdd0"

var bothForms = regexp.MustCompile(`\{(\p{Hangul}*)/(\p{Hangul}*)\}`)

func markParticles(format string) string {
	return bothForms.ReplaceAllString(format, particleMark+"${1}"+particleMark+"${2}"+particleMark)
}

func chooseParticles(text string) string {
	parts := strings.Split(text, particleMark)
	text = parts[0]
	for ; len(parts) > 3; parts = parts[3:] {
		particle := parts[2]
		if end := ending(text); end == consonant || end == rieul && parts[1] != "으로" {
			particle = parts[1]
		}
		text += particle + parts[3]
	}
	return text
}

type sound int

const (
	vowel sound = iota
	rieul       // ㄹ, which is a consonant to every particle but 으로
	consonant
)

// ending is the last sound of text when it is read aloud.
func ending(text string) sound {
	const finals, finalRieul = 28, 8 // in the layout of Unicode's Hangul syllables
	text = strings.TrimRightFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	last, _ := utf8.DecodeLastRuneInString(text)
	syllable := '가' <= last && last <= '힣'
	final := (last - '가') % finals
	switch {
	case syllable && final == finalRieul, strings.ContainsRune("178lLR", last):
		return rieul
	case syllable && final != 0, strings.ContainsRune("036mMnN", last): // 십, 백 and 천 end as 영 does
		return consonant
	default:
		return vowel
	}
}
