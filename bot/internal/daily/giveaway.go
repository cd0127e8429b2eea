package daily

import (
	"context"
	"slices"

	"puzzlebot/bot/store"
	"puzzlebot/solver"
)

// Beyond these numbers of moves, a puzzle shares a solution with a round's board by chance, or not at all.
const (
	nearestToGoal  = 10
	farthestAside  = 4
	farthestBefore = 6
	farthestGoal   = 10
	// A 4x4 has room for more.
	nearestToGoal4x4 = 20
	farthestAside4x4 = 16
)

// givesAway reports whether the moves of puzzle would help with an attempt. One that
// is final has only its board left to give away, to others.
func (g *Games) givesAway(ctx context.Context, puzzle solver.Puzzle, p Play) bool {
	if p.DailyBoard == (store.DailyBoard{}) {
		return false
	}
	if p.Final() {
		p.Tiles = nil
	}
	passed := boardsOn(p.Board, p.Tiles)
	if p.Kind == store.FewestMoves {
		boards := standingFor(puzzle)
		return anyNear(boards, []solver.Board{p.Board}, farthestAside4x4) ||
			anyNear(boards, g.onTheWay(p.Round, p.DailyBoard), farthestAside) ||
			anyNear(boards, slices.DeleteFunc(passed, isCommon), 1)
	}
	reversed := solver.Puzzle{Board: puzzle.Goal, Goal: puzzle.Board}
	return anyNear(undisguised(puzzle), passed, 1) ||
		g.isOnTheWay(ctx, puzzle, p.DailyBoard) ||
		g.isOnTheWay(ctx, reversed, p.DailyBoard)
}

// standingFor returns the positions with which the moves of a 4x4 puzzle may help. So
// few are met by chance that the puzzle's own two count, whatever the other one is.
func standingFor(puzzle solver.Puzzle) []solver.Board {
	return append(undisguised(puzzle), puzzle.Board, puzzle.Goal)
}

// isCommon reports whether a position is so near the goal that many solutions pass through it.
func isCommon(board solver.Board) bool {
	return Puzzle(store.DailyBoard{Board: board}).Manhattan() < nearestToGoal
}

// boardsOn returns a board, and what becomes of it after each of some legal moves.
func boardsOn(board solver.Board, tiles []solver.Tile) []solver.Board {
	boards := []solver.Board{board}
	for _, tile := range tiles {
		board, _ = board.Slide(tile)
		boards = append(boards, board)
	}
	return boards
}

// isOnTheWay reports whether a 3x3 puzzle's goal is near the day's, and its board either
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
