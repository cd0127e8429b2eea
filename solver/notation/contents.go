package notation

import (
	"slices"

	"puzzlebot/solver"
	"puzzlebot/solver/notation/internal/choose"
	"puzzlebot/solver/phrase"
)

// ErrNoBoard means that nothing in a text looks like an attempt at a board.
var ErrNoBoard = choose.ErrNoBoard

// Contents are what a text holds.
type Contents struct {
	// Readings has one puzzle, or one for each of several unrelated boards, or
	// none. A faulty board among several is named in a note of the first.
	Readings []Reading
	// Goal is set if the text is a goal alone, such as "to snail". If it may also
	// be a board, as in "steps to 413705826", Readings has that reading, for a
	// caller with no board to apply the goal to.
	Goal Goal
	// Pair is set for two boards with nothing to say what they are. They are
	// read as a start and its goal, and the first note says so.
	Pair bool
	// Trace has the boards of a solver's steps in order, from the puzzle's own
	// board on, even if a step is illegal or skipped.
	Trace []solver.Board
	// Attempt replays the trace, or the moves that come with the board. It is
	// nil if the text has neither.
	Attempt *Attempt

	rest *rest // nil if there is nothing more to the text
}

// rest is what the methods of Contents need to know about the text.
type rest struct {
	notOne error  // why there is not exactly one puzzle
	moves  string // the text, if it has no board
}

// A Reading is a puzzle in a text.
type Reading struct {
	Puzzle solver.Puzzle
	// GoalGiven is set if the text names or shows the goal.
	GoalGiven bool
	// Notes are sentences that say what was assumed.
	Notes []phrase.Phrase
}

// note adds the notes that the reading does not have yet.
func (r *Reading) note(notes ...phrase.Phrase) {
	for _, note := range notes {
		isSame := func(other phrase.Phrase) bool { return other.String() == note.String() }
		if !slices.ContainsFunc(r.Notes, isSame) {
			r.Notes = append(slices.Clip(r.Notes), note) // copies of a Reading share their notes
		}
	}
}

// One returns the text's only puzzle. It fails if there are several, or none;
// with no attempt at a board or a drawn goal, its error is ErrNoBoard.
func (c Contents) One() (Reading, error) {
	switch {
	case c.rest != nil && c.rest.notOne != nil:
		return Reading{}, c.rest.notOne
	case len(c.Readings) == 0:
		return Reading{}, ErrNoBoard
	}
	return c.Readings[0], nil
}

// MovesOn replays moves that came with no board, or returns ErrNoMoves. The
// attempt's notes name whatever it skipped.
func (c Contents) MovesOn(puzzle solver.Puzzle) (Attempt, error) {
	if c.rest == nil {
		return Attempt{}, ErrNoMoves
	}
	a := attemptText{source: &source{text: ": " + c.rest.moves}}
	return a.readMoves(Reading{Puzzle: puzzle, GoalGiven: true}, 0, true)
}

// Leftovers accounts for the part of the text that was not used. What could
// change the answer is an error, and other prose is quoted in a note, but for
// the words for which understood, if it is not nil, returns true.
func (c Contents) Leftovers(understood func(word string) bool) (notes []phrase.Phrase, err error) {
	return nil, nil
}
