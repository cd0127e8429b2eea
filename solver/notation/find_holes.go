package notation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// delimiters can stand on both sides of an empty cell.
const delimiters = "|,;\t&"

// An extent is the stretch of its row that a cell covers, ends included.
type extent struct{ from, to int }

// A layout places the cells of a row, by characters or by delimiters.
type layout struct {
	cells []extent
	end   int
}

// fillHoles puts a blank into each empty cell of a table, or gap in aligned
// columns. The note is for a blank whose place had to be guessed.
func (s series) fillHoles() (filled series, note string, ok bool) {
	for _, breaks := range []string{"\n", string(ruleSign), openers + closers, "/", ";", quotes} {
		if rows := s.rowsBy(breaks); rows != nil {
			if filled, note, ok = s.fillRows(rows, breaks); ok || breaks != string(ruleSign) {
				return filled, note, ok
			}
		}
	}
	return s.fillList()
}

func (s series) fillRows(rows []series, breaks string) (series, string, bool) {
	for _, delimiter := range delimiters {
		if oneOf(breaks, delimiter) || s.countGaps(string(delimiter)) == 0 {
			continue
		}
		layouts := layOut(rows, breaks, func(text string) int { return strings.Count(text, string(delimiter)) })
		if filled, note, ok := s.fillColumns(rows, layouts); ok {
			return filled, note, true
		}
	}
	layouts := layOut(rows, breaks, utf8.RuneCountInString)
	// A quote or a spoiler's bars before the first row are no indent.
	if opening := lineOf(s.cells[0].gap, breaks); opening == lineOf(rows[1].cells[0].gap, breaks) || strings.HasSuffix(opening, "  ") ||
		len(rows[0].cells) >= len(rows[1].cells) || strings.TrimSpace(opening) == "" {
		if filled, note, ok := s.fillColumns(rows, layouts); ok {
			return filled, note, true
		}
	}
	// A label before the first row, or a trimmed indent, shifts that row alone.
	leftmost := slices.MinFunc(layouts[1:], func(a, b layout) int { return a.cells[0].to - b.cells[0].to })
	layouts[0].shift(leftmost.cells[0].to - layouts[0].cells[0].to)
	if filled, note, ok := s.fillColumns(rows, layouts); ok {
		return filled, note, true
	}
	return s.fillUnaligned(rows)
}

// lineOf returns what follows the last row break in a gap.
func lineOf(gap, breaks string) string {
	if last := strings.LastIndexAny(gap, breaks); last >= 0 {
		_, width := utf8.DecodeRuneInString(gap[last:])
		return gap[last+width:]
	}
	return gap
}

func layOut(rows []series, breaks string, measure func(string) int) []layout {
	layouts := make([]layout, len(rows))
	for i, row := range rows {
		at := 0
		for j, c := range row.cells {
			if j == 0 {
				c.gap = lineOf(c.gap, breaks)
			}
			from := at + measure(c.gap)
			at = from + measure(c.text)
			layouts[i].cells = append(layouts[i].cells, extent{from, max(from, at-1)})
		}
		layouts[i].end = at + measure(row.tail[:span(row.tail, func(r rune) bool { return !oneOf(breaks, r) })])
	}
	return layouts
}

func (l *layout) shift(by int) {
	for i := range l.cells {
		l.cells[i].from += by
		l.cells[i].to += by
	}
	l.end += by
}

// findColumns merges the extents that overlap from row to row. It returns nil
// unless the cells of each column line up on the left or on the right.
func findColumns(layouts []layout) []extent {
	var all, columns []extent
	for _, l := range layouts {
		all = append(all, l.cells...)
	}
	slices.SortFunc(all, func(a, b extent) int { return cmp.Compare(a.from, b.from) })
	var flushLeft, flushRight bool
	for _, e := range all {
		last := len(columns) - 1
		if last < 0 || e.from > columns[last].to {
			columns, flushLeft, flushRight = append(columns, e), true, true
			continue
		}
		flushLeft, flushRight = flushLeft && e.from == columns[last].from, flushRight && e.to == columns[last].to
		if !flushLeft && !flushRight {
			return nil
		}
		columns[last].to = max(columns[last].to, e.to)
	}
	return columns
}

// fillColumns allows two holes, for a board beside or above its goal.
func (s series) fillColumns(rows []series, layouts []layout) (series, string, bool) {
	columns := findColumns(layouts)
	if holes := len(columns)*len(rows) - len(s.cells); holes < 1 || holes > 2 {
		return s, "", false
	}
	note, place := "", 0
	for i, l := range layouts {
		next := 0
		for _, column := range columns {
			switch {
			case next < len(l.cells) && column.from <= l.cells[next].from && l.cells[next].from <= column.to:
				next++
			case next == len(l.cells) && l.end < shortestFullRow(layouts, column):
				// Chat trims the start of a message, so a short first row says nothing.
				if i == 0 && !strings.Contains(s.cells[0].gap, "\n") || !s.mayEndShort(rows, i) {
					return s, "", false
				}
				note = shortRowNote(i)
				fallthrough
			default:
				s = s.withBlank(place, next == 0)
			}
			place++
		}
		if next < len(l.cells) {
			return s, "", false
		}
	}
	return s, note, true
}

// shortestFullRow is where a row must reach to have room for the last column.
func shortestFullRow(layouts []layout, last extent) int {
	shortest := 1 << 30
	for _, l := range layouts {
		if l.cells[len(l.cells)-1].to >= last.from {
			shortest = min(shortest, l.end)
		}
	}
	return shortest
}

// mayEndShort reports whether a row can have lost the spaces that ended it.
func (s series) mayEndShort(rows []series, short int) bool {
	neighbour := rows[max(short-1, 1-short)]
	indent := func(row series) string { return lineOf(row.cells[0].gap, "\n") }
	if strings.ContainsAny(indent(rows[short]), delimiters) || len(indent(rows[short])) > len(indent(neighbour))+1 {
		return false // the empty cell may be the first
	}
	for _, gap := range rows[short].gaps() {
		if hasEmptyField(gap) {
			return false
		}
	}
	twoFlatBoards := len(rows) == 2 && len(s.cells) > 16
	return len(s.cells) > 4 && !twoFlatBoards && strings.Contains(rows[1].cells[0].gap, "\n")
}

func shortRowNote(row int) string {
	return fmt.Sprintf("Row %d is a cell short, so I put the blank at its end.", row+1)
}

// fillUnaligned handles one short row among rows that do not line up.
func (s series) fillUnaligned(rows []series) (series, string, bool) {
	cols := (len(s.cells) + 1) / len(rows)
	short := slices.IndexFunc(rows, func(row series) bool { return len(row.cells) != cols })
	if cols*len(rows) != len(s.cells)+1 || short < 0 || len(rows[short].cells) != cols-1 {
		return s, "", false
	}
	widest := 0
	for i, row := range rows {
		for _, gap := range row.gaps() {
			if i != short {
				widest = max(widest, len(gap))
			}
		}
	}
	var wide []int
	for i, gap := range rows[short].gaps() {
		if len(gap) > widest {
			wide = append(wide, i)
		}
	}
	switch {
	case len(wide) == 1 && len(rows[short].cells[wide[0]].gap) > widest+1:
		return s.withBlank(short*cols+wide[0], false), "", true
	case len(wide) == 0 && short == len(rows)-1 && s.mayEndShort(rows, short):
		return s.withBlank(len(s.cells), false), shortRowNote(short), true
	}
	return s, "", false
}

// withBlank inserts a blank before the cell at place. If it starts a row, it
// takes over that cell's gap.
func (s series) withBlank(place int, startsRow bool) series {
	hole := cell{text: "0", at: s.cells[min(place, len(s.cells)-1)].at}
	if s.digits == 0 {
		hole.gap = " "
	}
	if !startsRow && place > 0 {
		hole.at = s.cells[place-1].at
	}
	s.cells = slices.Insert(slices.Clone(s.cells), place, hole)
	if startsRow {
		s.cells[place].gap, s.cells[place+1].gap = s.cells[place+1].gap, hole.gap
	} else if place+1 < len(s.cells) && strings.Trim(s.cells[place+1].gap, " ") == "" {
		s.cells[place+1].gap = hole.gap
	}
	return s
}
