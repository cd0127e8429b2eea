package notation

import (
	"fmt"
	"slices"
	"strings"

	"puzzlebot/solver"
)

// A grid is a board as it was found in the text, or a failed attempt at one.
type grid struct {
	numbers []int
	size    solver.Size // zero for a flat list
	notes   []string
	// first and last are the places of its tokens. The ranges of two grids
	// that stand side by side overlap.
	first, last int
	// slight is set for a few bare numbers, which may be a board by chance.
	slight bool

	err      error
	likeness likeness // of a failed attempt to a board
}

func (s series) newGrid() grid {
	g := grid{first: s.cells[0].at, last: s.cells[len(s.cells)-1].at, numbers: make([]int, len(s.cells))}
	for i, c := range s.cells {
		g.numbers[i] = c.value
	}
	return g
}

// arrange reads all of the series as one board, or as a board and its goal.
// It returns nil if the series is neither.
func (s series) arrange() []grid {
	if len(s.cells) < 3 {
		return nil
	}
	if grids := s.withAnyHoles(); grids != nil {
		return grids
	}
	if body, ok := s.withoutHeadings(); ok {
		return withNote(body.withAnyHoles(), "I left out the numbers that head the rows or columns.")
	}
	return nil
}

func (s series) withAnyHoles() []grid {
	if grids := s.asWritten(); grids != nil {
		return grids
	}
	if filled, note, ok := s.fillHoles(); ok {
		return withNote(filled.asWritten(), note)
	}
	return nil
}

func (s series) asWritten() []grid {
	if g, ok := s.board(); ok {
		return []grid{g}
	}
	return s.pair()
}

func withNote(grids []grid, note string) []grid {
	if len(grids) > 0 && note != "" {
		grids[0].notes = append(grids[0].notes, note)
	}
	return grids
}

// board succeeds if the series holds each tile once, in even rows or none.
func (s series) board() (grid, bool) {
	if len(s.cells) < 4 || len(s.cells) > maxCells {
		return grid{}, false
	}
	g := s.newGrid()
	standIn := s.standInForBlank(g.numbers)
	if standIn >= 0 {
		g.numbers[standIn] = 0
	}
	if !isPermutation(g.numbers) || s.countGaps("→") > 0 {
		return g, false
	}
	var err error
	if g.size, err = s.shape(); err != nil || !s.isCredible(g.size) {
		return g, false
	}
	place := slices.Index(g.numbers, 0)
	sign := s.cells[place].text
	switch doubtful := s.mayBePunctuation(place, g.size); {
	case standIn >= 0:
		g.notes = append(g.notes, fmt.Sprintf("There is no 0, so I took %s for the blank.", sign))
	case doubtful && (sign[0] == '?' || sign == string(pictureSign)):
		return g, false
	case doubtful:
		g.notes = append(g.notes, fmt.Sprintf("I took %s for the blank.", quote(sign)))
	}
	g.notes = append(g.notes, s.shapeNote(g.size))
	g.slight = len(s.cells) < 9 && !g.size.Valid() && !s.isEnclosed()
	return g, true
}

// mayBePunctuation reports whether the blank's sign, at one end of a bare list,
// could as well belong to the sentence.
func (s series) mayBePunctuation(place int, size solver.Size) bool {
	sign, last := s.cells[place].text, len(s.cells)-1
	if size.Valid() || place > 0 && place < last || s.isEnclosed() {
		return false
	}
	if isUsualBlank(sign) {
		return s.digits > 0 && place == last && isLetter(firstRune(s.before))
	}
	return oneOf("-#?"+string(pictureSign), firstRune(sign)) || listed(" o e ", strings.ToLower(sign))
}

// shapeNote is for a shape that the writer may not have meant, or "".
func (s series) shapeNote(size solver.Size) string {
	_, square := squareOf(len(s.cells))
	switch {
	case s.digits > 0 && len(s.cells) == 4 && s.countGaps("\n/") == 0:
		return "I read the four digits as a 2x2 board."
	case size.Rows != size.Cols && s.countGaps("/"+closers) == 0 && (square || s.countGaps("\n,;|-"+droppedMark) == 0):
		return fmt.Sprintf("I read the %d cells as %d rows of %d.", len(s.cells), size.Rows, size.Cols)
	}
	return ""
}

// standInForBlank finds -1, or the number after the last tile, in a board with
// no other blank. A bare list of 1 to 9 is too likely to be something else.
func (s series) standInForBlank(numbers []int) int {
	if len(numbers) < 6 || s.digits > 0 || slices.Contains(numbers, 0) {
		return -1
	}
	if place := slices.Index(numbers, -1); place >= 0 {
		return place
	}
	side, square := squareOf(len(numbers))
	if size, _ := s.shape(); !square || size.Rows != side && (size.Rows > 0 || !s.isEnclosed()) {
		return -1
	}
	return slices.Index(numbers, len(numbers))
}

func isPermutation(numbers []int) bool {
	var seen [maxCells]bool
	for _, n := range numbers {
		if n < 0 || n >= min(len(numbers), maxCells) || seen[n] {
			return false
		}
		seen[n] = true
	}
	return true
}

// isCredible rules out sizes that do not exist, and digits run together that
// are likelier to be an amount or a phone number than a small board.
func (s series) isCredible(size solver.Size) bool {
	flat := size == solver.Size{}
	switch count := len(s.cells); {
	case flat && rectangles(count) == nil, !flat && !size.Valid():
		return false
	case s.digits != 1 || count == 9 || s.countGaps("\n/"+quotes) > 0:
		return true
	case count == 10:
		return false
	}
	return !isLetter(firstRune(s.before)) && (!isLetter(firstRune(s.after)) || senseOf(s.after) >= towards)
}
