package resolve

// A Need is the kind of subject that a verb takes.
type Need int

// A board that a message lacks is looked for in earlier ones, except as noted.
const (
	Nothing Need = iota
	Board
	BoardAndAnyMoves
	BoardAndMoves
	OwnBoard   // with any moves; an earlier one only if the message points at it
	NewBoard   // one that is dealt
	BoardOrNew // dealt, unless the message has one or points at one
)
