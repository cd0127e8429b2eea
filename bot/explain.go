package bot

import (
	"context"
	"fmt"

	"puzzlebot/solver"
)

func (b *Bot) explain(ctx context.Context, request Request, puzzle solver.Puzzle) (Reply, error) {
	reply, err := b.withSolution(ctx, request, puzzle, func(_ context.Context, tiles []solver.Tile) (Reply, error) {
		return answerWithButtons(puzzle, tiles).noting(fmt.Sprintf("True distance: %d", len(tiles))), nil
	})
	manhattan, withConflicts := puzzle.Manhattan(), puzzle.LinearConflict()
	// These need no search, so they are given even when one does not finish.
	return reply.noting(
		fmt.Sprintf("Inversions: %d (the goal has %d)", puzzle.Board.Inversions(), puzzle.Goal.Inversions()),
		fmt.Sprintf("Hamming: %d", puzzle.Hamming()),
		fmt.Sprintf("Manhattan: %d", manhattan),
		fmt.Sprintf("Linear conflict: %d (Manhattan + %d)", withConflicts, withConflicts-manhattan),
		"The blank counts in none of these.",
	), err
}
