package notation

import (
	"slices"
	"strings"
)

// withoutHeadings drops the numbers above the columns and before the rows, as
// a data frame, a spreadsheet or a table has them.
func (s series) withoutHeadings() (series, bool) {
	rows := s.rowsBy("\n")
	if len(rows) < 3 {
		return s, false
	}
	isIndexed := func(rows []series) bool {
		var index []cell
		for _, row := range rows {
			index = append(index, row.cells[0])
		}
		return countsUp(index) && !slices.ContainsFunc(rows, func(row series) bool { return len(row.cells) < 3 })
	}
	isRuled := func(row series) bool { return strings.ContainsRune(row.cells[0].gap, ruleSign) }
	headed := len(rows[0].cells) > 1 && countsUp(rows[0].cells) && (isIndexed(rows[1:]) || isRuled(rows[1]) && !isRuled(rows[2]))
	if headed {
		rows = rows[1:]
	}
	indexed := isIndexed(rows)
	s.cells = nil
	for _, row := range rows {
		if indexed {
			row.cells = slices.Clone(row.cells[1:])
			row.cells[0].gap = "\n" + row.cells[0].gap
		}
		s.cells = append(s.cells, row.cells...)
	}
	return s, (headed || indexed) && len(s.cells) >= 8
}

func countsUp(cells []cell) bool {
	for i, c := range cells {
		if c.value != cells[0].value+i {
			return false
		}
	}
	return cells[0].value == 0 || cells[0].value == 1
}
