package bot

import (
	"context"

	"puzzlebot/bot/internal/payload"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

func (b *Bot) hint(ctx context.Context, request Request, puzzle solver.Puzzle) (Reply, error) {
	if solved(puzzle) {
		return answer(puzzle, 0).privately(), nil
	}
	if request.Exposed && puzzle.Solvable() {
		return offerHint(puzzle), nil
	}
	reply, err := b.search(ctx, request, puzzle, func(ctx context.Context) (Reply, error) {
		tiles, err := b.solver.BestMoves(ctx, puzzle)
		if err != nil {
			return Reply{}, err
		}
		moves := make([]string, len(tiles))
		for i, tile := range tiles {
			moves[i] = describeMove(puzzle.Board, tile)
		}
		return Reply{Headline: "Slide " + enumerate(moves, "or"), Block: notation.Draw(puzzle)}, nil
	})
	return reply.noting(b.assist(ctx, request, puzzle)).privately(), err
}

// offerHint stands in for a hint where everyone would see it.
func offerHint(puzzle solver.Puzzle) Reply {
	buttons := buttonRow(hintButton(puzzle))
	if buttons == nil {
		return refusal("Everyone would see the hint here", "Ask with /puzzle or in a direct message.")
	}
	return Reply{Headline: "Press for a hint that only you will see", Block: notation.Draw(puzzle), Buttons: buttons}
}

func hintButton(puzzle solver.Puzzle) Button {
	return button("Hint", payload.For(actionHint).Puzzle(puzzle))
}
