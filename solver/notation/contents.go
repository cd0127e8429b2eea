package notation

import (
	"cmp"

	"puzzlebot/solver"
	"puzzlebot/solver/notation/internal/choose"
	"puzzlebot/solver/notation/internal/clean"
	"puzzlebot/solver/notation/internal/leftover"
	"puzzlebot/solver/notation/internal/lex"
	"puzzlebot/solver/notation/internal/moves"
	"puzzlebot/solver/phrase"
)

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

	rest *remainder // nil if there is nothing more to the text
}

// A remainder is what the methods of Contents need to know about the text.
type remainder struct {
	notOne error  // why there is not exactly one puzzle
	moves  string // the text, if it has no board
	text   leftover.Text
}

// keepForLeftovers records the text's tokens, and what the contents make of them.
func (c Contents) keepForLeftovers(tokens []lex.Token) {
	text := &c.rest.text
	text.Tokens = tokens
	if c.Attempt != nil {
		text.Usage = c.Attempt.usage
	}
	for _, r := range c.Readings {
		text.Board = cmp.Or(text.Board, r.Puzzle.Board)
		text.Names |= choose.Goal{Board: r.Puzzle.Goal}.Names()
	}
	switch {
	case c.Goal != Goal{}:
		text.Names |= c.Goal.chosen.Names()
	case c.Readings == nil:
		text.Names = lex.Names // there is no goal for one to differ from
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
	r, err := moves.Read(clean.WithoutFences(c.rest.moves), puzzle)
	if err != nil {
		return Attempt{}, err
	}
	return newAttempt(Reading{Puzzle: puzzle, GoalGiven: true}, r, 0, len(c.rest.moves)), nil
}

// Leftovers accounts for the part of the text that was not used, whether or not
// it has a board. What could change the answer is an error: a stray row, another
// goal, or a rule of another puzzle. Other numbers and prose get a short note
// each, which leaves out the words that the caller has understood. That function
// is given each word as it was written, and may be nil.
func (c Contents) Leftovers(understood func(word string) bool) (notes []phrase.Phrase, err error) {
	if c.rest == nil {
		return nil, nil
	}
	return c.rest.text.Account(understood)
}
