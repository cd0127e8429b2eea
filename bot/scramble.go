package bot

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

func (b *Bot) scramble(ctx context.Context, request Request, arguments string) (Reply, error) {
	// Speed-sliders label a board "scramble:", and then want it solved.
	return b.dealOrRead(ctx, request, arguments, b.showScramble, b.solve)
}

func (b *Bot) showScramble(ctx context.Context, _ Request, puzzle solver.Puzzle) (Reply, error) {
	size := puzzle.Board.Size()
	reply := Reply{
		Headline: fmt.Sprintf("A random solvable %s board", size),
		Block:    notation.Draw(puzzle),
		Text:     "To copy: " + puzzle.Board.String(),
		Buttons:  buttonRow(append(playButton(puzzle), solveButton("Solve", puzzle))...),
	}
	if name := notation.GoalName(puzzle.Goal); name == "" {
		reply.Text += " to " + puzzle.Goal.String()
	} else if puzzle.Goal != solver.Standard(size) {
		reply.Text += " to " + name
	}
	if !size.Tabled() {
		return reply, nil
	}
	moves, err := b.solver.Distance(ctx, puzzle)
	reply.Headline = "A scramble that takes " + plural(moves, "move")
	return reply, err
}

// dealOrRead passes on a new board if the arguments order one, or else the board that they give.
func (b *Bot) dealOrRead(ctx context.Context, request Request, arguments string, dealt, given puzzleFunc) (Reply, error) {
	wanted, err := readOrder(arguments)
	if errors.Is(err, errNoOrder) {
		if _, err := notation.Read(arguments, notation.Goal{}); !errors.Is(err, notation.ErrNoBoard) {
			return onBoard(given)(ctx, request, arguments)
		}
	}
	var board solver.Board
	if err == nil {
		board, err = b.deal(wanted)
	}
	if err != nil {
		return refusal("I can't deal that", sentence(err)), nil
	}
	return dealt(ctx, request, solver.Puzzle{Board: board, Goal: wanted.goal})
}

// deal words its errors for the user.
func (b *Bot) deal(wanted order) (solver.Board, error) {
	size, rng := wanted.goal.Size(), newRandom()
	diameter, tabled := b.solver.Diameter(wanted.goal)
	if !tabled {
		if wanted.distance != nil {
			return solver.Board{}, fmt.Errorf(
				"exact distances are for boards of up to 10 cells; ask for just %q to get a random solvable one", size)
		}
		return solver.RandomBoard(wanted.goal, rng), nil
	}
	if wanted.distance == nil {
		wanted.distance = quartersOfDiameter(medium)
	}
	distance := wanted.distance(diameter)
	if distance < 0 || distance > diameter {
		return solver.Board{}, fmt.Errorf("a %s board is from 0 to %d moves from this goal", size, diameter)
	}
	return b.solver.Scramble(wanted.goal, distance, rng)
}

// newRandom returns a generator for one goroutine's use.
func newRandom() *rand.Rand { return rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())) }
