package daily

import (
	"context"
	"slices"

	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/store"
	"puzzlebot/solver"
)

// Beyond these numbers of moves, a puzzle shares a solution with the day's board by chance, or not at all.
const (
	nearestToGoal  = 10
	farthestAside  = 4
	farthestBefore = 6
	farthestGoal   = 10
)

// givesAway reports whether the moves of puzzle would help with a round. One that
// is finished has only its board left to give away, to others.
func (g *Games) givesAway(ctx context.Context, puzzle solver.Puzzle, p Play) bool {
	if p.DailyBoard == (store.DailyBoard{}) {
		return false
	}
	moves := p.Tiles
	if !p.Finished.IsZero() {
		moves = nil
	}
	near := shapesNear(puzzle)
	isNear := func(position solver.Puzzle) bool { return slices.Contains(near, shapeOf(position)) }
	passed := game.Positions(Puzzle(p.DailyBoard), moves)
	reversed := solver.Puzzle{Board: puzzle.Goal, Goal: puzzle.Board}
	return slices.ContainsFunc(passed, isNear) ||
		g.isOnTheWay(ctx, puzzle, p.DailyBoard) ||
		g.isOnTheWay(ctx, reversed, p.DailyBoard)
}

// isOnTheWay reports whether puzzle's goal is near the day's, and its board either
// near the day's too, or on one shortest solution with it.
func (g *Games) isOnTheWay(ctx context.Context, puzzle solver.Puzzle, daily store.DailyBoard) bool {
	distance := func(from, to solver.Board) int {
		moves, _ := g.Solver.Distance(ctx, solver.Puzzle{Board: from, Goal: to}) // a look-up, which cannot fail
		return moves
	}
	goal := Puzzle(daily).Goal
	left := distance(puzzle.Board, goal)
	if left < nearestToGoal || left > daily.Par+farthestBefore || distance(puzzle.Goal, goal) > farthestGoal {
		return false
	}
	apart := distance(puzzle.Board, daily.Board)
	return apart <= farthestAside || apart == max(left, daily.Par)-min(left, daily.Par)
}
