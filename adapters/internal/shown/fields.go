package shown

import (
	"strings"
	"unicode"

	"puzzlebot/bot/chat"
)

// visible trims spaces, and what apps use where a text must not be empty.
func visible(text string) string {
	const brailleBlank, hangulFiller = '\u2800', '\u3164'
	return strings.TrimFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r == brailleBlank || r == hangulFiller
	})
}

// A Field is a named part of an app's message.
type Field struct {
	Name, Value string
	// Inline puts it beside its neighbours.
	Inline bool
}

// Fields returns fields in the order in which they are read.
func Fields(fields []Field) string {
	var lines []string
	for len(fields) > 0 {
		height := fields[0].height()
		width := 1
		for height > 1 && width < len(fields) && fields[width].height() == height {
			width++
		}
		if width > 1 {
			lines = append(lines, sideBySide(fields[:width]))
		} else {
			lines = append(lines, fields[0].String())
		}
		fields = fields[width:]
	}
	return strings.Join(lines, "\n")
}

// height is the number of cells in a field that is one column of a table, or else 0.
func (f Field) height() int {
	cells := strings.Fields(f.Value)
	lines := strings.Count(strings.TrimSpace(f.Value), "\n") + 1
	if !f.Inline || len(cells) != lines {
		return 0
	}
	return len(cells)
}

// sideBySide keeps a board whose columns are fields from being read column by column.
func sideBySide(columns []Field) string {
	var names []string
	rows := make([]string, columns[0].height())
	for _, column := range columns {
		names = append(names, visible(column.Name))
		for i, cell := range strings.Fields(column.Value) {
			rows[i] = strings.TrimSpace(rows[i] + " " + cell)
		}
	}
	return chat.Paragraphs(visible(strings.Join(names, " ")), strings.Join(rows, "\n"))
}

func (f Field) String() string {
	name := strings.TrimSuffix(visible(f.Name), ":")
	switch {
	case strings.Contains(f.Value, "\n"):
		return name + "\n" + f.Value + "\n"
	case name == "":
		return f.Value
	default:
		return name + ": " + f.Value
	}
}
