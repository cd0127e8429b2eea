package boardverbs

import (
	"context"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
)

// Play begins a game.
func (v *Verbs) Play(ctx context.Context, q *question.Question) (chat.Reply, error) {
	puzzle := q.Subject.Puzzle()
	size := puzzle.Board.Size()
	switch {
	case !puzzle.Solvable():
		return v.unsolvable(q, puzzle), nil
	case !buttons.Playable(size):
		return chat.Refusal(q.Say("A %s game does not fit on buttons", size), q.Say(
			`A message has room for %d rows, %d columns and %d cells. Try "path" or "animate".`,
			buttons.KeypadRows, buttons.KeypadCols, buttons.KeypadCells)), nil
	case puzzle.Solved():
		return chat.Refusal(q.Say("That board is already solved"), q.Say(`Send "play" alone for a scrambled one.`)), nil
	default:
		return v.showGame(ctx, q, game.New(q.AskerTag(), puzzle))
	}
}

// PressGame changes the player's own game in place, and gives anybody else a copy of it.
func (v *Verbs) PressGame(ctx context.Context, q *question.Question) (chat.Reply, error) {
	g, changed := q.Press.GameAfter()
	own := q.Press.Game.Player == q.AskerTag()
	g.Player = q.AskerTag()
	if own && !changed {
		return chat.Reply{}, nil
	}
	reply, err := v.showGame(ctx, q, g)
	if !own {
		return reply.Note(q.Say("That game is someone else's, so this is your own copy.")), err
	}
	return reply.Amend(func(r *chat.Reply) { r.Replace = true }), err
}

func (v *Verbs) showGame(ctx context.Context, q *question.Question, g game.Game) (chat.Reply, error) {
	if g.Now().Solved() {
		return v.finishGame(ctx, q, g)
	}
	reply := chat.Reply{
		Headline: q.Say("Moves: %d", g.Moves()),
		Block:    q.DrawGoal(g.Puzzle),
		Text:     q.Say("Press a tile in line with the gap to slide it."),
		Buttons:  buttons.GameKeypad(q.Language, g),
		About:    new(g.Now()),
	}
	if g.Settled > 0 && len(g.Recent) == 0 {
		reply.Text = q.Say("Undo reaches back no further than %d moves.", game.UndoDepth)
	}
	return reply, nil
}

func (v *Verbs) finishGame(ctx context.Context, q *question.Question, g game.Game) (chat.Reply, error) {
	return v.withSolution(ctx, q, g.Puzzle, func(_ context.Context, s solution) (chat.Reply, error) {
		return chat.Reply{
			Headline: q.Say("Solved in %s", words.Moves(g.Moves())),
			Block:    q.Draw(g.Puzzle),
			Text:     compareWithBest(q, g.Moves(), s.ShortSolution),
			Buttons:  buttons.Row(s.stepsButton(q), buttons.Restart(q.Language, g)),
			About:    &g.Puzzle,
		}, nil
	})
}

// compareWithBest judges somebody's solution of so many moves against the bot's own.
func compareWithBest(q *question.Question, moves int, best solver.ShortSolution) string {
	found := len(best.Tiles)
	switch {
	case best.Optimal() || moves == best.AtLeast:
		return compareWithOptimum(q, moves, best.AtLeast)
	case moves > found:
		return q.Say("I found a solution of %s, which may not be the shortest. None has fewer than %d.", words.Moves(found), best.AtLeast)
	default:
		return q.Say("I found nothing shorter, but it may not be the shortest. None has fewer than %d moves.", best.AtLeast)
	}
}

func compareWithOptimum(q *question.Question, moves, optimum int) string {
	if moves == optimum {
		return q.Say("That is the fewest possible.")
	}
	return q.Say("The fewest possible is %d, so that is %d more than needed.", optimum, moves-optimum)
}
