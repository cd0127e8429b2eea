package bot

import (
	"context"
	"fmt"

	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

func (b *Bot) path(ctx context.Context, request Request, puzzle solver.Puzzle) (Reply, error) {
	reply, err := b.withSolution(ctx, request, puzzle, func(_ context.Context, tiles []solver.Tile) (Reply, error) {
		reply := answerWithButtons(puzzle, tiles)
		if solved(puzzle) {
			return reply, nil
		}
		return reply.noting(
			listMoves(puzzle.Board, tiles),
			"Tile letters (U = the tile moves up): "+notation.Letters(puzzle.Board, tiles, notation.TileLetters),
			"Blank letters (u = the blank moves up): "+notation.Letters(puzzle.Board, tiles, notation.BlankLetters),
			b.countSolutions(puzzle),
		), nil
	})
	return reply.noting(b.assist(ctx, request, puzzle)), err
}

func listMoves(board solver.Board, tiles []solver.Tile) string {
	return "Slide: " + notation.Arrows(board, tiles)
}

func (b *Bot) countSolutions(puzzle solver.Puzzle) string {
	switch count, known := b.solver.CountSolutions(puzzle); {
	case !known:
		return ""
	case count == 1:
		return "This is the only optimal solution."
	default:
		return fmt.Sprintf("This is one of %d optimal solutions.", count)
	}
}
