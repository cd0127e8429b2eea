package boardverbs

import (
	"context"
	"errors"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/schedule"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// Scramble deals a board.
func (v *Verbs) Scramble(ctx context.Context, q *question.Question) (chat.Reply, error) {
	return v.dealOrRead(ctx, q, v.Solve, func(puzzle solver.Puzzle, distance int) (chat.Reply, error) {
		q.IsAbout(puzzle, puzzle.Board)
		reply := chat.Reply{
			Headline: q.Say("A scramble that takes %s", words.Moves(distance)),
			Block:    q.Draw(puzzle),
			Text:     q.Say("To copy: %s", q.Typed(puzzle)),
			Buttons:  buttons.Row(buttons.Play(q.Language, puzzle), buttons.OnPuzzle(q.Say("Solve"), buttons.Solve, puzzle)),
		}
		if distance == game.AnyDistance {
			reply.Headline = q.Say("A random solvable %s board", puzzle.Board.Size())
		}
		return reply, nil
	})
}

// dealOrRead passes on the board that the arguments give, or else a new one that they order.
func (v *Verbs) dealOrRead(ctx context.Context, q *question.Question,
	given PuzzleFunc, dealt func(puzzle solver.Puzzle, distance int) (chat.Reply, error),
) (chat.Reply, error) {
	order, err := game.ReadOrder(q.Rest, q.Goal)
	// "Play" deals a new board, unless it is "play this" or a reply to a board.
	followUp := q.Action == buttons.OpenGame && q.Rest == "" && (q.Refers || q.Parent != nil)
	if errors.Is(err, game.ErrNoOrder) || q.Files.Remain() || followUp {
		if found, readErr := q.Read(ctx, followUp); q.Refers && followUp || !errors.Is(readErr, notation.ErrNoBoard) {
			return v.answerFound(ctx, q, found, readErr, given)
		}
	}
	var distance int
	if err == nil {
		distance, err = order.Distance(v.solver)
	}
	if err != nil {
		return chat.Refusal(q.Say("I can't deal that"), faultOfOrder(q, order.Goal.Size(), err)), nil
	}

	var puzzle solver.Puzzle
	limited, cancel := context.WithTimeout(ctx, v.searches.Limit)
	defer cancel()
	noTurn := v.scheduler.Run(limited, schedule.Job{User: q.Asker()}, func(ctx context.Context) {
		puzzle, err = game.Deal(ctx, v.solver, order.Goal, distance)
	})
	if _, stopped := errors.AsType[*solver.UnfinishedError](err); stopped || noTurn != nil {
		return chat.Reply{Headline: q.Say("The search ended before I found such a board"), Private: true, Outcome: chat.Unfinished}, nil
	} else if err != nil {
		return chat.Reply{}, err
	}
	return dealt(puzzle, distance)
}

func faultOfOrder(q *question.Question, size solver.Size, err error) string {
	switch outside, isRange := errors.AsType[*game.RangeError](err); {
	case isRange && size.Tabled():
		return q.Say("A %s board is from 0 to %d moves from this goal.", size, outside.Farthest)
	case isRange:
		return q.Say("I deal a %s board from 0 to %d moves from its goal, or else at random.", size, outside.Farthest)
	case errors.Is(err, game.ErrOversized):
		return q.Say(`Exact distances are for boards up to 4x4; ask for just "%s" to get a random solvable one.`, size)
	case errors.Is(err, game.ErrSize):
		return q.Say("A board is from %[1]dx%[1]d to %[2]dx%[2]d.", solver.MinSide, solver.MaxSide)
	case errors.Is(err, game.ErrNoOrder):
		return q.Say(`Ask for easy, medium, hard or a number of moves, then perhaps a size such as 2x4 and a goal such as "to snail".`)
	default:
		return q.Sentence(err)
	}
}
