package boardverbs

import (
	"context"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/words"
)

// OpenSteps begins a walk through a solution.
func OpenSteps(_ context.Context, q *question.Question) (chat.Reply, error) {
	return showWalk(q, q.Press.Walk), nil
}

// SolveInSteps is OpenSteps for a button that has no solution on it.
func (v *Verbs) SolveInSteps(ctx context.Context, q *question.Question) (chat.Reply, error) {
	return v.withSolution(ctx, q, q.Subject.Puzzle(), func(_ context.Context, s solution) (chat.Reply, error) {
		return showWalk(q, s.walk()), nil
	})
}

// Step moves through a walk.
func Step(_ context.Context, q *question.Question) (chat.Reply, error) {
	w := q.Press.Walk
	if q.Press.Target == w.Position {
		return chat.Reply{}, nil
	}
	w.Position = q.Press.Target
	reply := showWalk(q, w)
	reply.Replace = true
	return reply, nil
}

func showWalk(q *question.Question, w game.Walk) chat.Reply {
	now := w.At(w.Position)
	reply := chat.Reply{
		Headline: q.Say("Start: move 0 of %d", len(w.Tiles)),
		Block:    q.Draw(now),
		Text:     q.Say("Solved."),
		Buttons:  buttons.StepControls(q.Language, w),
	}
	if last := w.Position - 1; last >= 0 {
		move := words.TileMove(w.At(last), w.Tiles[last])
		reply.Headline = q.Say("Tile %s: move %d of %d", move, w.Position, len(w.Tiles))
	}
	if w.Position < len(w.Tiles) {
		reply.Block = q.DrawMarked(now, now.Board.Find(w.Tiles[w.Position]))
		reply.Text = q.Say("Next: slide %s.", words.TileMove(now, w.Tiles[w.Position]))
	}
	if q.Subject.Image.Pictured {
		reply.Headline, reply.Text = q.Say("Solved."), q.Say("Moves made: %d of %d", w.Position, len(w.Tiles))
		reply.About = &now
		if w.Position < len(w.Tiles) {
			reply.Hinted = w.Tiles[w.Position]
			reply.Headline = slideByPlace(q, now.Board, reply.Hinted)
		}
	}
	if w.Unproved {
		return reply.Note(mayNotBeShortest(q))
	}
	return reply
}
