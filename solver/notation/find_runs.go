package notation

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A run is a stretch of numbers, blanks and arrows with no word among them.
type run struct {
	pieces []piece
	tail   string // the gap after the last piece
	// before and after are whatever else stands next to the run on its first
	// and last lines, or "".
	before, after string
}

type piece struct {
	token
	at int // its place among all the tokens
}

// findRuns collects the runs that hold a number. Arrows move into the gaps.
func findRuns(tokens []token) []run {
	var runs []run
	var current run
	var gap strings.Builder
	for at, t := range tokens {
		if !t.aside || t.startsLine() {
			gap.WriteString(t.gap)
		} else if at > 0 && !tokens[at-1].aside {
			// A row keeps its closing bar, or a short row would seem to end in an empty cell.
			gap.WriteString(t.gap[:strings.LastIndexByte(t.gap, '|')+1])
		}
		switch {
		case t.aside:
			continue
		case t.kind == arrow && len(current.pieces) > 0:
			gap.WriteString("→" + strings.Repeat(" ", utf8.RuneCountInString(t.text)-1))
			continue
		case t.isCell():
			if t.gap = gap.String(); len(current.pieces) == 0 && at > 0 && !t.startsLine() {
				current.before = tokens[at-1].text
				t.gap = strings.TrimLeft(t.gap, " ,;")
			}
			current.pieces = append(current.pieces, piece{t, at})
		default:
			if current.tail = gap.String(); t.text != "" && !strings.Contains(current.tail, "\n") {
				current.after = t.text
				current.tail = strings.TrimRight(current.tail, " ,;")
			}
			if slices.ContainsFunc(current.pieces, func(p piece) bool { return p.kind == number }) {
				runs = append(runs, current)
			}
			current = run{}
		}
		gap.Reset()
	}
	return runs
}

func (r run) tokens() []token {
	tokens := make([]token, len(r.pieces))
	for i, p := range r.pieces {
		tokens[i] = p.token
	}
	return tokens
}

func (r run) String() string { return joined(r.tokens()) }

// size counts the characters that could be cells.
func (r run) size() (size int) {
	for _, p := range r.pieces {
		if size++; p.kind == number {
			size += len(p.text) - 1
		}
	}
	return size
}

// split cuts the run before each piece that starts a new part. Parts with no
// number are dropped.
func (r run) split(startsPart func(piece) bool) []run {
	var parts []run
	from := 0
	for i := 1; i <= len(r.pieces); i++ {
		part := run{pieces: r.pieces[from:i], tail: r.tail, after: r.after}
		if i < len(r.pieces) {
			if !startsPart(r.pieces[i]) {
				continue
			}
			part.tail, _, _ = strings.Cut(r.pieces[i].gap, "→")
			part.after = ""
		}
		if from == 0 {
			part.before = r.before
		} else {
			part.pieces = slices.Clone(part.pieces)
			gap := &part.pieces[0].gap
			*gap = (*gap)[max(0, strings.LastIndex(*gap, "→"), strings.LastIndexAny(*gap, closers)+1):]
		}
		if slices.ContainsFunc(part.pieces, func(p piece) bool { return p.kind == number }) || i-from == len(r.pieces) {
			parts = append(parts, part)
		}
		from = i
	}
	return parts
}
