package notation

import (
	"errors"
	"fmt"
	"slices"

	"puzzlebot/solver"
)

// MaxText is the most bytes that are read as one puzzle.
const MaxText = 64 << 10

// ErrNoBoard means that nothing in a text looks like an attempt at a board.
var ErrNoBoard = errors.New("no board found")

var (
	errTooLong  = fmt.Errorf("the text is longer than the limit of %d KiB", MaxText>>10)
	errOnlyGoal = errors.New("there is a goal but no board to start from")
)

// A Reading is the puzzle in a text.
type Reading struct {
	Puzzle solver.Puzzle
	// Notes are sentences that say what was assumed.
	Notes []string
}

// Read finds the puzzle in text. A goal in the text wins over fallback. Errors
// are worded for whoever wrote the text.
func Read(text string, fallback Goal) (reading Reading, err error) {
	if len(text) > MaxText {
		return reading, errTooLong
	}
	if !readPlain(text, &reading.Puzzle.Board) || fallback.board.Size().Rows != fallback.board.Size().Cols {
		return readCleaned(clean(text), fallback)
	}
	if reading.Puzzle.Goal, err = fallback.For(reading.Puzzle.Board.Size()); err != nil {
		return Reading{}, err
	}
	return reading, nil
}

func readCleaned(text string, fallback Goal) (Reading, error) {
	tokens := tokenise(text)
	grids, notes, err := findBoards(tokens)
	if err != nil {
		return Reading{}, err
	}
	other := fallback.board.Size()
	if len(grids) == 2 {
		other = solver.Size{}
	}
	boards, err := validate(grids, statedSizes(tokens), other)
	if err != nil {
		return Reading{}, err
	}
	for _, g := range grids {
		notes = append(notes, g.notes...)
	}
	goal, note, err := goalInText(tokens, grids[0], boards)
	if err != nil {
		return Reading{}, err
	}
	notes = append(notes, note)
	if goal == (Goal{}) {
		goal = fallback
	}
	size := boards[0].Size()
	target, err := goal.For(size)
	if err != nil {
		return Reading{}, err
	}
	if overridden, _ := fallback.For(size); fallback != (Goal{}) && overridden != target {
		notes = append(notes, "The text has a goal of its own, which I used instead of the one that was set.")
	}
	return Reading{solver.Puzzle{Board: boards[0], Goal: target}, tidy(notes)}, nil
}

// goalInText returns the goal that the text draws or names, or the zero Goal.
func goalInText(tokens []token, start grid, boards []solver.Board) (goal Goal, note string, err error) {
	name, note, err := namedGoal(tokens)
	switch {
	case len(boards) == 2 && name != "" && name != GoalName(boards[1]):
		return Goal{board: boards[1]}, fmt.Sprintf("The text also mentions %s, but I used the goal that it shows.", name), nil
	case len(boards) == 2:
		return Goal{board: boards[1]}, "", nil
	case name == "" && err == nil:
		note, err = checkNoGoal(tokens, start)
	}
	return Goal{name: name}, note, err
}

// tidy drops empty and repeated notes.
func tidy(notes []string) (kept []string) {
	for _, note := range notes {
		if note != "" && !slices.Contains(kept, note) {
			kept = append(kept, note)
		}
	}
	return kept
}
