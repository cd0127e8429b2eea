package notation

import (
	"fmt"
	"strings"

	"puzzlebot/solver"
)

// A Goal is a named arrangement, which fits any size, or one particular board.
// The zero Goal is "none given", which means the standard one.
type Goal struct {
	name  string
	board solver.Board
}

const (
	standard   = "standard"
	blankFirst = "blank-first"
	snail      = "snail"
)

// ReadGoal reads a goal's name (standard, blank-first or snail) or one board.
func ReadGoal(text string) (Goal, error) {
	if len(text) > MaxText {
		return Goal{}, errTooLong
	}
	tokens := tokenise(clean(text))
	grids, _, err := findAttempts(tokens)
	if err != nil {
		return Goal{}, err
	}
	switch len(grids) {
	case 0:
		return readGoalName(tokens, text)
	case 1:
		boards, err := validate(grids, statedSizes(tokens), solver.Size{})
		if err != nil {
			return Goal{}, err
		}
		return Goal{board: boards[0]}, nil
	}
	return Goal{}, fmt.Errorf("a goal is one board, not %d", len(grids))
}

func readGoalName(tokens []token, text string) (Goal, error) {
	var words strings.Builder
	for _, t := range tokens {
		if goalNamed(t.text) != "" || senseOf(t.text) == noSense {
			words.WriteString(t.text)
		}
	}
	if name := goalNamed(words.String()); name != "" {
		return Goal{name: name}, nil
	}
	return Goal{}, unknownGoal(strings.TrimSpace(text))
}

// For returns the goal for boards of a size.
func (g Goal) For(size solver.Size) (solver.Board, error) {
	own, literal := g.Size()
	switch {
	case !size.Valid():
		return solver.NewBoard(size, nil) // for its error
	case literal && own != size:
		return solver.Board{}, fmt.Errorf("the board is %s but the goal is %s", size, own)
	case literal:
		return g.board, nil
	case g.name == blankFirst:
		return solver.BlankFirst(size), nil
	case g.name == snail:
		return solver.Snail(size), nil
	}
	return solver.Standard(size), nil
}

// Size returns the size of a goal that is one particular board.
func (g Goal) Size() (solver.Size, bool) {
	size := g.board.Size()
	return size, size.Valid()
}

// GoalName returns "standard", "blank-first" or "snail", or "" for any other goal.
func GoalName(goal solver.Board) string {
	switch size := goal.Size(); goal {
	case solver.Board{}:
	case solver.Standard(size):
		return standard
	case solver.BlankFirst(size):
		return blankFirst
	case solver.Snail(size):
		return snail
	}
	return ""
}
