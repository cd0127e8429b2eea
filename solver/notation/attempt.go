package notation

import (
	"slices"

	"puzzlebot/solver"
	"puzzlebot/solver/notation/internal/moves"
	"puzzlebot/solver/phrase"
)

// ErrNoMoves means that a text has a board, but nothing after it to check.
var ErrNoMoves = moves.ErrNone

// An Attempt is a puzzle and someone's moves, replayed as far as they are legal.
//
// The moves are tile numbers, letters with repeats, direction words, arrows or a
// sequence of boards, with any labels and counts beside them. Directions are the
// tile's or the blank's, whichever gets further, unless the moves begin with
// "tile" or "blank".
type Attempt struct {
	Reading
	Convention Convention
	// Tiles are the tiles that slide, up to the first illegal move.
	Tiles []solver.Tile
	// Fault says why move len(Tiles)+1 cannot be made, unless the attempt is Legal.
	Fault phrase.Phrase
	// Omission is not nil if steps are left out. Tiles then stop at the first such place.
	Omission *Omission
	// Written counts the moves in the text, with repeats spelt out.
	Written int
	// Claim is not nil if the text gives only the fewest moves, or -1.
	Claim *int
	// Trace is set if the moves were worked out from a sequence of boards.
	Trace bool
	// GoalGuessed is set if the goal is only the trace's last board, and no usual one.
	GoalGuessed bool
	// Findings are sentences on how directions were read, and on any other way
	// in which the moves would solve the board. For a Claim they say why it is
	// wrong, if that is plain without a search.
	Findings []phrase.Phrase
	// Others are the further solutions in the text, for this puzzle or their own.
	// What was assumed of each is among its Findings.
	Others []Attempt

	style moves.Style
}

// An Omission tells of steps that a text leaves out, as with "...".
type Omission = moves.Omission

// Legal reports whether every move could be made, up to any steps that are left out.
func (a Attempt) Legal() bool {
	return moves.Replay{Tiles: a.Tiles, Written: a.Written, Omission: a.Omission}.Legal()
}

// Spell writes the moves that slide tiles in turn from a board, as the attempt's author would have.
func (a Attempt) Spell(board solver.Board, tiles ...solver.Tile) string {
	return a.style.Sequence(board, tiles).String()
}

// MoveList returns the moves that could be made.
func (a Attempt) MoveList() MoveList { return a.style.Sequence(a.Puzzle.Board, a.Tiles) }

// newAttempt joins a puzzle and the replay of the moves that are written between two offsets.
func newAttempt(reading Reading, r moves.Replay, from, to int) Attempt {
	var others []Attempt
	for _, other := range r.Others {
		other.Findings, other.Remarks = slices.Concat(other.Findings, other.Remarks), nil
		others = append(others, newAttempt(reading, other, from, to))
	}
	reading.note(r.Remarks...)
	reading.usage = reading.usage.WithMoves(from, to)
	return Attempt{
		Reading:    reading,
		Convention: conventionOf(r.Style),
		Tiles:      r.Tiles,
		Fault:      r.Fault,
		Omission:   r.Omission,
		Written:    r.Written,
		Claim:      r.Claim,
		Trace:      r.Trace,
		Findings:   r.Findings,
		Others:     others,
		style:      r.Style,
	}
}

// conventionOf returns the nearest to a style.
func conventionOf(style moves.Style) Convention {
	isBlanks := style.Blank && !style.Numbered
	switch {
	case !style.Directed:
		return TileNumbers
	case style.InWords() && isBlanks:
		return BlankWords
	case style.InWords():
		return TileWords
	case isBlanks:
		return BlankLetters
	case style.Numbered, style.InArrows():
		return TileArrows
	default:
		return TileLetters
	}
}
