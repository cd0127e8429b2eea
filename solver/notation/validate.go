package notation

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"puzzlebot/solver"
)

// validate turns grids into boards.
func validate(grids []grid, stated []statedSize, other solver.Size) ([]solver.Board, error) {
	boards := make([]solver.Board, len(grids))
	for i := range grids {
		g := &grids[i]
		if len(grids) == 2 {
			other = grids[1-i].size
		}
		err := g.err
		if err == nil {
			err = g.settleSize(stated, other)
		}
		if err == nil {
			boards[i], err = solver.NewBoard(g.size, g.numbers)
		}
		if err != nil && i == 1 {
			err = fmt.Errorf("in the goal, %w", err)
		}
		if err != nil {
			return nil, err
		}
	}
	return boards, nil
}

// A statedSize is a size such as 2x3 somewhere in the text.
type statedSize struct {
	solver.Size
	// binding is set when it heads a line, rather than being part of a sentence.
	binding bool
}

func statedSizes(tokens []token) []statedSize {
	var sizes []statedSize
	for i, t := range tokens {
		if t.kind != sizeWord {
			continue
		}
		rows, cols, _ := strings.Cut(strings.ToLower(t.text), "x")
		size := solver.Size{Rows: wholeNumber(rows), Cols: wholeNumber(cols)}
		if size.Valid() {
			sizes = append(sizes, statedSize{size, (i == 0 || t.startsLine()) && tokens[i+1].kind != word})
		}
	}
	return sizes
}

// settleSize gives a flat list its shape: one that the text states, else that
// of the other board, else a square. It checks marked rows against the text.
func (g *grid) settleSize(stated []statedSize, other solver.Size) error {
	count := len(g.numbers)
	fitting := slices.IndexFunc(stated, func(s statedSize) bool { return s.Size == g.size || !g.size.Valid() && s.Cells() == count })
	side, square := squareOf(count)
	switch {
	case g.size.Valid():
	case fitting >= 0:
		g.size = stated[fitting].Size
		g.notes = append(g.notes, rowsFirstNote(g.size)...)
	case other.Cells() == count:
		g.size = other
		if other.Rows != other.Cols {
			g.notes = append(g.notes, fmt.Sprintf("I read the list as %s, since the board and its goal must match.", other))
		}
	case square:
		g.size = solver.Size{Rows: side, Cols: side}
	case len(stated) > 0:
		return sizeConflict(stated[0].Size, *g)
	default:
		return g.unknownShape()
	}
	if fitting >= 0 || len(stated) == 0 {
		return nil
	}
	if stated[0].binding && stated[0].Size != transposed(g.size) {
		return sizeConflict(stated[0].Size, *g)
	}
	g.notes = append(g.notes, otherSizeNote(stated[0].Size, g.size))
	return nil
}

func (g grid) unknownShape() error {
	count := len(g.numbers)
	sizes := rectangles(count)
	names := make([]string, len(sizes))
	for i, size := range sizes {
		names[i] = size.String()
	}
	doubt := ""
	switch side, _ := squareOf(count); side * side {
	case count + 1:
		doubt = fmt.Sprintf(", or a %[1]dx%[1]d in which %d is missing", side, count)
	case count - 1:
		doubt = fmt.Sprintf(", or a %[1]dx%[1]d in which %d is one too many", side, count-1)
	}
	return fmt.Errorf("%d cells in a line could be a %s board%s: put / between the rows", count, strings.Join(names, " or "), doubt)
}

func sizeConflict(stated solver.Size, g grid) error {
	found := "has " + strconv.Itoa(len(g.numbers)) + " cells"
	if g.size.Valid() {
		found = "is " + g.size.String()
	}
	return fmt.Errorf("the size is given as %s, but the board %s", stated, found)
}

func transposed(size solver.Size) solver.Size { return solver.Size{Rows: size.Cols, Cols: size.Rows} }

func rowsFirstNote(size solver.Size) []string {
	if size.Rows == size.Cols {
		return nil
	}
	return []string{fmt.Sprintf("I took %s to mean %d rows of %d.", size, size.Rows, size.Cols)}
}

func otherSizeNote(stated, found solver.Size) string {
	return fmt.Sprintf("The text says %s, but I went by the board, which has %d rows of %d.", stated, found.Rows, found.Cols)
}
