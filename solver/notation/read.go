package notation

import (
	"errors"
	"slices"

	"puzzlebot/solver"
	"puzzlebot/solver/notation/internal/choose"
	"puzzlebot/solver/phrase"
)

// MaxText is the most bytes that are read as one puzzle.
const MaxText = 64 << 10

// Hints are what the caller knows beside the text.
type Hints struct {
	// Goal is for a board that names none. It also helps with flat lists,
	// scrambles and traces that are cut short. A board that it does not fit gets
	// the standard goal.
	Goal Goal
	// Moves says that the writer asked for a check, so what follows the board is
	// moves or a claimed count.
	Moves bool
}

// Read finds the puzzles and moves in a text. A text with no attempt at a board
// has no Readings, and is no error. Errors are worded for whoever wrote the text.
func Read(text string, hints Hints) (Contents, error) {
	// Read is small enough to be inlined, which keeps this array on the caller's stack.
	return read(text, hints, new([1]Reading))
}

// read puts the reading of a plain line in room.
func read(text string, hints Hints, room *[1]Reading) (Contents, error) {
	puzzle, goalSize := &room[0].Puzzle, hints.Goal.board.Size()
	// A goal that is not square may give a flat list its shape.
	if goalSize.Rows == goalSize.Cols && readPlain(text, &puzzle.Board) {
		puzzle.Goal = hints.Goal.orStandard(puzzle.Board.Size())
		return Contents{Readings: room[:]}, nil
	}
	return readFully(text, hints)
}

func readFully(text string, hints Hints) (Contents, error) {
	src, err := newPuzzleSource(text, hints.Goal)
	if err != nil {
		return Contents{}, err
	}
	if hints.Moves {
		switch attempt, err := readAttempt(src, hints.Goal); {
		case err == nil:
			return Contents{Readings: []Reading{attempt.Reading}, Attempt: &attempt}, nil
		case errors.Is(err, ErrNoBoard):
			contents, _ := readPuzzles(src, hints.Goal) // moves may look like a faulty board
			return Contents{Goal: contents.Goal, rest: &rest{moves: src.text}}, nil
		case !errors.Is(err, ErrNoMoves) && !errors.Is(err, errOnlyGoal):
			return Contents{}, err
		}
	}
	return readPuzzles(src, hints.Goal)
}

func readPuzzles(src *source, fallback Goal) (Contents, error) {
	found, err := src.scan(len(src.text))
	if err != nil {
		return Contents{}, err
	}
	choice, err := choose.Puzzles(found.tokens, found.grids, fallback.chosen())
	goal := choose.FollowUp(found.tokens, found.grids)
	contents := Contents{Goal: Goal{goal.Name, goal.Board}, Pair: choice.Pair, Trace: choice.Trace}
	switch {
	case errors.Is(err, ErrNoBoard):
		contents.rest = &rest{moves: src.text}
		return contents, nil
	case err != nil && contents.Goal != Goal{}:
		contents.rest = &rest{notOne: err}
		return contents, nil
	case err != nil:
		return Contents{}, err
	}
	for _, p := range choice.Puzzles {
		if choice.Pair {
			p.Notes = slices.Insert(p.Notes, 0, choose.InOrder())
		}
		reading, err := src.readingOf(p, fallback)
		if err != nil {
			return Contents{}, err
		}
		contents.Readings = append(contents.Readings, reading)
	}
	contents.rest = &rest{notOne: choice.Several}
	contents.Attempt = attemptIn(src, contents)
	return contents, nil
}

// readingOf gives a puzzle its goal.
func (s *source) readingOf(p choose.Puzzle, fallback Goal) (reading Reading, err error) {
	size := p.Board.Size()
	reading.Puzzle = solver.Puzzle{Board: p.Board, Goal: fallback.orStandard(size)}
	reading.GoalGiven = p.Goal != choose.Goal{}
	reading.note(s.notes...)
	reading.note(p.Notes...)
	if !reading.GoalGiven {
		return reading, nil
	}
	if reading.Puzzle.Goal, err = p.Goal.For(size); err != nil {
		return Reading{}, err
	}
	if set, _ := fallback.For(size); fallback != (Goal{}) && set != reading.Puzzle.Goal {
		reading.note(phrase.New("The text has a goal of its own, which I used instead of the one that was set."))
	}
	return reading, nil
}
