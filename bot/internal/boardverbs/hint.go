package boardverbs

import (
	"context"
	"slices"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
)

// Hint gives every best next move, beginning with the one that Path begins with.
func (v *Verbs) Hint(ctx context.Context, q *question.Question) (chat.Reply, error) {
	puzzle := q.Subject.Puzzle()
	if puzzle.Solved() {
		return answer(q, puzzle, 0), nil
	}
	var tiles []solver.Tile
	prove := func(ctx context.Context) (err error) {
		tiles, err = v.bestMoves(ctx, q, puzzle)
		return err
	}
	return v.search(ctx, q, puzzle, prove, func(_ context.Context, best *fallback) (chat.Reply, error) {
		if best == nil {
			return v.showHint(q, puzzle, tiles), nil
		}
		reply := v.showHint(q, puzzle, best.Tiles[:1])
		if !best.Optimal() {
			length := words.Moves(len(best.Tiles))
			reply.Text = q.Say("That begins a solution of %s, which may not be the shortest.", length)
		}
		return reply, nil
	})
}

// bestMoves puts first the one that begins the asker's solution.
func (v *Verbs) bestMoves(ctx context.Context, q *question.Question, puzzle solver.Puzzle) ([]solver.Tile, error) {
	tiles, err := v.solver.BestMoves(ctx, puzzle)
	if err != nil || len(tiles) < 2 {
		return tiles, err
	}
	path, err := v.shortest(ctx, q, puzzle)
	if err != nil {
		return nil, err
	}
	if i := slices.Index(tiles, path.Tiles[0]); i > 0 {
		tiles[0], tiles[i] = tiles[i], tiles[0]
	}
	return tiles, nil
}

func (v *Verbs) showHint(q *question.Question, puzzle solver.Puzzle, tiles []solver.Tile) chat.Reply {
	headline := q.SlideAny(puzzle, tiles)
	if q.Subject.Image.Pictured {
		tiles = tiles[:1] // the one that is marked
		headline = slideByPlace(q, puzzle.Board, tiles[0])
	}
	return chat.Reply{
		Headline: headline,
		Block:    q.Draw(puzzle),
		Buttons:  buttons.Row(v.nextHintButton(q, puzzle, tiles)),
		Hinted:   tiles[0],
	}
}

// nextHintButton goes on from the first of the tiles. It carries the rest of a large
// board's solution, without which hints that are not proved could lead in a circle.
func (v *Verbs) nextHintButton(q *question.Question, puzzle solver.Puzzle, tiles []solver.Tile) chat.Button {
	next := game.After(puzzle, tiles[0])
	if next.Solved() {
		return chat.Button{}
	}
	label := q.Say("Next hint")
	if len(tiles) > 1 {
		label = q.Say("Hint after tile %s", puzzle.Labels.Of(tiles[0]))
	}
	if len(tiles) > 1 && puzzle.Labels.Repeats() {
		label = q.Say("Hint after %s", words.TileMove(puzzle, tiles[0]))
	}
	known := v.shown.recall(q, puzzle)
	if len(known.Tiles) == 0 || known.Tiles[0] != tiles[0] {
		return buttons.OnPuzzle(label, buttons.Hint, next)
	}
	rest := solver.ShortSolution{Tiles: known.Tiles[1:], AtLeast: max(known.AtLeast-1, 0)}
	v.shown.keepBest(q, next, rest) // for those who ask in words
	return buttons.OnSolution(label, buttons.Hint, next, rest)
}
