package words

import (
	"puzzlebot/solver"
	"puzzlebot/solver/phrase"
)

// Place gives "middle row, left" for where a tile lies, which is the only name of one that has no number.
func Place(board solver.Board, tile solver.Tile) phrase.Phrase {
	size, cell := board.Size(), board.Find(tile)
	row, col := cell/size.Cols, cell%size.Cols
	return phrase.New("%v, %v",
		along(row, size.Rows, phrase.New("top row"), phrase.New("middle row"), phrase.New("bottom row"),
			phrase.New("row %d", row+1)),
		along(col, size.Cols, phrase.New("left"), phrase.New("centre"), phrase.New("right"),
			phrase.New("column %d", col+1)))
}

// along names one of count rows or columns.
func along(index, count int, first, middle, last, other phrase.Phrase) phrase.Phrase {
	switch {
	case index == 0:
		return first
	case index == count-1:
		return last
	case 2*index == count-1:
		return middle
	default:
		return other
	}
}
