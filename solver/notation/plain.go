package notation

import "puzzlebot/solver"

// readPlain is a short cut for the lines of a batch, and allocates nothing. It
// reads nine digits, or a square board of up to 25 numbers with one space,
// comma or tab between them and perhaps slashes between all its rows. It
// reports false for anything else, faulty boards included.
func readPlain(text string, board *solver.Board) bool {
	for text != "" && (text[len(text)-1] == '\n' || text[len(text)-1] == '\r') {
		text = text[:len(text)-1]
	}
	var numbers [25]int
	var rowEnds uint32
	count := 9
	if !splitDigits(text, &numbers) {
		count, rowEnds = splitNumbers(text, &numbers)
	}
	var side int
	var everyRow uint32
	switch count {
	case 9:
		side, everyRow = 3, 1<<3|1<<6
	case 16:
		side, everyRow = 4, 1<<4|1<<8|1<<12
	case 25:
		side, everyRow = 5, 1<<5|1<<10|1<<15|1<<20
	}
	if side == 0 || rowEnds != 0 && rowEnds != everyRow {
		return false
	}
	var err error
	*board, err = solver.NewBoard(solver.Size{Rows: side, Cols: side}, numbers[:count])
	return err == nil
}

func splitDigits(text string, numbers *[25]int) bool {
	if len(text) != 9 {
		return false
	}
	for i := range len(text) {
		numbers[i] = int(text[i] - '0')
		if numbers[i] > 9 {
			return false
		}
	}
	return true
}

// splitNumbers counts the numbers, or returns 0 if the text is not plain. Bit n
// of rowEnds is set if a slash follows n of them.
func splitNumbers(text string, numbers *[25]int) (count int, rowEnds uint32) {
	var separator byte
	for at := 0; at < len(text) && count < len(numbers); at++ {
		n := int(text[at] - '0')
		if n > 9 {
			break
		}
		at++
		if at < len(text) && text[at]-'0' <= 9 {
			n = 10*n + int(text[at]-'0')
			at++
		}
		numbers[count] = n
		count++
		if at == len(text) {
			return count, rowEnds
		}
		c := text[at]
		switch {
		case c == separator && c != 0:
		case c == '/':
			rowEnds |= 1 << count
		case separator == 0 && (c == ' ' || c == ',' || c == '\t'):
			separator = c
		default:
			return 0, 0
		}
	}
	return 0, 0
}
