// Package markdown takes Discord's markup out of what people write, and keeps it
// out of what the bot writes.
package markdown

import (
	"regexp"
	"strings"
)

// tag is a mention of a user, role, channel or command, or a timestamp. Its
// digits must not be taken for tiles.
const tag = `<(?:@[!&]?\d+|#\d+|/[^<>:\n]+:\d+|t:-?\d+(?::\w)?)>`

var (
	// A comma after the greeting would read as an empty cell.
	greeting = regexp.MustCompile(`^\s*(?:` + tag + `(?:[,:]\s|[,:]$| )?)+`)
	tags     = regexp.MustCompile(tag)
	// Each of these leaves its one group that matched.
	wrappers = regexp.MustCompile(`<a?(:\w+:)\d+>` + // a server's own emoji
		`|\[([^\[\]\n]+)\]\(<?https?://[^\s()]+\)` +
		`|<(https?://[^\s<>]+)>` +
		`|\\([_*~|>#.-])` +
		`|\*\*([^\s*][^*]*)\*\*`)
)

// Strip returns a message's text without mentions, link and emoji syntax, bold or
// escapes. Code fences, quotes and spoilers stay, for the reader of boards knows
// them, and a lone * or _ may be a blank.
func Strip(content string) string {
	text := tags.ReplaceAllLiteralString(greeting.ReplaceAllLiteralString(content, ""), " ")
	text = wrappers.ReplaceAllString(text, "$1$2$3$4$5")
	if trimmed := strings.TrimSpace(text); !strings.Contains(trimmed, "\n") {
		return trimmed
	}
	// In aligned columns, a space at either end may be the blank.
	return strings.Trim(text, "\r\n")
}
