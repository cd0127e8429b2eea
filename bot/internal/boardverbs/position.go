package boardverbs

import (
	"context"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/review"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// Position draws the board after the asker's moves, or else after so many of a shortest solution.
func (v *Verbs) Position(ctx context.Context, q *question.Question) (chat.Reply, error) {
	step := q.Subject.Step
	if attempt := q.Subject.Attempt; attempt != nil {
		if attempt.Claim == nil {
			return positionAfter(q, *attempt), nil
		}
		step = *attempt.Claim // a count of moves, with none written out
	}
	return v.withSolution(ctx, q, q.Subject.Puzzle(), func(ctx context.Context, s solution) (chat.Reply, error) {
		return v.positionOn(ctx, q, s, max(step, 0)), nil
	})
}

func positionAfter(q *question.Question, attempt notation.Attempt) chat.Reply {
	made := game.Walk{Puzzle: attempt.Puzzle, Tiles: attempt.Tiles}
	end := game.EndOf(attempt)
	reply := chat.Reply{
		Headline: q.Say("The board after %s", words.Moves(len(made.Tiles))),
		Block:    q.Draw(end),
		About:    &end,
	}
	switch {
	case !attempt.Legal():
		reply.Headline = verdict(q, attempt)
		reply.Text = q.Say("This is the board just before that move.")
		reply.About = nil // the asker will want to try again from the start
	case attempt.Omission != nil:
		reply.Text = q.Say("Steps are left out there, so I could go no further.")
	case end.Solved():
		reply.Text = q.Say("Solved.")
	}
	return withMovesMade(q, reply, made).Note(otherVerdicts(q, attempt, review.Unknown))
}

func (v *Verbs) positionOn(ctx context.Context, q *question.Question, s solution, step int) chat.Reply {
	if s.Solved() {
		return answer(q, s.Puzzle, 0)
	}
	length := len(s.Tiles)
	made := game.Walk{Puzzle: s.Puzzle, Tiles: s.Tiles[:min(step, length)]}
	reply := chat.Reply{
		Headline: q.Say("The board after move %d of %d", step, length),
		Block:    q.Draw(game.After(s.Puzzle, made.Tiles...)),
	}
	if step > length {
		reply.Headline = q.Say("It is solved after %s, so there is no move %d", words.Moves(length), step)
	}
	reply = withMovesMade(q, reply, made)
	if !s.Optimal() {
		return reply.Note(mayNotBeShortest(q))
	}
	return reply.Note(v.oneOfSeveral(ctx, q, s))
}

// withMovesMade says which moves led to the board, in letters if the asker's own way is too long.
func withMovesMade(q *question.Question, reply chat.Reply, made game.Walk) chat.Reply {
	if len(made.Tiles) == 0 {
		return reply
	}
	moves := listMoves(q, made, q.Convention)
	if !reply.Fits(moves) {
		moves = listMoves(q, made, notation.TileLetters)
	}
	return reply.Note(moves)
}

// Blank says where the blank is, counting from 1 at the top left.
func Blank(_ context.Context, q *question.Question) (chat.Reply, error) {
	puzzle := q.Subject.Puzzle()
	cell, cols := puzzle.Board.Find(solver.Blank), puzzle.Board.Size().Cols
	return chat.Reply{
		Headline: q.Say("The blank is in row %d, column %d", cell/cols+1, cell%cols+1),
		Block:    q.DrawMarked(puzzle, cell),
	}, nil
}
