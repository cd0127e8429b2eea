package game

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"puzzlebot/solver"
)

// AnyDistance asks for a board at random from all that are solvable.
const AnyDistance = -1

// walkMovesPerCell keeps a walk short of a random board's distance, near which
// it would meet ever more dead ends and ever slower searches.
const walkMovesPerCell = 3

// ErrOversized is the error for an exact distance on an Oversized board.
var ErrOversized = errors.New("too large for an exact distance")

// A RangeError says that no board can be dealt at the distance ordered.
type RangeError struct{ Farthest int }

func (e *RangeError) Error() string { return fmt.Sprintf("not from 0 to %d moves", e.Farthest) }

// Distance settles how far from its goal the board is to be.
func (o Order) Distance(s *solver.Solver) (int, error) {
	size := o.Goal.Size()
	farthest, tabled := s.Diameter(o.Goal)
	switch {
	case tabled && o.distance == nil:
		o.distance = quartersOfTheWay(medium)
	case o.distance == nil:
		return AnyDistance, nil
	case Oversized(size):
		return 0, ErrOversized
	case !tabled:
		farthest = walkMovesPerCell * size.Cells()
	}
	distance := o.distance(farthest)
	if distance < 0 || distance > farthest {
		return 0, &RangeError{farthest}
	}
	return distance, nil
}

// Deal returns a new puzzle whose board is distance moves from goal.
func Deal(ctx context.Context, s *solver.Solver, goal solver.Board, distance int) (puzzle solver.Puzzle, err error) {
	rng := rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	puzzle.Goal = goal
	switch {
	case distance == AnyDistance:
		puzzle.Board = solver.RandomBoard(goal, rng)
	case !goal.Size().Tabled():
		return walkAway(ctx, s, solver.Puzzle{Board: goal, Goal: goal}, 0, distance, rng)
	default:
		puzzle.Board, err = s.Scramble(goal, distance, rng)
	}
	return puzzle, err
}

// DealBatch deals so many puzzles, which differ unless few boards are at that
// distance. With an error it returns those that it had dealt.
func DealBatch(ctx context.Context, s *solver.Solver, goal solver.Board, distance, boards int,
) (batch []solver.Puzzle, err error) {
	const triesForANewOne = 30
	for repeats := 0; len(batch) < boards; {
		puzzle, err := Deal(ctx, s, goal, distance)
		if err != nil {
			return batch, err
		}
		switch {
		case !slices.Contains(batch, puzzle):
			batch, repeats = append(batch, puzzle), 0
		case repeats >= triesForANewOne:
			batch = append(batch, puzzle)
		default:
			repeats++
		}
	}
	return batch, nil
}

var errDeadEnd = errors.New("no move leads further from the goal")

// walkAway makes random moves that each lead away from the goal, backing out of dead ends.
func walkAway(ctx context.Context, s *solver.Solver, from solver.Puzzle,
	distance, wanted int, rng *rand.Rand,
) (solver.Puzzle, error) {
	if distance == wanted {
		return from, nil
	}
	for _, direction := range rng.Perm(4) {
		tile, movable := from.Board.Mover(solver.Direction(direction))
		if !movable {
			continue
		}
		next := After(from, tile)
		reached, err := s.Distance(ctx, next)
		if err != nil {
			return solver.Puzzle{}, err
		}
		if reached < distance {
			continue
		}
		if end, err := walkAway(ctx, s, next, reached, wanted, rng); !errors.Is(err, errDeadEnd) {
			return end, err
		}
	}
	return solver.Puzzle{}, errDeadEnd
}
