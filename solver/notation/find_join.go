package notation

import (
	"slices"
	"strings"

	"puzzlebot/solver"
)

// leadingRows returns the first runs as long as they are rows of one width, and
// how many runs that uses up, which is at least one.
func leadingRows(runs []run) (rows []run, used int) {
	width := runs[0].rowWidth()
	if width < solver.MinSide || width > solver.MaxSide {
		return nil, 1
	}
	for i, r := range runs {
		if r.size() == 1 {
			continue // a row's own number
		}
		if r.rowWidth() != width {
			break
		}
		rows, used = append(rows, r), i+1
	}
	return rows, used
}

// rowWidth counts the cells of a run that is one row, else it is 0.
func (r run) rowWidth() int {
	if len(r.pieces) > 2*solver.MaxSide {
		return 0
	}
	s := r.literal()
	if s.countGaps("\n/→"+closers) > 0 {
		return 0
	}
	return len(s.cells)
}

// joinRows reads rows that words keep apart, as in "top 1 2 3, middle 4 5 6…"
// or listOf(listOf(1, 2, 3), listOf(…. It returns nil if they are not rows.
func joinRows(rows []run) []grid {
	if len(rows) < 2 || len(rows) > 2*solver.MaxSide {
		return nil
	}
	width := rows[0].rowWidth()
	enclosed := !slices.ContainsFunc(rows, func(r run) bool { return !strings.ContainsAny(r.pieces[0].gap, openers) })
	if width == 2 && !enclosed || !slices.ContainsFunc(rows, func(r run) bool { return r.whole() == nil }) {
		return nil
	}
	var joined run
	for _, r := range rows {
		joined.pieces = append(joined.pieces, r.pieces...)
		joined.pieces[len(joined.pieces)-len(r.pieces)].gap = "\n"
	}
	note := "I put the board together from rows with words between them."
	if enclosed {
		note = ""
	}
	for s := range joined.spellings() {
		if grids := s.asWritten(); grids != nil {
			return withNote(grids, note)
		}
	}
	if g := joined.diagnose(); len(rows) == width && g.likeness == evident {
		return []grid{g}
	}
	return nil
}
