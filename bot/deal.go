package bot

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// A deal is a new puzzle, at the distance that was asked for.
type deal struct {
	solver.Puzzle
	distance int
}

const anyDistance = -1

// walkMovesPerCell keeps a walk short of a random board's distance, near which
// it would meet ever more dead ends and ever slower searches.
const walkMovesPerCell = 3

// dealOrRead passes on the board that the arguments give, or else a new one that they order.
func (b *Bot) dealOrRead(ctx context.Context, request Request, arguments string,
	given puzzleFunc, dealt func(deal) (Reply, error),
) (Reply, error) {
	wanted, err := readOrder(arguments)
	if errors.Is(err, errNoOrder) {
		switch reading, err := notation.Read(arguments, notation.Goal{}); {
		case err == nil:
			return runOn(ctx, request, reading, given)
		case !errors.Is(err, notation.ErrNoBoard):
			return unreadable(err), nil
		}
	}
	d := deal{Puzzle: solver.Puzzle{Goal: wanted.goal}}
	if err == nil {
		d.distance, err = b.distanceFor(wanted)
	}
	switch {
	case err != nil:
		return refusal("I can't deal that", sentence(err)), nil
	case d.distance == anyDistance:
		d.Board = solver.RandomBoard(d.Goal, newRandom())
	case !d.Goal.Size().Tabled():
		return b.dealByWalk(ctx, request, d, dealt)
	default:
		if d.Board, err = b.solver.Scramble(d.Goal, d.distance, newRandom()); err != nil {
			return Reply{}, err
		}
	}
	return dealt(d)
}

// distanceFor words its errors for the user.
func (b *Bot) distanceFor(wanted order) (int, error) {
	size := wanted.goal.Size()
	farthest, tabled := b.solver.Diameter(wanted.goal)
	offer := "a %s board is from 0 to %d moves from this goal"
	switch {
	case tabled && wanted.distance == nil:
		wanted.distance = quartersOfTheWay(medium)
	case wanted.distance == nil:
		return anyDistance, nil
	case outsize(size):
		return 0, fmt.Errorf("exact distances are for boards up to 4x4; ask for just %q to get a random solvable one", size)
	case !tabled:
		farthest, offer = walkMovesPerCell*size.Cells(), "I deal a %s board from 0 to %d moves from its goal, or else at random"
	}
	distance := wanted.distance(farthest)
	if distance < 0 || distance > farthest {
		return 0, fmt.Errorf(offer, size, farthest)
	}
	return distance, nil
}

// dealByWalk counts as the asker's search, but is short enough to be waited for.
func (b *Bot) dealByWalk(ctx context.Context, request Request, d deal, dealt func(deal) (Reply, error)) (Reply, error) {
	t, err := b.searches.admit(request.askerKey())
	if err != nil {
		return noRoomToSearch(t, err), nil
	}
	defer t.end()
	defer t.endWith(ctx)()
	d.Board, err = b.walkAway(t.ctx, deal{Puzzle: solver.Puzzle{Board: d.Goal, Goal: d.Goal}}, d.distance, newRandom())
	if _, stopped := errors.AsType[*solver.UnfinishedError](err); stopped {
		return Reply{Headline: "The search ended before I found such a board", Private: true, Outcome: Unfinished}, nil
	} else if err != nil {
		return Reply{}, err
	}
	return dealt(d)
}

var errDeadEnd = errors.New("no move leads further from the goal")

// walkAway makes random moves that each lose ground, backing out of dead ends.
func (b *Bot) walkAway(ctx context.Context, from deal, distance int, rng *rand.Rand) (solver.Board, error) {
	if from.distance == distance {
		return from.Board, nil
	}
	for _, direction := range rng.Perm(4) {
		tile, movable := from.Board.Mover(solver.Direction(direction))
		if !movable {
			continue
		}
		next := after(from.Puzzle, []solver.Tile{tile})
		reached, err := b.solver.Distance(ctx, next)
		if err != nil {
			return solver.Board{}, err
		}
		if reached < from.distance {
			continue
		}
		if board, err := b.walkAway(ctx, deal{next, reached}, distance, rng); !errors.Is(err, errDeadEnd) {
			return board, err
		}
	}
	return solver.Board{}, errDeadEnd
}

// newRandom returns a generator for one goroutine's use.
func newRandom() *rand.Rand { return rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())) }
