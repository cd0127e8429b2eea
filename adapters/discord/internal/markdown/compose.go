package markdown

import (
	"strings"
	"unicode/utf8"

	"puzzlebot/adapters/internal/autolink"
	"puzzlebot/bot/chat"
)

const (
	maxContent  = 2000
	maxHeadline = 300
	fence       = "```"
)

// Compose lays out a message that shows its parts as they are written, with no link,
// and fits Discord's limit. The remark is the adapter's own, and is never cut.
func Compose(reply chat.Reply, remark string) string {
	headline, block, text := autolink.Break(reply.Headline), autolink.Break(reply.Block), autolink.Break(reply.Text)
	oneLine := strings.Join(strings.Fields(headline), " ")
	headline = "**" + escape(Clip(oneLine, maxHeadline)) + "**"
	open := chat.Lines(headline, fenced(block, maxContent), escape(text))
	secret := autolink.Break(reply.Spoiler)
	// A spoiler is whole or absent, since a cut would uncover it.
	for _, hidden := range []string{covered(padded(secret)), covered(secret), ""} {
		if content := chat.Lines(open, hidden, remark); utf8.RuneCountInString(content) <= maxContent {
			return content
		}
	}
	// Escapes can double a text's length, and a code block needs none.
	room := maxContent - utf8.RuneCountInString(headline+remark) - len("\n"+fence+"\n\n"+fence+"\n")
	return chat.Lines(headline, fenced(chat.Lines(block, text), room), remark)
}

// Clip shortens text to limit characters, ending it with an ellipsis if so.
func Clip(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return string([]rune(text)[:limit-1]) + "…"
}

func covered(text string) string {
	if text == "" {
		return ""
	}
	// Two bars in a row could end the spoiler early, so a zero-width space follows each.
	return "||" + escape(strings.ReplaceAll(text, "|", "|\u200b")) + "||"
}

// padded lengthens each line to the next step, since the width of a spoiler shows.
func padded(text string) string {
	const step, enSpace = 50, "\u2002"
	if text == "" {
		return ""
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] += strings.Repeat(enSpace, step-utf8.RuneCountInString(line)%step)
	}
	return strings.Join(lines, "\n")
}

func fenced(block string, room int) string {
	if block == "" {
		return ""
	}
	// A code block has no escapes, so a zero-width space keeps backticks apart.
	block = strings.ReplaceAll(strings.TrimRight(block, "\n"), "`", "`\u200b")
	return fence + "\n" + Clip(block, room) + "\n" + fence
}
