package resolve

// A Need is the kind of subject that a verb takes.
type Need int

// A board that a message lacks is looked for in earlier ones, except as noted.
const (
	Nothing Need = iota
	Board
	BoardAndAnyMoves
	BoardAndMoves
	BoardAndClaim
	BoardAndStep
	OwnBoard   // with any moves; an earlier one only if the message points at it
	AnyBoard   // the message's own if it has just one, and otherwise none
	NewBoard   // one that is dealt
	BoardOrNew // dealt, unless the message has one or points at one
	MoveList   // on the message's own board, if it has one
)

// A Change is what a message does to an earlier board before it is answered.
type Change int

// Without an earlier board, NewGoal and UsualGoal fail with ErrOnlyGoal.
const (
	NoChange Change = iota
	AfterHint
	AfterMoves
	Correction
	NewGoal
	UsualGoal
)
