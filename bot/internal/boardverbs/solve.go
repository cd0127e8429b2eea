package boardverbs

import (
	"context"
	"slices"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/payload"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
)

// A solution solves a puzzle, in the fewest moves if it is Optimal.
type solution struct {
	solver.Puzzle
	fallback
}

func (s solution) walk() game.Walk {
	return game.Walk{Puzzle: s.Puzzle, Tiles: s.Tiles, Unproved: !s.Optimal()}
}

// button carries the solution too, unless a table has it.
func (s solution) button(label string, action payload.Action, numbers ...int) chat.Button {
	if s.Board.Size().Tabled() {
		return buttons.OnPuzzle(label, action, s.Puzzle, numbers...)
	}
	return buttons.OnSolution(label, action, s.Puzzle, s.ShortSolution, numbers...)
}

// helpButton is button, less any moves that are withheld.
func (s solution) helpButton(q *question.Question, label string, action payload.Action) chat.Button {
	if q.Subject.Withheld {
		return buttons.OnPuzzle(label, action, s.Puzzle)
	}
	return s.button(label, action)
}

// stepsButton leaves out the moves that a table has, or that are withheld. Every
// client is sent a button's payload, and these may be an open round's.
func (s solution) stepsButton(q *question.Question) chat.Button {
	if s.Board.Size().Tabled() || q.Subject.Withheld {
		return buttons.OnPuzzle(q.Say("Steps"), buttons.SolveInSteps, s.Puzzle)
	}
	return buttons.Steps(q.Language, s.walk())
}

// Solve gives the fewest moves, or else a solution and a bound. It grades any moves that came with the board.
func (v *Verbs) Solve(ctx context.Context, q *question.Question) (chat.Reply, error) {
	if attempt := q.Subject.Attempt; attempt != nil {
		return v.solveAndGrade(ctx, q, *attempt)
	}
	return v.withSolution(ctx, q, q.Subject.Puzzle(), func(_ context.Context, s solution) (chat.Reply, error) {
		return showCount(q, s), nil
	})
}

func showCount(q *question.Question, s solution) chat.Reply {
	reply := answerWithButtons(q, s)
	if !s.Optimal() && !q.Subject.Withheld {
		reply = withList(q, reply, s, listMoves(q, s.walk(), compactConvention(q)))
	}
	return withGoalsButton(q, reply, s.Puzzle)
}

// withSolution replies with what show makes of a solution, or else with why there is none.
func (v *Verbs) withSolution(ctx context.Context, q *question.Question, puzzle solver.Puzzle,
	show func(context.Context, solution) (chat.Reply, error),
) (chat.Reply, error) {
	if earlier := v.shown.recall(q, puzzle); len(earlier.Tiles) > 0 && earlier.Optimal() {
		return show(ctx, solution{puzzle, fallback{ShortSolution: earlier}})
	}
	var shortest solver.ShortSolution
	prove := func(ctx context.Context) (err error) {
		shortest, err = v.shortest(ctx, q, puzzle)
		return err
	}
	return v.search(ctx, q, puzzle, prove, func(ctx context.Context, best *fallback) (chat.Reply, error) {
		if best == nil {
			best = &fallback{ShortSolution: shortest}
		}
		return show(ctx, solution{puzzle, *best})
	})
}

// shortest proves a solution of a solvable puzzle, and prefers one as short that the asker has had.
func (v *Verbs) shortest(ctx context.Context, q *question.Question, puzzle solver.Puzzle,
) (solver.ShortSolution, error) {
	proved, err := v.solver.Solve(ctx, puzzle)
	if err != nil {
		return solver.ShortSolution{}, err
	}
	return v.shown.keepBest(q, puzzle, solver.ShortSolution{Tiles: proved.Tiles, AtLeast: proved.Moves}), nil
}

// answer is the head of every reply that gives the fewest moves.
func answer(q *question.Question, puzzle solver.Puzzle, moves int) chat.Reply {
	reply := chat.Reply{Headline: q.Tell(words.Fewest(moves)), Block: q.Draw(puzzle)}
	switch moves {
	case solver.Unsolvable:
		reply.Headline = q.Say("-1 (this board cannot be solved)")
	case 0:
		reply.Headline = q.Say("0 moves (already solved)")
	}
	return reply
}

// answerOrBounds is answer for a solution that may not be the shortest.
func answerOrBounds(q *question.Question, s solution) chat.Reply {
	reply := answer(q, s.Puzzle, len(s.Tiles))
	if !s.Optimal() {
		reply.Headline = q.Say("At most %s (at least %d)", words.Moves(len(s.Tiles)), s.AtLeast)
		reply.Text = mayNotBeShortest(q)
	}
	return reply
}

func mayNotBeShortest(q *question.Question) string {
	return q.Say("This solution may not be the shortest.")
}

func answerWithButtons(q *question.Question, s solution) chat.Reply {
	reply := answerOrBounds(q, s)
	if s.Solved() {
		return reply
	}
	row := []chat.Button{s.stepsButton(q)}
	if q.Subject.Image.Pictured {
		row = append(row, s.helpButton(q, q.Say("Hint"), buttons.Hint))
		buttons.Add(&reply, append(row, buttons.OnPuzzle(q.Say("Animate"), buttons.AnimateSlowly, s.Puzzle))...)
		return reply
	}
	showsPath := []payload.Action{buttons.Path, buttons.PathAs, buttons.Reveal, buttons.TryHarder}
	if !slices.Contains(showsPath, q.Action) {
		row = append(row, s.helpButton(q, q.Say("Hint"), buttons.Hint), s.helpButton(q, q.Say("Path"), buttons.Path))
	}
	buttons.Add(&reply, append(row, buttons.Play(q.Language, s.Puzzle))...)
	return reply
}

// underHeadline gives a reply a new first line, and keeps the old one as the start of its text.
func underHeadline(reply chat.Reply, headline string) chat.Reply {
	reply.Text = chat.Lines(reply.Headline, reply.Text)
	reply.Headline = headline
	return reply
}
