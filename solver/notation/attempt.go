package notation

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"puzzlebot/solver"
)

// An Attempt is a puzzle and someone's moves, replayed as far as they are legal.
type Attempt struct {
	Reading
	Convention Convention
	// Tiles are the tiles that slide, up to the first illegal move.
	Tiles []solver.Tile
	// Illegal is empty, or says why move len(Tiles)+1 cannot be made.
	Illegal string
	// Written counts the moves in the text, with repeats spelt out.
	Written int
}

// ReadAttempt reads "BOARD: MOVES".
func ReadAttempt(text string) (Attempt, error) {
	colon := strings.LastIndex(text, ":")
	if colon < 0 {
		colon = len(text)
	}
	reading, err := Read(text[:colon], Goal{})
	if err != nil {
		return Attempt{}, err
	}
	moves := strings.Fields(strings.TrimPrefix(text[colon:], ":"))
	if len(moves) == 0 {
		return Attempt{}, errors.New("there are no moves: put them after the board and a colon")
	}
	attempt := Attempt{Reading: reading, Written: len(moves)}
	board := reading.Puzzle.Board
	for _, move := range moves {
		number, err := strconv.ParseUint(move, 10, 8)
		if err != nil {
			return Attempt{}, errors.New("the moves are not tile numbers")
		}
		var ok bool
		if board, ok = board.Slide(solver.Tile(number)); !ok {
			attempt.Illegal = fmt.Sprintf("%d is not next to the blank", number)
			break
		}
		attempt.Tiles = append(attempt.Tiles, solver.Tile(number))
	}
	return attempt, nil
}
