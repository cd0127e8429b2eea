package notation

import (
	"puzzlebot/solver/notation/internal/clean"
	"puzzlebot/solver/notation/internal/moves"
	"puzzlebot/solver/phrase"
)

// Moves returns the Contents of a text that is known to have only moves or a count, for MovesOn.
func Moves(text string) Contents { return Contents{rest: &remainder{moves: text}} }

// LeavesOut reports whether the text between two moves says that steps are left out there.
func LeavesOut(between string) bool { return moves.TrailsOff(clean.Text(between)) }

// A MoveList is moves that can be simplified, reversed or flipped, and written in their author's notation.
type MoveList = moves.Sequence

// ReadMoveList reads moves that have no board, in any notation of an Attempt but boards and labels. The notes
// say what was assumed or skipped. A caller that has understood the words round the moves gets none for those.
func ReadMoveList(text string, proseUnderstood bool) (list MoveList, notes []phrase.Phrase, err error) {
	return moves.ReadAlone(clean.WithoutFences(clean.Text(text)), proseUnderstood)
}
