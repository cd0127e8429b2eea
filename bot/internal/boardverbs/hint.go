package boardverbs

import (
	"context"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
	"puzzlebot/solver/phrase"
)

// Hint gives every best next move, privately.
func (v *Verbs) Hint(ctx context.Context, q *question.Question, puzzle solver.Puzzle) (chat.Reply, error) {
	if game.Solved(puzzle) {
		return answer(q, puzzle, 0).Privately(), nil
	}
	if q.Exposed && puzzle.Solvable() {
		return offer(q, puzzle, q.Say("Press for a hint that only you will see"), buttons.OnPuzzle(q.Say("Hint"), buttons.Hint, puzzle)), nil
	}
	var tiles []solver.Tile
	reply, err := v.search(ctx, q, puzzle, func(ctx context.Context) (err error) {
		tiles, err = v.solver.BestMoves(ctx, puzzle)
		return err
	}, func(_ context.Context, best *fallback) (chat.Reply, error) {
		reply := chat.Reply{Block: q.Draw(puzzle)}
		if best != nil {
			if tiles = best.Tiles[:1]; !best.Optimal() {
				reply.Text = q.Say("That begins a solution of %s, which may not be the shortest.", words.Moves(len(best.Tiles)))
			}
		}
		moves := make([]phrase.Phrase, len(tiles))
		for i, tile := range tiles {
			moves[i] = words.Move(puzzle.Board, tile)
		}
		reply.Headline = q.Say("Slide %s", phrase.Or(moves...))
		return reply, nil
	})
	return reply.Note(v.daily.Help(ctx, q, puzzle)).Privately(), err
}
