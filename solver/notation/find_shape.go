package notation

import (
	"fmt"
	"math"
	"strings"

	"puzzlebot/solver"
)

const (
	maxCells = solver.MaxSide * solver.MaxSide

	openers = "[({"
	closers = "])}"
	quotes  = "\"'`"
)

// rowBreaks lists the characters that plainly end a row, the plainest first.
func rowBreaks() []string {
	return []string{openers + closers, "\n", string(ruleSign), "/", ";", droppedMark}
}

// cutAt splits the series before each cell whose gap is a break.
func (s series) cutAt(isBreak func(gap string) bool) []series {
	var parts []series
	from := 0
	for i, gap := range s.gaps() {
		if isBreak(gap) {
			parts = append(parts, s.slice(from, i))
			from = i
		}
	}
	return append(parts, s.slice(from, len(s.cells)))
}

// rowsBy cuts the series at the gaps that hold any of chars. It returns nil if
// none or all of them do, since that marks no rows.
func (s series) rowsBy(chars string) []series {
	if breaks := s.countGaps(chars); breaks == 0 || breaks == len(s.cells)-1 {
		return nil
	}
	return s.cutAt(func(gap string) bool { return strings.ContainsAny(gap, chars) })
}

// shape works out the size from the gaps. It is zero for a flat list, and the
// error is for rows of unequal length.
func (s series) shape() (solver.Size, error) {
	var ragged error
	for _, chars := range rowBreaks() {
		rows := s.rowsBy(chars)
		if rows == nil || chars != "\n" && len(rows) > len(s.cells)/2 {
			continue // they part cells, if anything
		}
		err := evenRows(rows)
		if err == nil {
			return solver.Size{Rows: len(rows), Cols: len(rows[0].cells)}, nil
		}
		// A table's one rule and a wrapped list's line ends need not be rows.
		if ragged == nil && chars != string(ruleSign) && (chars != "\n" || !s.isWrappedList()) {
			ragged = err
		}
	}
	if ragged != nil {
		return solver.Size{}, ragged
	}
	if s.digits > 0 {
		return s.gluedShape()
	}
	size := s.rhythm(gapStyle)
	if _, square := squareOf(len(s.cells)); size.Cols == 0 && !square && len(s.cells) >= 6 {
		// With no square to fall back on, even extra spaces will do.
		size = s.rhythm(func(gap string) string { return fmt.Sprint(len(gap) > len(s.cells[1].gap)) })
	}
	return size, nil
}

// gluedShape takes each group of digits that are run together for a row.
func (s series) gluedShape() (solver.Size, error) {
	rows := s.cutAt(func(gap string) bool { return gap != "" })
	if len(rows) == 1 || len(rows) == len(s.cells) {
		return solver.Size{}, nil
	}
	if err := evenRows(rows); err != nil {
		return solver.Size{}, err
	}
	return solver.Size{Rows: len(rows), Cols: len(rows[0].cells)}, nil
}

// isWrappedList recognises a long flat list that was folded to fit a page.
func (s series) isWrappedList() bool {
	lines := s.rowsBy("\n")
	side, square := squareOf(len(s.cells))
	return square && s.isEnclosed() && s.countGaps(openers+closers) == 0 && len(lines) < side
}

func evenRows(rows []series) error {
	for i, row := range rows {
		if len(row.cells) != len(rows[0].cells) {
			return fmt.Errorf("the rows differ in length: row 1 has %s but row %d has %d",
				plural(len(rows[0].cells), "cell"), i+1, len(row.cells))
		}
	}
	return nil
}

// rhythm finds the row length at which the gaps within rows have one style and
// those between rows do not, as in "1,2,3 4,5,0" or "1 2 3, 4 5 0".
func (s series) rhythm(style func(gap string) string) solver.Size {
	count := len(s.cells)
	if count < solver.MinSide*solver.MinSide {
		return solver.Size{}
	}
	within := style(s.cells[1].gap)
	for cols := solver.MinSide; cols <= min(count/2, solver.MaxSide); cols++ {
		if count%cols != 0 {
			continue
		}
		fits := true
		for i, gap := range s.gaps() {
			fits = fits && (style(gap) == within) == (i%cols != 0) && !hasEmptyField(gap)
		}
		if fits {
			return solver.Size{Rows: count / cols, Cols: cols}
		}
	}
	return solver.Size{}
}

func hasEmptyField(gap string) bool {
	return strings.Count(gap, ",") > 1 || strings.Count(gap, ";") > 1 || strings.Count(gap, "\t") > 1
}

// gapStyle is a gap without its padding and emphasis.
func gapStyle(gap string) string {
	style := strings.Map(func(r rune) rune {
		if oneOf(" *_", r) {
			return -1
		}
		return r
	}, gap)
	if strings.Contains(gap, " ") && style != "|" {
		return style + " "
	}
	return style
}

// squareOf returns the side of the square nearest in area to cells, and
// whether that is exact.
func squareOf(cells int) (side int, exact bool) {
	side = int(math.Round(math.Sqrt(float64(cells))))
	return side, side*side == cells
}

// rectangles lists the sizes that have a number of cells, the widest first.
func rectangles(cells int) []solver.Size {
	var sizes []solver.Size
	for rows := solver.MinSide; rows <= solver.MaxSide; rows++ {
		if size := (solver.Size{Rows: rows, Cols: cells / rows}); size.Valid() && size.Cells() == cells {
			sizes = append(sizes, size)
		}
	}
	return sizes
}

func plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
