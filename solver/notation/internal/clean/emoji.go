package clean

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"puzzlebot/solver/notation/internal/runes"
)

var (
	customEmoji = regexp.MustCompile(`<a?(:\w+:)\d+>`)
	shortcode   = regexp.MustCompile(`^:([a-zA-Z][\w-]{0,40}|\+1):`)
)

// replaceShortcodes turns :seven: into 7, and other emoji names into their signs.
func replaceShortcodes(text string) string {
	text = customEmoji.ReplaceAllString(text, "$1")
	var replaced strings.Builder
	for {
		colon := strings.IndexByte(text, ':')
		if colon < 0 {
			return replaced.String() + text
		}
		before := text[:colon]
		code := shortcode.FindString(text[colon:])
		sign := shortcodeSign(strings.ToLower(strings.Trim(code, ":")))
		// In "goal:snail:" the colons are punctuation.
		if code == "" || sign == string(Picture) && runes.IsAlphanumeric(runes.Last(before)) {
			code, sign = ":", ":"
		}
		replaced.WriteString(before + sign)
		text = text[colon+len(code):]
	}
}

func shortcodeSign(name string) string {
	digits := []string{"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "keycap_ten"}
	if digit := slices.Index(digits, name); digit >= 0 {
		return strconv.Itoa(digit)
	}
	switch name {
	case "arrow_right", "arrow_forward", "right_arrow":
		return "→"
	case "arrow_left", "arrow_backward", "left_arrow":
		return "←"
	case "arrow_up", "up_arrow":
		return "↑"
	case "arrow_down", "down_arrow":
		return "↓"
	case "x", "o", "asterisk", "keycap_star", "hole", "blank", "empty", "space", "heavy_multiplication_x":
		return string(Blank)
	}
	for _, part := range []string{"square", "circle", "question"} {
		if strings.Contains(name, part) {
			return string(Blank)
		}
	}
	return string(Picture)
}

// spellOutNumerals rewrites the signs that hold a whole number, such as ⑫.
func spellOutNumerals(text string) string {
	var spelt strings.Builder
	for _, r := range text {
		number := -1
		switch {
		case r >= '①' && r <= '⑳':
			number = int(r-'①') + 1
		case r >= '❶' && r <= '❿':
			number = int(r-'❶') + 1
		case r == '⓪' || r == '⓿':
			number = 0
		case r == '🔟':
			number = 10
		}
		if number < 0 {
			spelt.WriteRune(r)
		} else {
			spelt.WriteString(" " + strconv.Itoa(number) + " ")
		}
	}
	return spelt.String()
}

// plainSymbol sorts arrows, box drawing and emoji into the few that matter.
func plainSymbol(r rune) rune {
	switch {
	case runes.OneOf("→⇒⇨⟶⟹↦↔➡➔➜➝➞⮕▶►", r):
		return '→'
	case runes.OneOf("←⇐⇦⟵⟸⬅◀◄", r):
		return '←'
	case runes.OneOf("↑⇑⇧⬆▲", r):
		return '↑'
	case runes.OneOf("↓⇓⇩⬇▼", r):
		return '↓'
	case runes.OneOf("│┃║┆┇┊┋╎╏¦∣", r):
		return '|'
	case r >= '─' && r <= '╿':
		return '+'
	case r >= '▀' && r <= '◿', r >= '🟠' && r <= '🟫', runes.OneOf("⬛⬜⚪⚫⭕🔲🔳🔴🔵❓❔❌❎✖✕✗☐␣∅🕳", r):
		if r != Picture {
			return Blank
		}
	case unicode.Is(unicode.So, r):
		return Picture
	}
	return r
}
