package boardverbs

import (
	"context"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/schedule"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
)

// MultiTile counts tiles that are pushed together as one move. Only up to ten
// cells is that count the fewest.
func (v *Verbs) MultiTile(ctx context.Context, q *question.Question, puzzle solver.Puzzle) (chat.Reply, error) {
	return v.reveal(ctx, q, puzzle, buttons.OnPuzzle(q.Say("Path"), buttons.MultiTile, puzzle), func() (chat.Reply, error) {
		return v.withSolution(ctx, q, puzzle, func(ctx context.Context, s solution) (chat.Reply, error) {
			single, proved := answerOrBounds(q, s).Headline, len(s.Tiles) < 2
			if puzzle.Board.Size().Tabled() {
				// The first question about a kind of goal builds its table.
				v.searches.Briefly(ctx, schedule.Job{User: q.Asker()}, schedule.LongestWait, func(ctx context.Context) {
					var fewest solver.Solution
					fewest, proved = v.solver.SolveMultiTile(ctx, puzzle)
					s.Tiles = fewest.Tiles
				})
			}
			moves := words.Moves(puzzle.Board.MultiTileMoves(s.Tiles))
			reply := chat.Reply{Headline: q.Say("%s (multi-tile)", moves), Block: q.Draw(puzzle)}
			if !proved {
				reply.Headline = q.Say("At most %s (multi-tile)", moves)
				reply.Text = q.Say("That is the length of this solution. It is not proved to be the fewest.")
			}
			if len(s.Tiles) > 0 {
				reply = withList(q, reply, s, tileLetters(q, s)).Note(q.Say("Each letter is one move, so R2 is one. One tile at a time: %s.", single))
			}
			return reply, nil
		})
	})
}
