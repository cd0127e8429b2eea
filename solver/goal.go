package solver

// Standard returns the goal with the tiles in reading order and the blank
// last. Like the other goals, it is the zero Board for a size that is not valid.
func Standard(size Size) Board {
	return newGoal(size, func(goal *Board) {
		last := size.Cells() - 1
		for cell := range last {
			goal.tiles[cell] = Tile(cell + 1)
		}
		goal.place(last, Blank)
	})
}

// BlankFirst returns the goal with the blank first and the tiles in reading order.
func BlankFirst(size Size) Board {
	return newGoal(size, func(goal *Board) {
		for cell := range size.Cells() {
			goal.tiles[cell] = Tile(cell)
		}
	})
}

// Snail returns the goal whose tiles spiral clockwise from the top left corner
// inwards, ending in the blank.
func Snail(size Size) Board {
	return newGoal(size, func(goal *Board) {
		unfilled := func(row, col int) bool {
			onBoard := row >= 0 && row < size.Rows && col >= 0 && col < size.Cols
			return onBoard && goal.tiles[row*size.Cols+col] == Blank
		}
		row, col := 0, 0
		down, right := 0, 1
		for tile := 1; tile < size.Cells(); tile++ {
			goal.tiles[row*size.Cols+col] = Tile(tile)
			if !unfilled(row+down, col+right) {
				down, right = right, -down
			}
			row, col = row+down, col+right
		}
		goal.place(row*size.Cols+col, Blank)
	})
}

func newGoal(size Size, fill func(goal *Board)) Board {
	if !size.Valid() {
		return Board{}
	}
	goal := Board{rows: uint8(size.Rows), cols: uint8(size.Cols)}
	fill(&goal)
	return goal
}
