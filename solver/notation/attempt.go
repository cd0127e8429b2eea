package notation

import (
	"errors"

	"puzzlebot/solver"
	"puzzlebot/solver/notation/internal/moves"
	"puzzlebot/solver/phrase"
)

// ErrNoMoves means that a text has a board, but nothing after it to check.
var ErrNoMoves = moves.ErrNone

// An Attempt is a puzzle and someone's moves, replayed as far as they are legal.
type Attempt struct {
	Reading
	Convention Convention
	// Tiles are the tiles that slide, up to the first illegal move.
	Tiles []solver.Tile
	// Fault says why move len(Tiles)+1 cannot be made, unless the attempt is Legal.
	Fault phrase.Phrase
	// Written counts the moves in the text, with repeats spelt out.
	Written int
	// Claim is not nil if the text gives only the fewest moves, or -1.
	Claim *int
	// Trace is set if the moves were worked out from a sequence of boards.
	Trace bool
	// Findings are sentences on how directions were read, and on any other way
	// in which the moves would solve the board. For a Claim they say why it is
	// wrong, if that is plain without a search.
	Findings []phrase.Phrase

	style moves.Style
}

// Legal reports whether every move could be made.
func (a Attempt) Legal() bool { return len(a.Tiles) == a.Written }

// Spell writes the move of a tile on board as the attempt's author would have.
func (a Attempt) Spell(board solver.Board, tile solver.Tile) string {
	return a.style.Write(board, tile)
}

// readAttempt reads "BOARD: MOVES". For moves with no board, its error is ErrNoBoard.
func readAttempt(src *source, fallback Goal) (Attempt, error) {
	boards, err := src.boards()
	if err != nil {
		return Attempt{}, err
	}
	a := attemptText{source: src, fallback: fallback, placed: boards}
	a.whole, a.wholeErr = src.read(len(src.text), fallback) // cheap now, since boards has just scanned it
	if boards != nil {
		if attempt, err := a.readAfterBoard(); !errors.Is(err, ErrNoMoves) && !errors.Is(err, errOnlyGoal) {
			return attempt, err
		}
	}
	return a.readUnmarked()
}

func newAttempt(reading Reading, r moves.Replay) *Attempt {
	a := &Attempt{
		Reading: reading, Tiles: r.Tiles, Fault: r.Fault, Written: r.Written,
		Claim: r.Claim, Trace: r.Trace, Findings: r.Findings, style: r.Style,
	}
	switch {
	case r.Numbered || !r.Directed:
	case r.Blank:
		a.Convention = BlankLetters
	default:
		a.Convention = TileLetters
	}
	a.note(r.Remarks...)
	return a
}

// attemptIn returns the trace or solution in a text that asks for no check, or
// nil. It must not take prose for moves, so they have to solve the board or be many.
func attemptIn(src *source, contents Contents) *Attempt {
	const many = 6
	reading := contents.Readings[0]
	if contents.Trace != nil {
		r, err := moves.Follow(contents.Trace, reading.Puzzle)
		if err != nil {
			return nil
		}
		return newAttempt(reading, r)
	}
	boards, err := src.boards()
	if err != nil || boards == nil || len(contents.Readings) > 1 {
		return nil
	}
	text, _ := attemptText{source: src, placed: boards}.after(boards[0].to)
	r, err := moves.Read(text[moves.Start(text):], reading.Puzzle)
	if err == nil && (r.Arrives(reading.Puzzle) && r.Written > 1 || r.Directed && r.Written >= many) {
		return newAttempt(reading, r)
	}
	return nil
}
