package terminal

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// render is the line that a terminal shows for output, and the cursor's column.
func render(output string) (line string, cursor int) {
	columns := strings.Split(strings.Repeat(" ", 40), "")
	for _, part := range regexp.MustCompile(`\x1b\[(\d*)([CD])|.`).FindAllStringSubmatch(output, -1) {
		count, _ := strconv.Atoi(part[1]) // none means one
		switch {
		case part[2] == "C":
			cursor += max(count, 1)
		case part[2] == "D":
			cursor -= max(count, 1)
		case part[0] >= "가":
			columns[cursor], columns[cursor+1] = part[0], ""
			cursor += 2
		default:
			columns[cursor] = part[0]
			cursor++
		}
	}
	return strings.TrimRight(strings.Join(columns, ""), " "), cursor
}

func TestWideCharactersAreEditedInPlace(t *testing.T) {
	const backspace, del, left, right, home = "\x7f", "\x1b[3~", "\x1b[D", "\x1b[C", "\x01"
	for keys, want := range map[string]struct {
		line   string
		cursor int
	}{
		"힌트":                               {"힌트", 4},
		"힌트" + backspace:                   {"힌", 2},
		"힌트" + backspace + backspace + "a": {"a", 1},
		"도말" + left + "움":                  {"도움말", 4},
		"경a로" + left + backspace:           {"경로", 2},
		"경로 1" + home + right + del:        {"경 1", 2},
		"\x1b[200~경로\x1b[201~" + left:      {"경로", 2},
		backspace + left + del + right:     {"", 0},
	} {
		var shown strings.Builder
		_, _ = newEditor(strings.NewReader(keys), &shown).readLine() // it ends with the input
		line, cursor := render(shown.String())
		read, err := newEditor(strings.NewReader(keys+"\n"), &shown).readLine()
		if line != want.line || cursor != want.cursor || read != want.line || err != nil {
			t.Errorf("%q shows %q with the cursor at %d, and reads as %q, %v; want %v",
				keys, line, cursor, read, err, want)
		}
	}
}
