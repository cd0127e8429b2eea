package bot

import (
	"context"
	"errors"
	"fmt"

	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

const wastedMovesNamed = 12

func (b *Bot) check(ctx context.Context, request Request, arguments string) (Reply, error) {
	attempt, err := notation.ReadAttempt(arguments)
	if err != nil {
		reply := refusal("I can't check that. Send a board, a colon and your moves:", sentence(err))
		reply.Block = "check " + sampleBoard + ": 2 5 6"
		return reply, nil
	}
	reply, err := b.search(ctx, request, attempt.Puzzle, func(ctx context.Context) (Reply, error) {
		grade, err := b.grade(ctx, attempt)
		return Reply{Block: notation.Draw(attempt.Puzzle), Text: grade}, err
	})
	// The replay needs no search, so its verdict leads even when one does not finish.
	return reply.amended(func(r *Reply) {
		r.Text = lines(conventionTaken(attempt.Convention), r.Headline, r.Text)
		r.Headline = verdict(attempt)
	}).noting(attempt.Notes...), err
}

func verdict(attempt notation.Attempt) string {
	switch {
	case attempt.Illegal != "":
		return fmt.Sprintf("Move %d is illegal: %s", len(attempt.Tiles)+1, attempt.Illegal)
	case solved(after(attempt.Puzzle, attempt.Tiles)):
		return "Solved in " + plural(len(attempt.Tiles), "move")
	default:
		return "Not solved after " + plural(len(attempt.Tiles), "move")
	}
}

func conventionTaken(convention notation.Convention) string {
	switch convention {
	case notation.TileLetters:
		return "I read the moves as the way each tile goes (U = the tile moves up)."
	case notation.BlankLetters:
		return "I read the moves as the way the blank goes (U = the blank moves up)."
	default:
		return "I read the moves as tile numbers."
	}
}

// grade compares the legal moves of an attempt with the optimum.
func (b *Bot) grade(ctx context.Context, attempt notation.Attempt) (string, error) {
	puzzle, tiles := attempt.Puzzle, attempt.Tiles
	optimum, err := b.solver.Distance(ctx, puzzle)
	if err != nil {
		return "", err
	}
	summary := fmt.Sprintf("The optimum is %d.", optimum)
	end := after(puzzle, tiles)
	if solved(end) && attempt.Illegal == "" {
		summary = compareWithOptimum(len(tiles), optimum)
	}

	left, err := b.solver.Distance(ctx, end)
	var wasted []int
	if err == nil {
		if !solved(end) && len(tiles) > 0 {
			summary += fmt.Sprintf(" After move %d the board is %s, %s from the goal.", len(tiles), end.Board, plural(left, "move"))
		}
		wasted, err = b.wastedMoves(ctx, attempt, checkpoint{0, optimum}, checkpoint{len(tiles), left})
	}
	// This search's lower bound is for a later board, so it must not be passed on.
	if _, unfinished := errors.AsType[*solver.UnfinishedError](err); unfinished {
		return lines(summary, "The search ended before I found which moves wasted ground."), nil
	}
	return lines(summary, describeWaste(attempt, wasted)), err
}

// A checkpoint is the distance that is left after some moves of an attempt.
type checkpoint struct{ moves, distance int }

// wastedMoves returns the indexes of the moves that led away from the goal.
// Every move gains or loses exactly one, so a stretch that gained or lost its
// whole length needs no search inside it, and any other is halved.
func (b *Bot) wastedMoves(ctx context.Context, attempt notation.Attempt, from, to checkpoint) (wasted []int, err error) {
	switch length := to.moves - from.moves; from.distance - to.distance {
	case length:
		return nil, nil
	case -length:
		for i := range length {
			wasted = append(wasted, from.moves+i)
		}
		return wasted, nil
	}
	middle := checkpoint{moves: (from.moves + to.moves) / 2}
	if middle.distance, err = b.solver.Distance(ctx, after(attempt.Puzzle, attempt.Tiles[:middle.moves])); err != nil {
		return nil, err
	}
	if wasted, err = b.wastedMoves(ctx, attempt, from, middle); err != nil {
		return nil, err
	}
	later, err := b.wastedMoves(ctx, attempt, middle, to)
	return append(wasted, later...), err
}

func describeWaste(attempt notation.Attempt, wasted []int) string {
	if len(wasted) == 0 {
		if len(attempt.Tiles) == 0 {
			return ""
		}
		return "No move wasted ground."
	}
	var named []string
	for _, i := range wasted[:min(len(wasted), wastedMovesNamed)] {
		board := after(attempt.Puzzle, attempt.Tiles[:i]).Board
		named = append(named, fmt.Sprintf("move %d (%s)", i+1, describeMove(board, attempt.Tiles[i])))
	}
	if more := len(wasted) - len(named); more > 0 {
		named = append(named, fmt.Sprintf("%d more", more))
	}
	return "Wasted ground, at a cost of 2 each: " + enumerate(named, "and") + "."
}
