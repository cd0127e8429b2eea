package notation

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"puzzlebot/solver"
)

// A likeness says how much some numbers that are not a board look like one.
type likeness uint8

const (
	incidental likeness = iota // a count or a measurement
	faint                      // an attempt only where a goal is expected
	plausible                  // an attempt, unless there is a real board elsewhere
	evident                    // an attempt wherever it stands
)

// literal is the spelling that the writer most likely meant.
func (r run) literal() series {
	numbers, long, hasBlank := 0, 0, false
	for _, p := range r.pieces {
		hasBlank = hasBlank || p.kind == blank || p.kind == number && wholeNumber(p.text) == 0
		if p.kind != number {
			continue
		}
		if numbers++; len(p.text) > 2 && !strings.HasPrefix(p.text, "00") && (len(p.text) >= gluedBoard || span(p.text, isDigit) == len(p.text)) {
			long++
		}
	}
	digits, blankMark := 0, ""
	if 2*long >= numbers {
		digits = 1
		hasBlank = hasBlank || strings.Contains(r.String(), "0")
	}
	if marks := r.marks(); !hasBlank && len(marks) > 0 && isUsualBlank(marks[0]) {
		blankMark = marks[0]
	}
	return r.spell(digits, blankMark)
}

// spoiltPair finds a sound board written with a faulty one of its size, or nil.
func (r run) spoiltPair() []grid {
	if len(r.pieces) > longestRun || r.size() < 16 {
		return nil
	}
	s := r.literal()
	if filled, _, ok := s.fillHoles(); ok {
		s = filled
	}
	for _, h := range s.halvings() {
		for sound := range h {
			if g, ok := h[sound].board(); ok && len(g.numbers) >= 9 {
				grids := []grid{g, g}
				grids[1-sound] = h[1-sound].diagnose()
				grids[1-sound].likeness = max(grids[1-sound].likeness, plausible)
				return grids
			}
		}
	}
	return nil
}

// diagnose explains why a run is not a board.
func (r run) diagnose() grid {
	if len(r.pieces) > longestRun {
		first, last := r.pieces[0].at, r.pieces[len(r.pieces)-1].at
		return grid{first: first, last: last, likeness: plausible, err: errors.New("there are too many numbers for a board and its goal")}
	}
	s := r.literal()
	if len(s.cells) > 6 && s.mayHoldBoard() && !s.hasBoardShape() {
		for t := range s.trimmings() {
			if t.hasBoardShape() || t.sizeLine != nil && t.note == "" {
				s = t.series
				break
			}
		}
	}
	if filled, note, ok := s.fillHoles(); ok && note == "" {
		s = filled
	}
	g := s.diagnose()
	if r.isOtherNumber() || g.likeness == incidental && countDigits(r.tokens()) >= 4 && len(r.pieces) > 1 {
		g.likeness = faint
	}
	if r.before == "" && r.after == "" && g.likeness < plausible && !strings.Contains(r.pieces[0].gap+r.tail, "→") {
		g.notes = []string{leftOut(r.String())}
	}
	return g
}

func (s series) hasBoardShape() bool {
	size, err := s.shape()
	_, square := squareOf(len(s.cells))
	return err == nil && (size.Valid() || square) && len(s.cells) >= 6
}

func (s series) diagnose() grid {
	g := s.newGrid()
	g.size, g.err = s.shape()
	g.likeness = s.likeness(g)
	odd := slices.IndexFunc(s.cells, func(c cell) bool { return c.value < 0 })
	switch {
	case odd >= 0:
		g.err = fmt.Errorf("%s is not a tile: tiles are whole numbers from 1, and the blank is 0", quote(s.cells[odd].text))
	case g.err != nil && isPermutation(append(slices.Clone(g.numbers), 0)):
		g.err = fmt.Errorf("%w; if the blank is missing, write 0 in its place", g.err)
	case g.err == nil:
		g.err = g.fault()
	}
	return g
}

// fault says what is wrong with the numbers of a grid whose rows are even.
func (g grid) fault() error {
	count, size := len(g.numbers), g.size
	side, square := squareOf(count)
	nearest := solver.Size{Rows: max(side, 3), Cols: max(side, 3)}
	switch {
	case count >= 3 && isPermutation(append(slices.Clone(g.numbers), 0)) && (nearest.Cells() == count+1 || size.Cols == 0 && count == 5):
		return fmt.Errorf("there are %d tiles but no blank: write 0 where the gap is", count)
	case size.Cols > 0:
	case square && count > 1:
		size = solver.Size{Rows: side, Cols: side}
	case count > maxCells:
		return fmt.Errorf("the largest board has %d cells, not %d", maxCells, count)
	default:
		return fmt.Errorf("a %s board has %d cells, not %d%s", nearest, nearest.Cells(), count, surplus(g.numbers, nearest.Cells()))
	}
	if _, err := solver.NewBoard(size, g.numbers); err != nil {
		return err
	}
	return errors.New("it is not clear where the rows end: put / between them")
}

// surplus names the few numbers by which a list misses a board of so many cells.
func surplus(numbers []int, cells int) string {
	var missing, extra []string
	for n := range cells {
		if !slices.Contains(numbers, n) {
			missing = append(missing, strconv.Itoa(n))
		}
	}
	for i, n := range numbers {
		if n >= cells || slices.Index(numbers, n) < i {
			extra = append(extra, strconv.Itoa(n))
		}
	}
	var faults []string
	if len(missing) > 0 {
		faults = append(faults, "missing: "+strings.Join(missing, ", "))
	}
	if len(extra) > 0 {
		faults = append(faults, "extra: "+strings.Join(extra, ", "))
	}
	if len(missing)+len(extra) > 4 {
		return ""
	}
	return " (" + strings.Join(faults, "; ") + ")"
}

// likeness goes by how many of the numbers are small and how many differ.
func (s series) likeness(g grid) likeness {
	count, small := len(g.numbers), 0
	for _, n := range g.numbers {
		if n < max(2*count, 16) {
			small++
		}
	}
	distinct := len(slices.Compact(slices.Sorted(slices.Values(g.numbers))))
	alone := s.before == "" && s.after == ""
	inRows := s.countGaps("\n/;"+closers) > 0
	switch {
	case count < 3:
		return incidental
	case s.digits > 0:
		return s.gluedLikeness(g, distinct)
	case 3*small < 2*count && (!inRows || !g.size.Valid() || !alone):
		return faint
	case count >= 8 && 3*distinct >= 2*count, count >= 6 && g.size.Valid() && inRows:
		return evident
	case count >= 6 || alone && (count > 3 || slices.Max(g.numbers) < 9) || count >= 4 && inRows:
		return plausible
	}
	return faint
}

// gluedLikeness is stricter, since most long numbers are not boards.
func (s series) gluedLikeness(g grid, distinct int) likeness {
	count := len(g.numbers)
	alone := s.before == "" && s.after == ""
	threes := count == 9 && g.err == nil
	offByOne := count == 8 && distinct == 8 || count == 10 && distinct == 9
	switch {
	case threes && distinct >= 8 && !strings.ContainsAny(s.String(), ".9"):
		return evident
	case threes && (distinct >= 7 || alone), offByOne && !slices.Contains(g.numbers, 9) && s.countGaps("-+"+closers) == 0,
		count >= 6 && count <= 10 && s.countGaps("\n") > 0 && alone:
		return plausible
	case count >= 4:
		return faint
	}
	return incidental
}
