package notation

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"puzzlebot/solver"
)

// A trimming is a series without the cells at its ends that belong to
// something else: a size line, a sentence, or emphasis.
type trimming struct {
	series
	sizeLine []int // the numbers of a size line, if one was trimmed
	note     string
}

// trimmings yields each trimming that has an excuse, the slightest first.
func (s series) trimmings() iter.Seq[trimming] {
	return func(yield func(trimming) bool) {
		count := len(s.cells)
		ends := s.cutsFrom(count, -1)
		for _, from := range s.cutsFrom(0, +1) {
			for _, to := range ends {
				if to-from < 3 || to-from == count {
					continue
				}
				if t, ok := s.trim(from, to); ok && !yield(t) {
					return
				}
			}
		}
	}
}

// cutsFrom lists one end of the series and the first few places inwards of it
// where a cut would not split a number.
func (s series) cutsFrom(end, step int) []int {
	const mostCuts, mostCells = 4, 7 // any more could be a board
	cuts := []int{end}
	for i := 1; i <= min(mostCells, len(s.cells)-1) && len(cuts) < mostCuts; i++ {
		if cut := end + i*step; s.cells[cut].at != s.cells[cut-1].at {
			cuts = append(cuts, cut)
		}
	}
	return cuts
}

func (s series) trim(from, to int) (trimming, bool) {
	t := trimming{series: s.slice(from, to)}
	head, foot := s.slice(0, from), s.slice(to, len(s.cells))
	if first, last := s.cells[0], s.cells[len(s.cells)-1]; (from == 0) != (to == len(s.cells)) &&
		first.text == last.text && oneOf("*_", firstRune(first.text)) && s.cells[1].gap == "" && last.gap == "" {
		return t, false // emphasis comes in pairs
	}
	if to < len(s.cells) && !t.excuse(foot, t.tail, s.after, countsAfter) {
		return t, false
	}
	if from == 0 {
		return t, true
	}
	if t.sizeLine = t.readSizeLine(head); t.sizeLine != nil {
		if !strings.Contains(t.cells[0].gap, "\n") {
			t.note = fmt.Sprintf("I took the %s at the start for the size.", quote(head.String()))
		}
		return t, true
	}
	return t, t.excuse(head, t.cells[0].gap, s.before, countsBefore)
}

// excuse reports whether extra cells may be left out, given the gap that parts
// them from the board and the word on their other side.
func (t *trimming) excuse(extra series, gap, neighbour, countingWords string) bool {
	if !slices.ContainsFunc(extra.cells, cell.isNumber) {
		sign := extra.cells[0].text
		if len(extra.cells) == 1 && isDecoration(sign, gap, neighbour) {
			return true
		}
		if !isLetter(firstRune(sign)) {
			return false
		}
	}
	if gap == "" || strings.Contains(gap, "→") {
		return false
	}
	groups := len(extra.cutAt(func(gap string) bool { return gap != "" }))
	if groups > 2 || len(extra.String()) > 7 || t.couldBeRow(extra) && strings.Contains(gap, "\n") {
		return false
	}
	_, square := squareOf(len(t.cells))
	large, apart := square && len(t.cells) >= 9, t.isSetApartBy(gap)
	switch {
	case neighbour != "" && strings.Contains(gap, "\n"):
		if len(t.cells) < 8 { // fewer than a 3x3 with a gap may be a board by chance
			t.note = leftOut(extra.String())
		}
		return groups == 1 || large || apart
	case apart && (strings.ContainsAny(gap, openers+closers) || large && strings.ContainsAny(gap, quotes)):
		return true
	case neighbour != "" && (apart && (large || t.countGaps("\n/") > 0) || groups == 1 && listed(countingWords, strings.ToLower(neighbour))):
		return true
	case (apart || extra.cells[0].at < t.cells[0].at && strings.Contains(gap, "\n")) && large:
		t.note = leftOut(extra.String())
		return true
	}
	return false
}

// isDecoration reports whether a second sign for the blank, at one end of a
// board, is emphasis, a bullet, an emoji or part of a sentence instead.
func isDecoration(sign, gap, neighbour string) bool {
	if gap == "" {
		return isUsualBlank(sign)
	}
	return sign == "*" || sign == "." || sign == string(blankSign) || neighbour != "" && len(sign) > 2
}

func leftOut(text string) string {
	return fmt.Sprintf("I left out %s, which is not part of the board.", quote(text))
}

// couldBeRow reports whether extra is as long as the board's first line.
func (t *trimming) couldBeRow(extra series) bool {
	lines := t.rowsBy("\n")
	return lines != nil && len(lines[0].cells) == len(extra.cells) && (t.digits == 0 || len(t.cells) != 9)
}

// isSetApartBy reports whether a gap is unlike all those inside the board.
func (t *trimming) isSetApartBy(gap string) bool {
	style, nesting := gapStyle(gap), bracketsIn(gap)
	for _, inner := range t.gaps() {
		if nesting != "" && bracketsIn(inner) == nesting || gapStyle(inner) == style && (style != " " || len(gap) < len(inner)+2) {
			return false
		}
	}
	return true
}

func bracketsIn(gap string) string {
	return strings.Map(func(r rune) rune {
		if oneOf(openers+closers, r) {
			return r
		}
		return -1
	}, gap)
}

// readSizeLine returns the numbers of "3", "2 3" or "2 x 3" before a board. On
// the board's own line they count only if they fit it.
func (t *trimming) readSizeLine(head series) []int {
	cells := head.cells
	if len(cells) == 3 && !cells[1].isNumber() {
		cells = []cell{cells[0], cells[2]}
	}
	if len(cells) > 2 || t.cells[0].gap == "" || len(cells) == 2 && head.cells[1].gap == "" && cells[1].at == cells[0].at {
		return nil
	}
	var sides []int
	for _, c := range cells {
		if c.value < solver.MinSide || c.value > solver.MaxSide {
			return nil
		}
		sides = append(sides, c.value)
	}
	area := sides[0] * sides[len(sides)-1]
	fits := area == len(t.cells) || 2*area == len(t.cells)
	if strings.Contains(t.cells[0].gap, "\n") {
		if fits || head.before == "" && !t.couldBeRow(head) && (len(sides) == 1 || len(t.cells) >= 9) {
			return sides
		}
	} else if fits && t.countGaps("\n") == 0 && !t.isEnclosed() && !strings.Contains(t.cells[0].gap, "→") {
		return sides
	}
	return nil
}

// apply checks grids against the size line, which also shapes a flat list.
func (t trimming) apply(grids []grid) []grid {
	if t.sizeLine == nil {
		return withNote(grids, t.note)
	}
	stated := solver.Size{Rows: t.sizeLine[0], Cols: t.sizeLine[len(t.sizeLine)-1]}
	for i := range grids {
		g := &grids[i]
		g.slight = false
		switch count := len(g.numbers); {
		case g.size == stated:
		case !g.size.Valid() && count == stated.Cells():
			g.size = stated
			g.notes = append(g.notes, rowsFirstNote(stated)...)
		case g.size == transposed(stated):
			g.notes = append(g.notes, otherSizeNote(stated, g.size))
		case len(t.sizeLine) == 1 && count > 4 && (stated.Rows == count || stated.Rows == count-1):
			// It counts the cells or the tiles.
		default:
			g.err, g.likeness = sizeConflict(stated, *g), evident
		}
	}
	return withNote(grids, t.note)
}
