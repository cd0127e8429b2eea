package game

import (
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// EndOf returns the position that an attempt's legal moves lead to.
func EndOf(attempt notation.Attempt) solver.Puzzle {
	return After(attempt.Puzzle, attempt.Tiles...)
}

// IsWhole reports whether every move is shown, and can be made.
func IsWhole(attempt notation.Attempt) bool { return attempt.Legal() && attempt.Omission == nil }

// IsSolution reports whether an attempt is whole, and ends at its goal.
func IsSolution(attempt notation.Attempt) bool {
	return IsWhole(attempt) && EndOf(attempt).Solved()
}
