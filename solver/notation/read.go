// Package notation reads boards, goals and moves as people write them, and
// writes them back.
package notation

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"puzzlebot/solver"
)

// MaxText is the most bytes that are read as one puzzle.
const MaxText = 64 << 10

// ErrNoBoard means that nothing in a text looks like an attempt at a board.
var ErrNoBoard = errors.New("no board found")

// A Reading is the puzzle in a text.
type Reading struct {
	Puzzle solver.Puzzle
	// Notes are sentences that say what was assumed.
	Notes []string
}

// Read finds the puzzle in text. A goal in the text wins over fallback.
func Read(text string, fallback Goal) (Reading, error) {
	if len(text) > MaxText {
		return Reading{}, fmt.Errorf("the text is longer than the limit of %d KiB", MaxText>>10)
	}
	text, goalText, hasGoal := strings.Cut(text, " to ")
	board, err := readBoard(text)
	if err == nil && hasGoal {
		fallback, err = ReadGoal(goalText)
	}
	if err != nil {
		return Reading{}, err
	}
	goal, err := fallback.For(board.Size())
	return Reading{Puzzle: solver.Puzzle{Board: board, Goal: goal}}, err
}

func readBoard(text string) (solver.Board, error) {
	var numbers []int
	rows := 0
	for row := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '/' }) {
		cells := strings.FieldsFunc(row, func(r rune) bool { return r < '0' || r > '9' })
		if len(cells) == 1 && len(cells[0]) > 2 {
			cells = strings.Split(cells[0], "")
		}
		if len(cells) < 2 {
			continue
		}
		rows++
		for _, cell := range cells {
			number, _ := strconv.Atoi(cell)
			numbers = append(numbers, number)
		}
	}
	if len(numbers) < 4 {
		return solver.Board{}, ErrNoBoard
	}
	if rows == 1 {
		for rows*rows < len(numbers) {
			rows++
		}
		return solver.NewBoard(solver.Size{Rows: rows, Cols: rows}, numbers)
	}
	return solver.NewBoard(solver.Size{Rows: rows, Cols: len(numbers) / rows}, numbers)
}
