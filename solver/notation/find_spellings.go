package notation

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A cell is one place on a board that is yet to be checked.
type cell struct {
	value int // 0 for the blank
	text  string
	gap   string
	at    int // the place of its token
}

// notWhole is the value of a decimal, or of a number too long to hold.
const notWhole = -1 << 30

// droppedMark stands in a gap for a lone mark that was not taken for the blank.
const droppedMark = "·"

func (c cell) isNumber() bool { return isDigit(firstRune(strings.TrimPrefix(c.text, "-"))) }

// A series is one way to spell a run out as cells.
type series struct {
	cells         []cell
	tail          string
	before, after string
	// digits is how many digits make a cell when they are run together, else 0.
	digits int
}

func (s series) slice(from, to int) series {
	if from > 0 {
		s.before = ""
	}
	if to < len(s.cells) {
		s.tail, s.after = s.cells[to].gap, ""
	}
	s.cells = s.cells[from:to]
	return s
}

// gaps yields the gaps between cells, each with the number of cells before it.
func (s series) gaps() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for i := 1; i < len(s.cells); i++ {
			if !yield(i, s.cells[i].gap) {
				return
			}
		}
	}
}

// countGaps counts the gaps between cells that hold any of chars.
func (s series) countGaps(chars string) (count int) {
	for _, gap := range s.gaps() {
		if strings.ContainsAny(gap, chars) {
			count++
		}
	}
	return count
}

func (s series) isEnclosed() bool {
	return strings.ContainsAny(s.cells[0].gap, openers+quotes) && strings.ContainsAny(s.tail, closers+quotes)
}

func (s series) String() string {
	texts := make([]string, 0, len(s.cells))
	for i, c := range s.cells {
		if i > 0 && c.gap != "" {
			texts = append(texts, " ")
		}
		texts = append(texts, c.text)
	}
	return strings.Join(texts, "")
}

// spellings yields the ways to read a run as cells, the most literal first:
// whole numbers, single digits or pairs, and each mark or none as the blank.
func (r run) spellings() iter.Seq[series] {
	return func(yield func(series) bool) {
		longest := 0
		for _, p := range r.pieces {
			if p.kind == number {
				longest = max(longest, len(p.text))
			}
		}
		for digits := range 3 {
			// Single digits make boards of ten cells at most, and pairs need rows of three.
			if digits == 1 && (longest == 1 && len(r.pieces) > 6 || r.size() > maxCells) || digits == 2 && longest < 6 {
				continue
			}
			for _, blankMark := range append(r.marks(), "") {
				if !yield(r.spell(digits, blankMark)) {
					return
				}
			}
		}
	}
}

// marks lists the few marks in the run that are likeliest to be the blank.
func (r run) marks() []string {
	const tried = 3
	var usual, others []string
	for _, p := range r.pieces {
		switch {
		case p.kind != mark || slices.Contains(usual, p.text):
		case isUsualBlank(p.text):
			usual = append(usual, p.text)
		case len(others) < tried && !slices.Contains(others, p.text):
			others = append(others, p.text)
		}
	}
	all := slices.Concat(usual, others)
	return all[:min(len(all), tried)]
}

func isUsualBlank(text string) bool { return text == "_" || text == "*" || text == "." }

func (r run) spell(digits int, blankMark string) series {
	s := series{before: r.before, after: r.after, digits: digits, cells: make([]cell, 0, len(r.pieces))}
	gap := ""
	for i, p := range r.pieces {
		gap += p.gap
		glued := i > 0 && p.gap == "" || i+1 < len(r.pieces) && r.pieces[i+1].gap == ""
		switch {
		case p.kind == number:
			s.cells = appendNumber(s.cells, cell{text: p.text, gap: gap, at: p.at}, digits)
		case p.kind == blank || p.text == blankMark && (digits > 0 || !glued):
			s.cells = append(s.cells, cell{text: p.text, gap: gap, at: p.at})
		case glued:
			gap += p.text
			continue
		default:
			gap += strings.Repeat(droppedMark, utf8.RuneCountInString(p.text))
			continue
		}
		gap = ""
	}
	s.tail = gap + r.tail
	return s
}

func appendNumber(cells []cell, whole cell, digits int) []cell {
	text := whole.text
	if digits == 0 || strings.ContainsAny(text, "+-") || len(text)%digits != 0 || len(text) > maxCells*digits {
		whole.value = wholeNumber(text)
		return append(cells, whole)
	}
	for ; text != ""; text = text[digits:] {
		whole.text = text[:digits]
		whole.value = wholeNumber(whole.text)
		cells = append(cells, whole)
		whole.gap = ""
	}
	return cells
}

// wholeNumber reads 7, 07, 7.0, 7e+00 and 7u8 alike, and a lone point as the blank.
func wholeNumber(text string) int {
	if text == "." {
		return 0
	}
	if suffix := strings.IndexFunc(text, func(r rune) bool { return isLetter(r) && !oneOf("eE", r) }); suffix >= 0 {
		text = text[:suffix]
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || value != math.Trunc(value) || math.Abs(value) >= -notWhole || value == 0 && text[0] == '-' {
		return notWhole
	}
	return int(value)
}
