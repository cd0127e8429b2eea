package bot

import (
	"strconv"

	"puzzlebot/bot/internal/payload"
	"puzzlebot/solver"
)

// A message has five rows of five buttons, and a game needs a row for its
// controls. Past 16 cells its state outgrows a payload.
const (
	keypadRows  = 4
	keypadCols  = 5
	keypadCells = 16
)

// blankLabel is there because neither platform takes an empty label.
const blankLabel = "·"

func playable(size solver.Size) bool {
	return size.Rows <= keypadRows && size.Cols <= keypadCols && size.Cells() <= keypadCells
}

// keypad lays the board out as buttons. Each carries state and then its tile's number.
func keypad(puzzle solver.Puzzle, state payload.Writer) [][]Button {
	size := puzzle.Board.Size()
	rows := make([][]Button, size.Rows)
	for cell, tile := range puzzle.Board.Tiles() {
		key := button(blankLabel, state.Number(int(tile)))
		if tile != solver.Blank {
			key.Label, key.Accent = strconv.Itoa(int(tile)), tile == puzzle.Goal.At(cell)
		}
		rows[cell/size.Cols] = append(rows[cell/size.Cols], key)
	}
	return rows
}

// readKey reads the tile that keypad adds to a payload.
func readKey(fields *payload.Reader, size solver.Size) solver.Tile {
	return solver.Tile(fields.NumberUpTo(size.Cells() - 1))
}
