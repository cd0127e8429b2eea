package solve

import (
	"strings"

	"puzzlebot/solver/notation"
)

// A splitter cuts blocks of input into lines that end in LF, CRLF or CR. Unlike
// bufio.Scanner it makes one string a block, not one a line, and it outlives
// an over-long line, of which it keeps only enough for it to be refused.
type splitter struct {
	take       func(line string)
	unfinished []byte
	afterCR    bool
}

// Write passes on the lines that block completes.
func (s *splitter) Write(block []byte) (int, error) {
	text := s.unifyLineEnds(string(block))
	for {
		line, rest, ended := strings.Cut(text, "\n")
		switch {
		case !ended:
			s.keep(line)
			return len(block), nil
		case len(s.unfinished) > 0:
			s.keep(line)
			s.finish()
		default:
			s.take(line)
		}
		text = rest
	}
}

func (s *splitter) keep(part string) {
	room := notation.MaxText + 1 - len(s.unfinished)
	s.unfinished = append(s.unfinished, part[:min(room, len(part))]...)
}

// finish passes on the line that has been begun, if any.
func (s *splitter) finish() {
	if len(s.unfinished) > 0 {
		s.take(string(s.unfinished))
		s.unfinished = s.unfinished[:0]
	}
}

func (s *splitter) unifyLineEnds(text string) string {
	if text == "" {
		return ""
	}
	splitPair := s.afterCR && text[0] == '\n'
	s.afterCR = text[len(text)-1] == '\r'
	if splitPair {
		text = text[1:]
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
