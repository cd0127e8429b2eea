package boardverbs

import (
	"context"
	"errors"
	"slices"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/resolve"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
	"puzzlebot/solver/phrase"
)

// Scramble shows the board or the batch that has been dealt.
func Scramble(_ context.Context, q *question.Question) (chat.Reply, error) {
	if q.Subject.Batch != nil {
		return showBatch(q), nil
	}
	puzzle := q.Subject.Puzzle()
	reply := showDealt(q, puzzle)
	reply.Headline = q.Say("A scramble that takes %s", words.Moves(q.Subject.Distance))
	if q.Subject.Distance == game.AnyDistance {
		reply.Headline = q.Say("A random solvable %s board", puzzle.Board.Size())
	}
	return reply, nil
}

// showBatch has one board a line, as timers and "solve --lines" take them.
func showBatch(q *question.Question) chat.Reply {
	s := q.Subject
	reply := chat.Reply{
		Headline: q.Tell(phrase.Count(len(s.Batch),
			"%d scramble that takes %s", "%d scrambles that take %s each", words.Moves(s.Distance))),
		About: &solver.Puzzle{}, // a follow-up has no one board
	}
	if s.Distance == game.AnyDistance {
		reply.Headline = q.Tell(phrase.Count(len(s.Batch),
			"%d random solvable %s board", "%d random solvable %s boards", s.Batch[0].Board.Size()))
	}
	if len(s.Batch) < s.Ordered {
		reply = reply.Note(q.Say("The time ran out before I had dealt all %d.", s.Ordered))
	}
	lines := make([]string, len(s.Batch))
	for i, puzzle := range s.Batch {
		lines[i] = q.Typed(puzzle)
	}
	if len(slices.Compact(slices.Sorted(slices.Values(lines)))) < len(lines) {
		reply = reply.Note(q.Say("Few boards are like that, so some are here more than once."))
	}
	return withBlock(q, reply, chat.Lines(lines...), "scrambles.txt")
}

// showDealt is all but the headline for a board that the bot chose.
func showDealt(q *question.Question, puzzle solver.Puzzle) chat.Reply {
	solve := buttons.OnPuzzle(q.Say("Solve"), buttons.Solve, puzzle)
	return chat.Reply{
		Block:   q.Draw(puzzle),
		Text:    q.Say("To copy: %s", q.Typed(puzzle)),
		Buttons: buttons.Row(buttons.Play(q.Language, puzzle), solve),
	}
}

func validSizes(q *question.Question) string {
	return q.Say("A board is from %[1]dx%[1]d to %[2]dx%[2]d.", solver.MinSide, solver.MaxSide)
}

func faultOfOrder(q *question.Question, err *resolve.OrderError) string {
	size := err.Size
	outside, isRange := errors.AsType[*game.RangeError](err)
	switch {
	case isRange && size.Tabled():
		return q.Say("A %s board is from 0 to %d moves from this goal.", size, outside.Farthest)
	case isRange:
		return q.Say("I deal a %s board from 0 to %d moves from its goal, or else at random.", size, outside.Farthest)
	case errors.Is(err, game.ErrOversized):
		return q.Say(`Exact distances are for boards up to 4x4; ask for just "%s" to get a random solvable one.`, size)
	case errors.Is(err, game.ErrSize):
		return validSizes(q)
	case errors.Is(err, game.ErrNoOrder):
		return q.Say(`Ask for easy, medium, hard or a number of moves, then perhaps a size such as 2x4 and a goal such as "to snail".`)
	default:
		return q.Sentence(err)
	}
}
