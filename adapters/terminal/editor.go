package terminal

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"
	"golang.org/x/text/width"
)

// term.Terminal takes every character to be one column wide, and drops tabs and
// line breaks. So in its line these stand in for what it cannot hold.
const (
	tabMark     = "⇥"
	newlineMark = "↵"
	// filler follows a wide character as its second column, and is never printed.
	filler = "\uE000"
)

// The keys that must step over a filler get codes that term.Terminal does not
// know, which it passes to editLine.
const (
	keyBackspace = '\uE001' + iota
	keyDelete
	keyLeft
	keyRight
)

// An editor reads lines with editing and history, Korean ones included.
type editor struct {
	*term.Terminal
	keyboard *keyboard
}

func newEditor(in io.Reader, out io.Writer) *editor {
	k := &keyboard{source: in, keys: strings.NewReplacer(
		"\t", tabMark,
		"\x7f", string(keyBackspace), "\b", string(keyBackspace), "\x1b[3~", string(keyDelete),
		"\x1b[D", string(keyLeft), "\x02", string(keyLeft), "\x1b[C", string(keyRight), "\x06", string(keyRight),
	)}
	e := &editor{keyboard: k, Terminal: term.NewTerminal(struct {
		io.Reader
		io.Writer
	}{k, display{out}}, "")}
	e.AutoCompleteCallback = editLine
	return e
}

// prefill puts text in the next line, as if it had been typed.
func (e *editor) prefill(text string) {
	e.keyboard.press(strings.ReplaceAll(printable(text), "\n", newlineMark))
}

func (e *editor) readLine() (string, error) {
	line, err := e.ReadLine()
	return strings.NewReplacer(tabMark, "\t", newlineMark, "\n", filler, "").Replace(line), err
}

// editLine applies a key to a line whose cursor is at a byte offset.
func editLine(line string, at int, key rune) (edited string, cursor int, handled bool) {
	if key < keyBackspace || key > keyRight {
		return "", 0, false
	}
	before := strings.TrimSuffix(line[:at], filler)
	_, size := utf8.DecodeLastRuneInString(before)
	before = before[:len(before)-size]
	_, size = utf8.DecodeRuneInString(line[at:])
	after := strings.TrimPrefix(line[at+size:], filler)
	switch key {
	case keyBackspace:
		return before + line[at:], len(before), true
	case keyDelete:
		return line[:at] + after, at, true
	case keyLeft:
		return line, len(before), true
	default:
		return line, len(line) - len(after), true
	}
}

// A keyboard translates what is typed or pasted for term.Terminal.
type keyboard struct {
	source  io.Reader
	keys    *strings.Replacer
	pending bytes.Buffer
}

func (k *keyboard) Read(p []byte) (int, error) {
	if k.pending.Len() == 0 {
		typed := make([]byte, 4<<10)
		n, err := k.source.Read(typed)
		if n == 0 {
			return 0, err
		}
		k.press(string(typed[:n]))
	}
	return k.pending.Read(p)
}

// press copies bytes rather than runes, since a read may end inside a character.
func (k *keyboard) press(typed string) {
	typed = k.keys.Replace(typed)
	for typed != "" {
		r, size := utf8.DecodeRuneInString(typed)
		k.pending.WriteString(typed[:size])
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			k.pending.WriteString(filler)
		}
		typed = typed[size:]
	}
}

// A display prints what term.Terminal writes, without the fillers.
type display struct{ out io.Writer }

func (d display) Write(p []byte) (int, error) {
	_, err := d.out.Write(bytes.ReplaceAll(p, []byte(filler), nil))
	return len(p), err
}
