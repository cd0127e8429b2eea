package notation

import (
	"puzzlebot/solver"
	"puzzlebot/solver/notation/internal/choose"
	"puzzlebot/solver/notation/internal/clean"
	"puzzlebot/solver/notation/internal/lex"
)

// A Goal is a named arrangement, which fits any size, or one particular board.
// The zero Goal is "none given", which means the standard one.
type Goal struct {
	name  string
	board solver.Board
}

func goalOf(g choose.Goal) Goal { return Goal{g.Name, g.Board} }

func (g Goal) chosen() choose.Goal { return choose.Goal{Name: g.name, Board: g.board} }

// For returns the goal for boards of a size.
func (g Goal) For(size solver.Size) (solver.Board, error) { return g.chosen().For(size) }

// orStandard is For, with the standard goal for a size that g does not fit.
func (g Goal) orStandard(size solver.Size) solver.Board {
	if goal, err := g.For(size); err == nil {
		return goal
	}
	return solver.Standard(size)
}

// Size returns the size of a goal that is one particular board.
func (g Goal) Size() (solver.Size, bool) {
	size := g.board.Size()
	return size, size.Valid()
}

// GoalName returns "standard", "blank-first" or "snail", or "" for any other goal.
func GoalName(goal solver.Board) string { return choose.NameOf(goal) }

// IntroducesGoal reports whether a line begins as a goal does: with "to", an
// arrow or a label such as "goal:".
func IntroducesGoal(line string) bool {
	const enough = 100
	for _, t := range lex.Tokens(clean.Text(line[:min(len(line), enough)])) {
		if t.Kind != lex.Mark {
			return choose.EndsInGoalLabel([]lex.Token{t})
		}
	}
	return false
}
