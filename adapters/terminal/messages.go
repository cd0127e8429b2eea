package terminal

import "slices"

// A lineSource is a console or a pipe.
type lineSource interface {
	// read waits for a line, which is continued if it follows others.
	read(continued bool) (text string, how origin, err error)
	// more reports whether another line should be read before those in hand
	// are answered: because it came with them, or because they are unfinished.
	more(unfinished bool) bool
}

// An origin is how a line was entered.
type origin uint8

const (
	typed origin = iota
	pasted
	piped
)

// lookahead is more lines than two boxed boards of the largest size have.
const lookahead = 64

// A messageReader gathers lines into messages.
type messageReader struct {
	lines lineSource
	isKey func(text string) bool
	ahead lines
	err   error
}

// next returns the source's error once the lines before it are used up.
func (m *messageReader) next() (string, error) {
	for {
		m.ahead = m.ahead[m.ahead.skip(0, empty):]
		length, unfinished := m.measure()
		if m.err == nil && len(m.ahead) < lookahead && (length == 0 || m.lines.more(unfinished)) {
			m.readLine()
			continue
		}
		if length == 0 {
			return "", m.err
		}
		message := m.ahead[:length].text()
		m.ahead = m.ahead[length:]
		return message, nil
	}
}

func (m *messageReader) readLine() {
	text, how, err := m.lines.read(len(m.ahead) > 0)
	if m.err = err; err == nil {
		m.ahead = append(m.ahead, newLine(text, how))
	} else if len(m.ahead) > 0 && m.ahead[0].origin != piped {
		m.ahead = nil // the person left without sending these
	}
}

// measure returns how many of the lines in hand are the next message.
func (m *messageReader) measure() (length int, unfinished bool) {
	if len(m.ahead) == 0 {
		return 0, false
	}
	first := m.ahead[0]
	if isFarewell(first.text) || m.isKey(first.text) && first.kind != size && !first.isVerb() {
		return 1, false
	}
	// Where the terminal marks a paste, there is no need to guess its extent.
	if slices.ContainsFunc(m.ahead, func(l line) bool { return l.origin == pasted }) && m.ahead.cells() >= 9 {
		return len(m.ahead), false
	}
	length, unfinished = m.ahead.message()
	if len(m.ahead) == 1 && m.isKey(first.text) {
		return 1, false
	}
	return length, unfinished
}
