package words

import (
	"strings"

	"github.com/rivo/uniseg"
)

// Table lines up cells for a monospaced block. Unlike text/tabwriter, it gives
// a Korean letter two columns.
func Table(rows [][]string) string {
	widths := map[int]int{}
	for _, row := range rows {
		for col, cell := range row {
			widths[col] = max(widths[col], uniseg.StringWidth(cell))
		}
	}
	lines := make([]string, len(rows))
	for i, row := range rows {
		for col, cell := range row {
			lines[i] += cell
			if col < len(row)-1 {
				lines[i] += strings.Repeat(" ", widths[col]-uniseg.StringWidth(cell)+2)
			}
		}
	}
	return strings.Join(lines, "\n")
}
