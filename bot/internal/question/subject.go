package question

import (
	"slices"

	"puzzlebot/bot/internal/daily"
	"puzzlebot/bot/internal/memory"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
	"puzzlebot/solver/phrase"
)

// A Subject is what a question is about. A verb that needs a board runs only on
// a Subject with one Reading and no Err.
type Subject struct {
	// Readings has the puzzle, or one for each of several boards.
	Readings []notation.Reading
	// Attempt is someone's moves on the puzzle, if the verb grades them.
	Attempt *notation.Attempt
	// Moves are those that are to be rewritten. They need no Readings.
	Moves notation.MoveList
	// Before is the puzzle on which moves were made to get this one, if any were.
	Before solver.Puzzle
	// Step is how many moves of a shortest solution to make, if the verb shows a position.
	Step int
	// Dealt says that the bot chose the board, and Distance is its, or game.AnyDistance.
	Dealt    bool
	Distance int
	// Batch has the boards, in place of Readings, if several were Ordered. It has fewer if the time ran out.
	Batch   []solver.Puzzle
	Ordered int

	// FromImage says that the boards were read in an image.
	FromImage bool
	// Image is that of Readings that are Unsure, and that of a picture puzzle from then on.
	Image memory.Image
	// PicturedGoal is the goal that the image shows for its one board, or the zero Board.
	PicturedGoal solver.Board
	// Unsure says that the Readings must be confirmed before any is answered,
	// and Doubtful lists the cells of the first that may be wrong.
	Unsure   bool
	Doubtful []int
	// Meanings has a clause for each Reading of a text that is Unsure, which tells it from the others.
	Meanings []phrase.Phrase

	// Source has the sentences that say where the board came from, if it was not typed.
	Source []string
	// Private says that only the asker has seen the board.
	Private bool
	// Help says what the moves that are about to be shown mean for the daily puzzle.
	Help daily.Help
	// Withheld says that the verb is no help, and the puzzle may be an open round's.
	// So the reply has none of its moves.
	Withheld bool

	// Err says why the question cannot be answered.
	Err error
	// Faulty has the cells of a board that a correction may yet mend.
	Faulty *memory.Cells
	// NamedGoal is a goal that the message names, which holds for the asker's next boards.
	NamedGoal *notation.Goal
	// TriedBoard says that the message itself had a board or a file, even if that was of no use.
	TriedBoard bool
}

// Puzzle returns the one that is meant, or the zero Puzzle if there is not exactly one.
func (s Subject) Puzzle() solver.Puzzle {
	if len(s.Readings) != 1 || s.Unsure {
		return solver.Puzzle{}
	}
	return s.Readings[0].Puzzle
}

// GoalAssumed reports whether any board came without a goal.
func (s Subject) GoalAssumed() bool {
	return slices.ContainsFunc(s.Readings, func(r notation.Reading) bool { return !r.GoalGiven })
}
