package bot

import (
	"context"
	"fmt"

	"puzzlebot/bot/internal/draw"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// picture gives the count too where that takes no search.
func (b *Bot) picture(ctx context.Context, _ Request, puzzle solver.Puzzle) (Reply, error) {
	size := puzzle.Board.Size()
	reply := Reply{Headline: fmt.Sprintf("A solvable %s board", size), Block: notation.Draw(puzzle)}
	if size.Tabled() || !puzzle.Solvable() {
		moves, err := b.solver.Distance(ctx, puzzle)
		if err != nil {
			return Reply{}, err
		}
		reply = answer(puzzle, moves)
	}
	data, err := b.inTurn(ctx, func() ([]byte, error) { return draw.PNG(puzzle) })
	reply.Image = &Image{Name: "puzzle.png", MediaType: "image/png", Alt: "A " + describeBoard(puzzle.Board), Data: data}
	return reply, err
}

func (b *Bot) animate(ctx context.Context, request Request, puzzle solver.Puzzle) (Reply, error) {
	if solved(puzzle) {
		return b.picture(ctx, request, puzzle)
	}
	reply, err := b.withSolution(ctx, request, puzzle, func(ctx context.Context, tiles []solver.Tile) (Reply, error) {
		reply := answer(puzzle, len(tiles)).noting(listMoves(puzzle.Board, tiles))
		// The search's time limit is not the drawing's.
		data, err := b.inTurn(context.WithoutCancel(ctx), func() ([]byte, error) { return draw.GIF(puzzle, tiles) })
		alt := fmt.Sprintf("An animation of the %s that solve a %s", plural(len(tiles), "move"), describeBoard(puzzle.Board))
		reply.Image = &Image{Name: "puzzle.gif", MediaType: "image/gif", Alt: alt, Data: data}
		return reply, err
	})
	return reply.noting(b.assist(ctx, request, puzzle)), err
}

func (b *Bot) inTurn(ctx context.Context, drawing func() ([]byte, error)) ([]byte, error) {
	if err := b.drawings.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer b.drawings.Release(1)
	return drawing()
}

func describeBoard(board solver.Board) string {
	return fmt.Sprintf("%s sliding puzzle whose rows, with 0 for the blank, are %s", board.Size(), board)
}
