package dailyverbs

import (
	"context"
	"errors"
	"slices"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/daily"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/schedule"
	"puzzlebot/bot/internal/words"
	"puzzlebot/bot/store"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
	"puzzlebot/solver/phrase"
)

var (
	errBusy       = errors.New("too busy to read")
	errOtherBoard = phrase.Errorf(`those moves are for another puzzle. Send "fmc" alone to see today's`)
)

// readSolution returns the solution of a puzzle that the asker has sent, or else a reply that says what is wrong.
func (v *Verbs) readSolution(ctx context.Context, q *question.Question, puzzle solver.Puzzle,
) (attempt notation.Attempt, refusal chat.Reply) {
	attempt, err := v.movesOn(ctx, q, puzzle)
	switch {
	case errors.Is(err, errBusy):
		return attempt, q.TooBusy()
	case errors.Is(err, notation.ErrNoMoves):
		refusal = chat.Refusal(q.Say("I found no moves in that"), howToSubmit(q))
	case err != nil:
		refusal = chat.Refusal(q.Say("I could not read those moves"), q.Sentence(err))
	case !game.IsSolution(attempt):
		refusal = whereItGoesWrong(q, attempt)
	case len(attempt.Tiles) > daily.MoveLimit:
		refusal = chat.Refusal(q.Say("A solution may have at most %s", words.Moves(daily.MoveLimit)), "")
	default:
		return attempt, chat.Reply{}
	}
	refusal.Buttons = buttons.Row(submitButton(q))
	return attempt, refusal.Note(q.Say("Nothing was submitted, and any earlier solution stands."))
}

// SolvesTodays reports whether a text is a solution of today's 4x4. It is asked of
// any message, so it reads no long one, and does not wait for the store.
func (v *Verbs) SolvesTodays(q *question.Question, text string) bool {
	const shortest, longest = 10, 512
	board := v.Games.KnownBoard(store.FewestMoves.On(v.today(q)))
	if board == (store.DailyBoard{}) || len(text) < shortest || len(text) > longest {
		return false
	}
	attempt, err := readMoves(text, daily.Puzzle(board))
	return err == nil && game.IsSolution(attempt)
}

// solvesYesterdays reports whether the asker's moves have come too late.
func (v *Verbs) solvesYesterdays(ctx context.Context, q *question.Question) bool {
	p, err := v.Games.Look(ctx, player(q), store.FewestMoves.On(v.today(q)-1))
	if err != nil || p.DailyBoard == (store.DailyBoard{}) {
		return false
	}
	attempt, err := v.movesOn(ctx, q, daily.Puzzle(p.DailyBoard))
	return err == nil && game.IsSolution(attempt)
}

// movesOn is readMoves as costly work, which a long text is.
func (v *Verbs) movesOn(ctx context.Context, q *question.Question, puzzle solver.Puzzle,
) (attempt notation.Attempt, err error) {
	ctx, cancel := context.WithTimeout(ctx, schedule.LongestWait)
	defer cancel()
	read := func(context.Context) { attempt, err = readMoves(q.Arguments, puzzle) }
	if v.Games.Scheduler.Run(ctx, schedule.Job{User: q.Asker()}, read) != nil {
		return attempt, errBusy
	}
	return attempt, err
}

// readMoves reads a text as "check" does after the puzzle's board, which the text may
// have itself. Of several solutions it returns the shortest.
func readMoves(text string, puzzle solver.Puzzle) (notation.Attempt, error) {
	hints := notation.Hints{Moves: true, OnePuzzle: true}
	contents, err := notation.Read(text, hints)
	own, size := contents.Attempt, puzzle.Board.Size()
	switch {
	case err == nil && own != nil && own.Puzzle.Board == puzzle.Board:
	case err == nil && own != nil && !own.Trace && own.Puzzle.Board.Size() == size:
		return notation.Attempt{}, errOtherBoard
	case err == nil && own == nil && len(contents.Readings) > 0 && contents.Readings[0].Puzzle.Board.Size() == size:
		return notation.Attempt{}, notation.ErrNoMoves
	default:
		contents, err = notation.Read(puzzle.Board.String()+":\n"+text, hints)
	}
	if err != nil {
		return notation.Attempt{}, err
	}
	if contents.Attempt == nil || contents.Attempt.Claim != nil {
		return notation.Attempt{}, notation.ErrNoMoves
	}
	best := *contents.Attempt
	for _, other := range best.Others {
		works := other.Puzzle == puzzle && game.IsSolution(other)
		if works && (!game.IsSolution(best) || len(other.Tiles) < len(best.Tiles)) {
			best = other
		}
	}
	if best.Puzzle.Board != puzzle.Board || best.Puzzle != puzzle && !best.GoalGuessed {
		return notation.Attempt{}, errOtherBoard
	}
	best.Puzzle = puzzle
	if n := len(contents.Attempt.Others); n > 0 && game.IsSolution(best) {
		note := phrase.New("I took the shortest that works of the %d solutions.", n+1)
		best.Notes = append(slices.Clip(best.Notes), note)
	}
	return best, nil
}

// whereItGoesWrong only replays the moves. To say how far from the goal they end would be help.
func whereItGoesWrong(q *question.Question, a notation.Attempt) chat.Reply {
	made := len(a.Tiles)
	end := game.EndOf(a)
	reply := chat.Reply{Block: q.Draw(end), Outcome: chat.Refused}
	switch {
	case !a.Legal():
		reply.Headline = q.Say("Move %d is illegal: %s", made+1, a.Fault)
		reply.Text = q.Say("This is the board just before that move.")
	case a.Omission != nil:
		reply.Headline = q.Say("Steps are left out after %s", words.Moves(made))
	default:
		reply.Headline = q.Say("Not solved after %s", words.Moves(made))
		reply.Block = q.DrawMarked(end, misplaced(end)...)
		reply.Text = q.Say("The moves end here, with the tiles in brackets out of place.")
	}
	return reply.Note(q.TellAll(slices.Concat(a.Findings, a.Notes))...)
}

func misplaced(puzzle solver.Puzzle) (cells []int) {
	for cell, tile := range puzzle.Board.Tiles() {
		if tile != solver.Blank && tile != puzzle.Goal.At(cell) {
			cells = append(cells, cell)
		}
	}
	return cells
}
