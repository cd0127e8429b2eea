package fakediscord

import (
	"regexp"
	"strings"
)

var (
	// token matches whatever Discord's client does not show as it is written.
	token = regexp.MustCompile("(?s)\n?```(?:\n)?(.+?)\n?```\n?" + `|\\[^0-9A-Za-z\s]|\*\*`)
	// effect matches what formats, links or mentions, outside code and escapes.
	effect = regexp.MustCompile("[*_`]" + `|~~|\|\||\]\(|<[@#:/]|<[at]:|://|@everyone|@here` +
		`|(?m:^ *(?:>|#{1,3} |-# |- |\d+\. ))`)
)

// Visible returns the words that Discord's client shows for a message's content.
func Visible(content string) string {
	return strings.TrimSpace(strings.ReplaceAll(Shown(content), "\u200b", ""))
}

// spoiler matches a token, in which bars are only text, or else the bars of a spoiler and what they cover.
var spoiler = regexp.MustCompile(token.String() + `|\|\|(.+?)\|\|`)

// Spoilers parts the words that the client shows at once from those that it covers until they are
// clicked. The first two bars end a spoiler, wherever they stand, and bars with no partner cover nothing.
func Spoilers(content string) (open, covered string) {
	content = spoiler.ReplaceAllStringFunc(content, func(match string) string {
		if match[0] != '|' {
			return match
		}
		covered += match[2 : len(match)-2]
		return ""
	})
	return Visible(content), Visible(covered)
}

// Shown is Visible with the characters that have no width.
func Shown(content string) string {
	return token.ReplaceAllStringFunc(content, func(match string) string {
		switch match[0] {
		case '*':
			return ""
		case '\\':
			return match[1:]
		default:
			return "\n" + token.FindStringSubmatch(match)[1] + "\n"
		}
	})
}

// Effects returns the markup in content that takes effect, other than bold and
// code blocks.
func Effects(content string) []string {
	prose := token.ReplaceAllStringFunc(content, func(match string) string {
		if match[0] == '*' || match[0] == '\\' {
			return "x"
		}
		return "\n"
	})
	return effect.FindAllString(prose, -1)
}
