package boardverbs

import (
	"context"
	"errors"
	"strings"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/question"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// A PuzzleFunc answers a question about a puzzle.
type PuzzleFunc func(ctx context.Context, q *question.Question, puzzle solver.Puzzle) (chat.Reply, error)

// OnPuzzle makes a verb about the puzzle in a question, or else in an earlier message.
func (v *Verbs) OnPuzzle(run PuzzleFunc) question.Func {
	return func(ctx context.Context, q *question.Question) (chat.Reply, error) {
		found, err := q.Read(ctx, true)
		return v.answerFound(ctx, q, found, err, run)
	}
}

// SolveOr answers a message that has no verb. If it has no board and points at
// none, it goes to otherwise.
func (v *Verbs) SolveOr(otherwise question.Func) question.Func {
	return func(ctx context.Context, q *question.Question) (chat.Reply, error) {
		points := q.Rest == "" && !q.Thanks && !q.Incidental && (q.Refers || q.Parent != nil && !q.Greets)
		found, err := q.Read(ctx, points)
		_, badFile := errors.AsType[*question.FileError](err)
		if errors.Is(err, notation.ErrNoBoard) && (q.Incidental || !errors.Is(err, question.ErrParentHidden)) || badFile && q.Incidental {
			return otherwise(ctx, q)
		}
		return v.answerFound(ctx, q, found, err, v.Solve)
	}
}

// OnAttempt is the verb that checks moves.
func (v *Verbs) OnAttempt(ctx context.Context, q *question.Question) (chat.Reply, error) {
	found, err := q.ReadAttempt(ctx)
	_, badFile := errors.AsType[*question.FileError](err)
	switch {
	case err == nil && found.Attempt != nil:
		attempt := *found.Attempt
		found.Attempt = nil
		return v.answerFound(ctx, q, found, nil, func(ctx context.Context, q *question.Question, _ solver.Puzzle) (chat.Reply, error) {
			return v.checkPrivately(ctx, q, attempt, v.Check)
		})
	case err == nil || badFile || errors.Is(err, question.ErrBusy):
		return v.answerFound(ctx, q, found, err, v.Solve)
	case errors.Is(err, notation.ErrNoMoves) && (!q.Leads || strings.Contains(strings.Join(q.Verbs, " "), "solve") || q.Refers || q.Files.Remain()):
		// "Check if this is solvable" has no moves to check.
		reply, err := v.OnPuzzle(v.Solve)(ctx, q)
		return reply.Note(q.Say(`I saw no moves to check. To have yours checked, send "check" and the moves.`)), err
	}
	reply := chat.Refusal(q.Say("I can't check that. Send a board, a colon and your moves:"), q.Sentence(err))
	reply.Block = "check " + question.SampleBoard + ": 2 5 6"
	return reply, nil
}

// checkPrivately treats a grade as help, since it names better moves.
func (v *Verbs) checkPrivately(ctx context.Context, q *question.Question, attempt notation.Attempt,
	check func(context.Context, *question.Question, notation.Attempt) (chat.Reply, error),
) (chat.Reply, error) {
	show := func() (chat.Reply, error) { return check(ctx, q, attempt) }
	if len(attempt.Tiles) == 0 {
		return show()
	}
	return v.reveal(ctx, q, attempt.Puzzle, chat.Button{}, show)
}

// answerFound runs a verb on the one puzzle that was found, and says what was assumed.
func (v *Verbs) answerFound(ctx context.Context, q *question.Question, found question.Found, err error, run PuzzleFunc) (reply chat.Reply, _ error) {
	if !errors.Is(err, notation.ErrNoBoard) {
		q.IsAbout(solver.Puzzle{}, solver.Board{}) // a follow-up must not fall back on an older board
	}
	q.BoardRead = err == nil
	switch {
	case err != nil:
		return unreadable(q, err).Note(found.Notes...), nil
	case len(found.Guesses) > 0:
		reply = askWhich(q, found.Guesses)
	case len(found.Readings) > 1:
		reply, err = v.solveEach(ctx, q, found.Readings)
	default:
		reading := found.Readings[0]
		q.IsAbout(reading.Puzzle, reading.Puzzle.Board)
		// A log's own words, such as "solution", ask for nothing.
		if found.Attempt != nil && (q.Action == buttons.Solve || q.Action == buttons.Path && !q.Leads) {
			reply, err = v.checkPrivately(ctx, q, *found.Attempt, v.SolveAndCheck)
		} else {
			reply, err = run(ctx, q, reading.Puzzle)
		}
		remarks := q.TellAll(reading.Notes)
		if found.Pair {
			reply, remarks = doubtPair(q, reply, reading.Puzzle, remarks[0]), remarks[1:]
		}
		reply = reply.Note(remarks...)
	}
	if found.Private {
		reply = reply.Privately()
	}
	return reply.Amend(func(r *chat.Reply) { r.Text = chat.Lines(chat.Lines(found.Notes...), r.Text) }), err
}

// doubtPair puts first the doubt about two boards that were read as a start and its goal.
func doubtPair(q *question.Question, reply chat.Reply, pair solver.Puzzle, doubt string) chat.Reply {
	goal, err := q.Goal.For(pair.Board.Size())
	return reply.Amend(func(r *chat.Reply) {
		r.Headline, r.Text = q.Say("%s, if the second board is the goal", r.Headline), chat.Lines(doubt, r.Text)
		if err == nil {
			buttons.Add(r,
				buttons.OnPuzzle(q.Say("Solve the first"), buttons.Solve, solver.Puzzle{Board: pair.Board, Goal: goal}),
				buttons.OnPuzzle(q.Say("Solve the second"), buttons.Solve, solver.Puzzle{Board: pair.Goal, Goal: goal}))
		}
	})
}

func unreadable(q *question.Question, err error) chat.Reply {
	switch file, badFile := errors.AsType[*question.FileError](err); {
	case badFile && file.IsImage:
		return chat.Refusal(q.Say("I can't read that image"), q.Sentence(err))
	case badFile:
		return chat.Refusal(q.Say("I can't read that file"), q.Sentence(err))
	case errors.Is(err, question.ErrBusy):
		return chat.Reply{Headline: q.Say("I'm too busy to read that just now"), Text: q.Say("Please try again in a moment."), Private: true, Outcome: chat.Busy}
	case errors.Is(err, question.ErrParentHidden):
		return chat.Refusal(q.Say("I can't see the message that you replied to"), q.Say(`Pick "Solve puzzle" in that message's menu, or send me the board.`))
	case errors.Is(err, notation.ErrNoBoard):
		return chat.Refusal(q.Say("I need a board for that"), chat.Lines(
			q.Say("Send one, such as %s", question.SampleBoard), q.Say(`0 is the blank. Send "help" for more.`)))
	default:
		return chat.Refusal(q.Say("I can't read that board"), q.Sentence(err))
	}
}
