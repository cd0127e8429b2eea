package solve

import (
	"iter"
	"strings"

	"puzzlebot/solver/notation"
)

// A splitter cuts blocks of input into lines that end in LF, CRLF or CR. Unlike
// bufio.Scanner it makes one string a block, not one a line, and it outlives
// an over-long line, of which it keeps only enough for it to be refused.
type splitter struct {
	unfinished []byte
	afterCR    bool
}

// split yields the lines that block completes. The last block completes a line without an end.
func (s *splitter) split(block []byte, last bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		text := s.unifyLineEnds(string(block))
		for {
			line, rest, ended := strings.Cut(text, "\n")
			if !ended || len(s.unfinished) > 0 {
				room := notation.MaxText + 1 - len(s.unfinished)
				s.unfinished = append(s.unfinished, line[:min(room, len(line))]...)
				if !ended && (!last || len(s.unfinished) == 0) {
					return
				}
				line = string(s.unfinished)
				s.unfinished = s.unfinished[:0]
			}
			if !yield(line) {
				return
			}
			text = rest
		}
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
