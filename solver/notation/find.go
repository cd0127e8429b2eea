package notation

import (
	"regexp"
	"slices"
	"strings"
)

// longestRun leaves room for two of the largest boards, with marks between their cells.
const longestRun = 5 * maxCells

// These are a board's digits only by chance: a short date, a year, a version
// or address, and a phone number in pairs.
var otherNumber = regexp.MustCompile(`^(([0-2]?\d|3[01])[-/.]([0-2]?\d|3[01])[-/.]\d\d|(0[1-9]|1[0-2])/([0-2]\d|3[01])|` +
	`([0-2]\d|3[01])/(0[1-9]|1[0-2])|(19|20)\d\d|\d+(\.\d+){3}|\d\d([ .-]\d\d){4})[.]?$`)

// findGrids returns the boards in the text and everything else that has
// numbers, in order.
func findGrids(tokens []token) []grid {
	var grids []grid
	for runs := findRuns(tokens); len(runs) > 0; {
		rows, used := leadingRows(runs)
		if joined := joinRows(rows); joined != nil {
			grids = append(grids, joined...)
		} else {
			for _, r := range runs[:used] {
				grids = append(grids, r.read()...)
			}
		}
		runs = runs[used:]
	}
	return grids
}

// read finds the boards in a run, or says what is wrong with it.
func (r run) read() []grid {
	if grids := r.whole(); grids != nil {
		return grids
	}
	if grids := r.spoiltPair(); grids != nil {
		return grids
	}
	if parts := r.split(func(p piece) bool { return strings.Contains(p.gap, "→") }); len(parts) > 1 {
		var grids []grid
		for _, part := range parts {
			grids = append(grids, part.read()...)
		}
		return grids
	}
	if grids := r.divide(); grids != nil {
		return grids
	}
	return []grid{r.diagnose()}
}

// whole returns the first reading of the run that gives a board or two, or nil.
func (r run) whole() []grid {
	if len(r.pieces) > longestRun || !r.hasFirstTiles() || r.isOtherNumber() {
		return nil
	}
	spellings := slices.DeleteFunc(slices.Collect(r.spellings()), func(s series) bool { return !s.mayHoldBoard() })
	for _, s := range spellings {
		if grids := s.arrange(); grids != nil {
			return grids
		}
	}
	for _, s := range spellings {
		for t := range s.trimmings() {
			if grids := t.arrange(); grids != nil {
				return t.apply(grids)
			}
		}
	}
	return nil
}

// hasFirstTiles is a quick test that most runs which are not boards fail.
func (r run) hasFirstTiles() bool {
	text := r.String()
	return strings.Contains(text, "1") && strings.Contains(text, "2") && strings.Contains(text, "3")
}

// mayHoldBoard is a quick test too: no tile comes up more often than in two
// boards and what may be trimmed from them.
func (s series) mayHoldBoard() bool {
	const mostRepeats = 5
	var counts [maxCells]int
	for _, c := range s.cells {
		if c.value > 0 && c.value < maxCells {
			counts[c.value]++
		}
	}
	return min(counts[1], counts[2], counts[3]) > 0 && slices.Max(counts[:]) <= mostRepeats
}

func (r run) isOtherNumber() bool { return len(r.pieces) < 10 && otherNumber.MatchString(r.String()) }

// divide handles boards that follow each other but differ in form, size or
// soundness. It returns nil unless some way of dividing the run gives a board.
func (r run) divide() []grid {
	if r.size() < 7 || len(r.pieces) > 2*longestRun || !r.hasFirstTiles() {
		return nil
	}
	var lineStarts []int
	for _, p := range r.pieces[1:] {
		if p.startsLine() {
			lineStarts = append(lineStarts, p.at)
		}
	}
	paragraphs := r.split(func(p piece) bool { return strings.Count(p.gap, "\n") > 1 && !strings.ContainsRune(p.gap, ruleSign) })
	if grids := readParts(paragraphs, 1); grids != nil {
		return grids
	}
	for _, startsPart := range []func(piece) bool{
		func(p piece) bool {
			return len(strings.Trim(bracketsIn(p.gap), openers)) > 1
		},
		func(p piece) bool { return strings.ContainsAny(p.gap, closers+quotes) },
		piece.startsLine,
		func(p piece) bool { return len(lineStarts) > 0 && p.at == lineStarts[0] },
		func(p piece) bool { return len(lineStarts) > 0 && p.at == lineStarts[len(lineStarts)-1] },
		func(p piece) bool { return strings.ContainsAny(p.gap, ",;") },
		func(p piece) bool { return len(p.text) >= gluedBoard },
		func(p piece) bool { return p.at == r.pieces[0].at+1 && len(r.pieces[0].text) >= gluedBoard },
	} {
		if grids := readParts(r.split(startsPart), 2); grids != nil {
			return grids
		}
	}
	return nil
}

// readParts wants a board among the parts, and at least so many of them large
// enough for one. Otherwise they are more likely the rows of a faulty board.
func readParts(parts []run, wantLarge int) []grid {
	if len(parts) < 2 {
		return nil
	}
	found := make([][]grid, len(parts))
	hasBoard := false
	for i, part := range parts {
		found[i] = part.whole()
		isBoard := found[i] != nil && (len(found[i][0].numbers) >= 9 || found[i][0].size.Valid())
		if hasBoard = hasBoard || isBoard; isBoard || part.size() >= 6 {
			wantLarge--
		}
	}
	if !hasBoard || wantLarge > 0 {
		return nil
	}
	for i, part := range parts {
		if found[i] == nil {
			found[i] = []grid{part.diagnose()}
		}
	}
	return slices.Concat(found...)
}
