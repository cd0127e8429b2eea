package notation

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	byRow        = regexp.MustCompile(`byrow *= *T`)
	fortranOrder = regexp.MustCompile(`order *= *['"]F`)
)

// lines groups tokens by line, leaving off the final stop. The groups share
// the tokens' memory.
func lines(tokens []token) [][]token {
	var all [][]token
	from := 0
	for i, t := range tokens {
		if i > from && (t.startsLine() || i == len(tokens)-1) {
			all, from = append(all, tokens[from:i]), i
		}
	}
	return all
}

// withMarginsAside treats whatever stands beside the rows of a grid as
// comments: "<- top", "h = 8", or a label at the middle row.
func withMarginsAside(tokens []token) []token {
	tokens = slices.Clone(tokens)
	all := lines(tokens)
	inRow := make([][]bool, len(all)+2) // with an empty line at each end
	for i, line := range all {
		inRow[i+1] = rowMembers(line)
	}
	for i, line := range all {
		if inRow[i+1] == nil || inRow[i] == nil && inRow[i+2] == nil {
			continue
		}
		for j := range line {
			line[j].aside = line[j].aside || !inRow[i+1][j]
		}
	}
	return tokens
}

// rowMembers marks the tokens that stand among other cells, or are digits run
// together. It returns nil for a line with none.
func rowMembers(line []token) []bool {
	isCell := func(i int) bool { return i >= 0 && i < len(line) && line[i].isCell() }
	members := make([]bool, len(line))
	for i, t := range line {
		members[i] = isCell(i) && (isCell(i-1) || isCell(i+1) || len(t.text) > 2) || t.kind == arrow && isCell(i-1) && isCell(i+1)
	}
	if !slices.Contains(members, true) {
		return nil
	}
	return members
}

// strangeCell names a word that has taken the place of a tile, or returns nil.
func strangeCell(tokens []token) error {
	tokens = slices.Clone(tokens)
	for _, line := range lines(tokens) {
		for i, t := range line {
			afterCell, beforeCell := i > 0 && line[i-1].isCell(), i+1 < len(line) && line[i+1].isCell()
			if t.kind == word && (afterCell && beforeCell || (afterCell || beforeCell) && len(t.text) <= 3) {
				line[i].kind = number
			}
		}
	}
	for _, r := range findRuns(tokens) {
		s := r.spell(0, "")
		strange := slices.IndexFunc(s.cells, func(c cell) bool { return c.value == notWhole })
		if strange < 0 || len(s.cells) < 9 || len(s.cells) > maxCells || !s.hasBoardShape() {
			continue
		}
		// A word at the end of a single line is more likely part of a sentence.
		inside := strange > 0 && strange < len(s.cells)-1 || s.countGaps("\n") > 0
		if g := s.diagnose(); inside && g.likeness == evident {
			return g.err
		}
	}
	return nil
}

// checkSurroundings refuses a sound grid that the text around it undermines.
func checkSurroundings(tokens []token, g grid) error {
	if fillsByColumn(tokens, g) {
		return errors.New("that code fills the matrix column by column: paste the printed matrix instead")
	}
	if g.size.Rows == g.size.Cols {
		return nil
	}
	before, after := tokens[max(0, g.first-g.size.Cols):g.first], tokens[g.last+1:]
	for _, near := range [][]token{before, after[:min(len(after), g.size.Cols)]} {
		if continuesGrid(near, g) {
			return fmt.Errorf("%s looks like another row, but cannot be read as one", quote(joined(near)))
		}
	}
	return nil
}

// fillsByColumn recognises R's matrix, the reshape function of MATLAB, Julia
// and Fortran, and NumPy's order='F'.
func fillsByColumn(tokens []token, g grid) bool {
	call := joined(tokens[max(0, g.first-3):g.first])
	rest := joined(tokens[g.last+1:])
	return strings.HasSuffix(call, "matrix(c") && !byRow.MatchString(rest) ||
		strings.HasSuffix(call, "reshape") && !strings.HasSuffix(call, ".reshape") || fortranOrder.MatchString(rest)
}

// continuesGrid reports whether tokens hold nearly all the tiles that one more
// row would add, as when a 3x3 with a mistyped row passes for a 2x3.
func continuesGrid(tokens []token, g grid) bool {
	found := 0
	for tile := len(g.numbers); tile < len(g.numbers)+g.size.Cols; tile++ {
		name := strconv.Itoa(tile)
		if slices.ContainsFunc(tokens, func(t token) bool {
			return t.kind == number && wholeNumber(t.text) == tile || len(t.text) == g.size.Cols && len(name) == 1 && strings.Contains(t.text, name)
		}) {
			found++
		}
	}
	return found >= max(2, g.size.Cols-1)
}
