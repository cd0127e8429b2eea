package bot

import (
	"context"

	"puzzlebot/bot/internal/payload"
	"puzzlebot/solver"
)

func (b *Bot) solve(ctx context.Context, request Request, puzzle solver.Puzzle) (Reply, error) {
	return b.withSolution(ctx, request, puzzle, func(_ context.Context, tiles []solver.Tile) (Reply, error) {
		return answerWithButtons(puzzle, tiles), nil
	})
}

// withSolution replies with what show makes of a shortest solution, or else
// with why there is none.
func (b *Bot) withSolution(ctx context.Context, request Request, puzzle solver.Puzzle,
	show func(context.Context, []solver.Tile) (Reply, error),
) (Reply, error) {
	return b.search(ctx, request, puzzle, func(ctx context.Context) (Reply, error) {
		solution, err := b.solver.Solve(ctx, puzzle)
		if err != nil {
			return Reply{}, err
		}
		return show(ctx, solution.Tiles)
	})
}

func answerWithButtons(puzzle solver.Puzzle, tiles []solver.Tile) Reply {
	reply := answer(puzzle, len(tiles))
	if !solved(puzzle) {
		reply.Buttons = buttonRow(append(stepsButton(puzzle, tiles), playButton(puzzle)...)...)
	}
	return reply
}

func solveButton(label string, puzzle solver.Puzzle) Button {
	return button(label, payload.For(actionSolve).Puzzle(puzzle))
}
