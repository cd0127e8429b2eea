package bot

import (
	"context"
	"fmt"

	"puzzlebot/bot/internal/payload"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

func (b *Bot) play(ctx context.Context, request Request, arguments string) (Reply, error) {
	return b.dealOrRead(ctx, request, arguments, b.openGame, func(d deal) (Reply, error) {
		return b.openGame(ctx, request, d.Puzzle)
	})
}

// playButton is empty for a board that buttons cannot show.
func playButton(puzzle solver.Puzzle) []Button {
	if !playable(puzzle.Board.Size()) || solved(puzzle) {
		return nil
	}
	return []Button{button("Play", payload.For(actionOpenGame).Puzzle(puzzle))}
}

func (b *Bot) openGame(ctx context.Context, request Request, puzzle solver.Puzzle) (Reply, error) {
	switch size := puzzle.Board.Size(); {
	case !puzzle.Solvable():
		return b.unsolvable(ctx, puzzle)
	case !playable(size):
		return refusal(fmt.Sprintf("A %s game does not fit on buttons", size), fmt.Sprintf(
			"A message has room for %d rows, %d columns and %d cells. Try \"path\" or \"animate\".",
			keypadRows, keypadCols, keypadCells)), nil
	case solved(puzzle):
		return refusal("That board is already solved", `Send "play" alone for a scrambled one.`), nil
	}
	return newGame(request.askerTag(), puzzle).view(), nil
}

// openPrivateGame keeps a much-pressed Play button from filling the channel.
func (b *Bot) openPrivateGame(ctx context.Context, request Request, puzzle solver.Puzzle) (Reply, error) {
	reply, err := b.openGame(ctx, request, puzzle)
	return reply.privately(), err
}

func (g game) view() Reply {
	now := g.now()
	reply := Reply{
		Headline: fmt.Sprintf("Moves: %d", g.moves()),
		Block:    notation.Draw(now),
		Text:     "Press a tile next to the gap to slide it.",
		Buttons: append(keypad(now, g.payload(actionGameTile)), []Button{
			button("Undo", g.payload(actionGameUndo)), hintButton(now), button("Restart", g.payload(actionGameRestart)),
		}),
	}
	if g.settled > 0 && len(g.recent) == 0 {
		reply.Text = fmt.Sprintf("Undo reaches back no further than %d moves.", undoDepth)
	}
	return reply
}

// onGame makes an action whose only field is a game.
func onGame(change func(game) (game, bool)) pressFunc {
	return func(_ context.Context, request Request, fields *payload.Reader) (Reply, error) {
		g := readGame(fields)
		if err := fields.Close(); err != nil {
			return Reply{}, err
		}
		return g.pressed(request, change, func(g game) (Reply, error) { return g.view(), nil })
	}
}

func (b *Bot) pressGameTile(ctx context.Context, request Request, fields *payload.Reader) (Reply, error) {
	g := readGame(fields)
	tile := readKey(fields, g.anchor.Size())
	if err := fields.Close(); err != nil {
		return Reply{}, err
	}
	slide := func(g game) (game, bool) { return g.slide(tile) }
	return g.pressed(request, slide, func(g game) (Reply, error) {
		if solved(g.now()) {
			return b.finishGame(ctx, request, g)
		}
		return g.view(), nil
	})
}

// pressed changes the player's own game in place, and anybody else's private copy of it.
func (g game) pressed(request Request, change func(game) (game, bool), show func(game) (Reply, error)) (Reply, error) {
	own := g.player == request.askerTag()
	g.player = request.askerTag()
	g, changed := change(g)
	if own && !changed {
		return Reply{}, nil
	}
	reply, err := show(g)
	if !own {
		return reply.noting("That game is someone else's, so this is your own copy.").privately(), err
	}
	return reply.amended(func(r *Reply) { r.Replace, r.Private = true, false }), err
}

// finishGame congratulates at once, whatever becomes of the search for the optimum.
func (b *Bot) finishGame(ctx context.Context, request Request, g game) (Reply, error) {
	reply, err := b.withSolution(ctx, request, g.puzzle, func(_ context.Context, tiles []solver.Tile) (Reply, error) {
		again := button("Restart", g.payload(actionGameRestart))
		return Reply{
			Text:    compareWithOptimum(g.moves(), len(tiles)),
			Buttons: buttonRow(append(stepsButton(g.puzzle, tiles), again)...),
		}, nil
	})
	return reply.amended(func(r *Reply) {
		if r.Outcome == Busy || r.Outcome == Unfinished {
			r.Text, r.Buttons = "I could not work out the optimum just now.", buttonRow(solveButton("Solve", g.puzzle))
		}
		r.Headline, r.Block = "Solved in "+plural(g.moves(), "move"), notation.Draw(g.puzzle)
	}), err
}

func compareWithOptimum(moves, optimum int) string {
	if moves == optimum {
		return fmt.Sprintf("The optimum is %d, so that is optimal.", optimum)
	}
	return fmt.Sprintf("The optimum is %d, so that is %d over.", optimum, moves-optimum)
}
