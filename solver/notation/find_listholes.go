package notation

import (
	"slices"
	"strings"
)

// fillList finds the empty cell of a square board that is all on one line.
func (s series) fillList() (filled series, note string, ok bool) {
	side, square := squareOf(len(s.cells) + 1)
	if !square || side < 3 {
		return s, "", false
	}
	place, sure := s.emptyField(side)
	if place < 0 {
		place = s.loneWideGap()
	}
	if place < 0 {
		return s, "", false
	}
	filled = s.withBlank(place, place == 0)
	for i := range filled.gaps() {
		filled.cells[i].gap = " " // the old gaps marked the hole, not rows
	}
	if !sure {
		note = "I took the empty place in the list for the blank."
	}
	return filled, note, true
}

// emptyField returns the place of the one empty field, or -1. At either end of
// a list it may be a stray delimiter instead.
func (s series) emptyField(side int) (place int, sure bool) {
	for _, delimiter := range delimiters {
		list := layOut([]series{s}, openers+closers+"\n", func(text string) int { return strings.Count(text, string(delimiter)) })[0]
		cellOf := func(field int) int { return field }
		switch {
		case list.end == len(s.cells):
		case delimiter == '|' && list.end == side*side+1: // a bar at each end
			cellOf = func(field int) int { return field - 1 }
		case delimiter == '|' && list.end == side*(side+1): // a bar at each end of each row
			cellOf = func(field int) int {
				if field%(side+1) == 0 {
					return -1
				}
				return field - field/(side+1) - 1
			}
		default:
			continue
		}
		places := make([]int, len(list.cells))
		for i, field := range list.cells {
			places[i] = cellOf(field.from)
		}
		if place = onlySkipped(places); place >= 0 {
			return place, delimiter == '|' || place > 0 && place < len(places)
		}
	}
	return -1, false
}

// onlySkipped returns the one number that places leaves out in counting up
// from 0, or -1.
func onlySkipped(places []int) int {
	skipped := 0
	for skipped < len(places) && places[skipped] == skipped {
		skipped++
	}
	for i := skipped; i < len(places); i++ {
		if places[i] != i+1 {
			return -1
		}
	}
	return skipped
}

// loneWideGap finds a space where a cell would be, as in "1 2 3 4   5 6 7 8"
// or a quoted '1234 5678'. It returns -1 if there is not exactly one.
func (s series) loneWideGap() int {
	usual, wide := " ", "   "
	if s.digits > 0 {
		usual, wide = "", " "
	}
	isOdd := func(c cell) bool { return c.gap != usual }
	place := 1 + slices.IndexFunc(s.cells[1:], isOdd)
	if place == 0 || s.cells[place].gap != wide || slices.ContainsFunc(s.cells[place+1:], isOdd) || s.digits > 0 && !s.isEnclosed() {
		return -1
	}
	return place
}
