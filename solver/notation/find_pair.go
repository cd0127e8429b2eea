package notation

import (
	"slices"
	"strings"

	"puzzlebot/solver"
)

// halves are the cells of two boards that were written with no word between.
type halves [2]series

// pair reads the series as two boards, or returns nil.
func (s series) pair() []grid {
	var found []grid
	for _, h := range s.halvings() {
		first, ok := h[0].board()
		if !ok {
			continue
		}
		second, ok := h[1].board()
		switch {
		case !ok:
		case found == nil:
			found = []grid{first, second}
		case s.countGaps("\n") == 0 && s.countGaps("→") > 0 && !slices.Equal(first.numbers, found[0].numbers):
			// A drawing that has lost its line breaks and spacing can read both ways.
			if goal, _ := solver.NewBoard(second.size, second.numbers); GoalName(goal) != "" || senseOf(s.before) == goalLabel {
				found = []grid{first, second}
			}
			return withNote(found, "These numbers could be two boards in turn or side by side, so check how I read them.")
		}
	}
	return found
}

// halvings lists the ways to deal the cells into two boards, the likeliest first.
func (s series) halvings() []halves {
	count := len(s.cells)
	if count%2 != 0 || count < 8 || count > 2*maxCells {
		return nil
	}
	var ways []halves
	// Boards on either side of an arrow are better read one by one, unless they
	// are so bare that they could also be side by side.
	if s.countGaps("→") == 0 || s.isBareLine() {
		ways = append(ways, halves{s.slice(0, count/2), s.slice(count/2, count)})
	}
	cols := s.colsSideBySide()
	if cols == 0 {
		return ways
	}
	switch inLines := s.countGaps("\n") > 0; {
	case s.hasGutter(cols) && inLines:
		return append([]halves{s.deal(cols)}, ways...)
	case s.hasGutter(cols):
		return []halves{s.deal(cols)}
	case inLines || s.countGaps("→") > 0 && s.isBareLine():
		return append(ways, s.deal(cols))
	}
	return ways
}

func (s series) isBareLine() bool {
	return !slices.ContainsFunc(s.cells[1:], func(c cell) bool { return !c.isNumber() || strings.Trim(c.gap, " →") != "" })
}

// colsSideBySide returns the width that two boards side by side would have, or 0.
func (s series) colsSideBySide() int {
	if lines := s.rowsBy("\n"); lines != nil {
		followsArrow := func(line series) bool {
			return strings.Contains(line.cells[0].gap, "→") && !strings.ContainsRune(line.cells[0].gap, ruleSign)
		}
		if width := len(lines[0].cells); evenRows(lines) == nil && width%2 == 0 && width >= 4 && !slices.ContainsFunc(lines[1:], followsArrow) {
			return width / 2
		}
		return 0
	}
	side, square := squareOf(len(s.cells) / 2)
	for i, gap := range s.gaps() {
		if square && strings.Contains(gap, "→") && i%(2*side) != side {
			return 0
		}
	}
	if !square || s.countGaps("/;"+closers) > 0 {
		return 0
	}
	return side
}

// hasGutter reports whether the middle of every line is wider than any gap
// between the cells of a row.
func (s series) hasGutter(cols int) bool {
	narrowest, widest := 1<<30, 0
	for i, gap := range s.gaps() {
		switch width := len(gap); {
		case i%(2*cols) == cols:
			narrowest = min(narrowest, width)
		case i%cols != 0:
			widest = max(widest, width)
		case s.countGaps("\n") == 0 && width >= len(s.cells[cols].gap):
			return false // on one line, the rows of each board in turn
		}
	}
	return narrowest > widest
}

// deal gives the boards cols cells each, turn about.
func (s series) deal(cols int) halves {
	h := halves{{digits: s.digits}, {digits: s.digits}}
	for i, c := range s.cells {
		if c.gap = " "; i%cols == 0 {
			c.gap = "\n"
		}
		side := &h[i/cols%2]
		side.cells = append(side.cells, c)
	}
	return h
}
