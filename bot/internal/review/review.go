// Package review finds where someone's moves lost ground, and what was better.
package review

import (
	"context"
	"slices"

	"puzzlebot/bot/internal/game"
	"puzzlebot/solver"
)

// Unknown is a distance that was not found.
const Unknown = -2

// listed keeps the review of a long solve to one screen of a phone.
const listed = 8

// A Review compares legal moves on a solvable puzzle with the fewest.
type Review struct {
	// Fewest moves solve the puzzle, and Left solve it after the moves. Each is Unknown until it is found.
	Fewest, Left int

	walk game.Walk
	// Where there are no complete tables, wrong moves are many and slow to find, so stretches are named.
	shortcuts shortcuts
	// route is a shortest way to the goal, and mistakes are the first wrong moves.
	// They are looked for only if the shortcuts leave some loss unexplained.
	route    *stretch
	mistakes []stretch
	finished bool
}

// A stretch is the moves from one index up to another, and better moves from the same board.
type stretch struct {
	from, to int
	better   []solver.Tile
}

func (s stretch) saves() int { return s.to - s.from - len(s.better) }

// New begins a review of the tiles that were slid on a puzzle.
func New(puzzle solver.Puzzle, tiles []solver.Tile) *Review {
	return &Review{Fewest: Unknown, Left: Unknown, walk: game.Walk{Puzzle: puzzle, Tiles: tiles}}
}

// Lost counts the moves that were made in vain, once Left is known. A move the wrong way loses two.
func (r *Review) Lost() int { return len(r.walk.Tiles) + r.Left - r.Fewest }

// Find does the searching. If ctx stops it, what it has found holds, and it may be called again.
// While Fewest is Unknown, the bound in an UnfinishedError is the puzzle's own.
func (r *Review) Find(ctx context.Context, s *solver.Solver) error {
	err := r.find(ctx, s)
	r.finished = err == nil
	return err
}

func (r *Review) find(ctx context.Context, s *solver.Solver) error {
	byStretch := !r.walk.Puzzle.Board.Size().Tabled()
	// This goes first, since it is quick even where the fewest moves are out of reach.
	if byStretch && !r.shortcuts.find(ctx, s, r.walk) {
		return &solver.UnfinishedError{} // with no bound, since the searches were of other puzzles
	}
	if err := r.Measure(ctx, s); err != nil {
		return err
	}
	switch {
	case r.shortcuts.saves() == r.Lost():
		return nil
	case byStretch && r.Left == 0:
		return r.findRoute(ctx, s)
	default:
		return r.findMistakes(ctx, s)
	}
}

// Measure is the part of Find that sets Fewest and Left.
func (r *Review) Measure(ctx context.Context, s *solver.Solver) error {
	if r.Fewest == Unknown {
		fewest, err := s.Distance(ctx, r.walk.Puzzle)
		if err != nil {
			return err
		}
		r.Fewest = fewest
	}
	if len(r.walk.Tiles) == 0 {
		r.Left = r.Fewest
	}
	if r.Left == Unknown {
		left, err := s.Distance(ctx, r.walk.At(len(r.walk.Tiles)))
		if err != nil {
			return err
		}
		r.Left = left
	}
	return nil
}

// Gains reports, for each move, whether it led towards the goal. Any other led away.
// Above ten cells that takes a search for about every second move near a wrong one.
func (r *Review) Gains(ctx context.Context, s *solver.Solver) ([]bool, error) {
	if err := r.Measure(ctx, s); err != nil {
		return nil, err
	}
	gains := slices.Repeat([]bool{true}, len(r.walk.Tiles))
	for index, err := range r.wrongMoves(ctx, s) {
		if err != nil {
			return nil, err
		}
		gains[index] = false
	}
	return gains, nil
}
