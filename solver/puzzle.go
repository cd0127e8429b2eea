package solver

// A Puzzle asks for the way from Board to Goal, which have the same size.
type Puzzle struct {
	Board, Goal Board
}
