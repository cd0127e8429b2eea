package question

import (
	"cmp"

	"puzzlebot/solver/notation"
)

// A goalOnlyError is the error of readAll for a text with a goal and no board.
type goalOnlyError struct {
	Goal  notation.Goal
	cause error
}

func (e *goalOnlyError) Error() string { return "there is a goal but no board to start from" }
func (e *goalOnlyError) Unwrap() error { return e.cause }

// readFitting fails if a board needs the hinted goal and is of another size.
func readFitting(text string, hints notation.Hints) (notation.Contents, error) {
	contents, err := notation.Read(text, hints)
	for _, r := range contents.Readings {
		if _, err := hints.Goal.For(r.Puzzle.Board.Size()); err != nil && !r.GoalGiven {
			return notation.Contents{Goal: contents.Goal}, err
		}
	}
	return contents, err
}

func readAll(text string, goal notation.Goal) (notation.Contents, error) {
	contents, err := readFitting(text, notation.Hints{Goal: goal})
	_, notOne := contents.One()
	switch {
	case contents.Goal != notation.Goal{}:
		return notation.Contents{}, &goalOnlyError{contents.Goal, cmp.Or(err, notOne)}
	case len(contents.Readings) == 0:
		return notation.Contents{}, cmp.Or(err, notOne)
	}
	return contents, nil
}

func readOne(text string, goal notation.Goal) (notation.Reading, error) {
	contents, err := readFitting(text, notation.Hints{Goal: goal})
	if err != nil {
		return notation.Reading{}, err
	}
	return contents.One()
}

func readMoves(text string, goal notation.Goal) (notation.Contents, error) {
	return readFitting(text, notation.Hints{Goal: goal, Moves: true})
}
