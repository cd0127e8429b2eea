package boardverbs

import (
	"context"
	"errors"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
	"puzzlebot/solver/phrase"
	"puzzlebot/solver/study"
)

// mistakesListed keeps the grade of a long solve to one screen of a phone.
const mistakesListed = 8

// Check grades the asker's own solution, or their count of its moves.
func (v *Verbs) Check(ctx context.Context, q *question.Question, attempt notation.Attempt) (chat.Reply, error) {
	if attempt.Claim != nil {
		return v.checkClaim(ctx, q, attempt)
	}
	w := game.Walk{Puzzle: attempt.Puzzle, Tiles: attempt.Tiles}
	grade, limit := game.Grade{Fewest: game.Unknown}, mistakesListed
	if otherGoalReached(attempt) != "" {
		limit = 0 // the moves were not meant for this goal
	}
	reply, err := v.search(ctx, q, w.Puzzle, func(ctx context.Context) error {
		latest, err := w.Grade(ctx, v.solver, limit)
		if latest.Fewest != game.Unknown {
			grade = latest
		}
		// Only the first search's lower bound is for this board, and may be passed on.
		if _, unfinished := errors.AsType[*solver.UnfinishedError](err); unfinished && grade.Fewest != game.Unknown {
			return errPartial
		}
		return err
	}, func(_ context.Context, best *fallback) (chat.Reply, error) {
		reply := chat.Reply{Block: q.Draw(w.Puzzle)}
		switch {
		case best != nil && isSolution(attempt):
			return reply.Note(compareWithBest(q, len(w.Tiles), best.ShortSolution)), nil
		case best != nil:
			return answerOrBounds(q, solution{w.Puzzle, *best}), nil
		case limit > 0:
			return reply.Note(describeGrade(q, attempt, grade), chat.Lines(listMistakes(q, attempt, grade)...)), nil
		default:
			return reply.Note(describeGrade(q, attempt, grade)), nil
		}
	})
	// The replay needs no search, so its verdict leads even when one does not finish.
	return reply.Amend(func(r *chat.Reply) {
		r.Text = chat.Lines(findings(q, attempt), r.Headline, r.Text)
		r.Headline = verdict(q, attempt)
		if count := w.Puzzle.Board.MultiTileMoves(w.Tiles); count < len(w.Tiles) && isSolution(attempt) {
			r.Text = chat.Lines(r.Text, q.Say("If tiles pushed together count as one (multi-tile), you made %s.", words.Moves(count)))
		}
	}), err
}

// SolveAndCheck answers a message that has no verb. A solution is checked. A
// trace, or a solution for another goal, gets the fewest moves with its own
// verdict beneath.
func (v *Verbs) SolveAndCheck(ctx context.Context, q *question.Question, attempt notation.Attempt) (chat.Reply, error) {
	if !attempt.Trace && otherGoalReached(attempt) == "" {
		return v.Check(ctx, q, attempt)
	}
	return v.solveAndAmend(ctx, q, attempt.Puzzle, func(r *chat.Reply, atLeast, atMost int) {
		r.Text = chat.Lines(findings(q, attempt), r.Text)
		if attempt.Trace {
			r.Text = chat.Lines(traceVerdict(q, attempt, atLeast, atMost), r.Text)
		}
	})
}

// solveAndAmend is Solve with a change to each of its replies, given what is known of the fewest moves.
func (v *Verbs) solveAndAmend(ctx context.Context, q *question.Question, puzzle solver.Puzzle,
	change func(r *chat.Reply, atLeast, atMost int),
) (chat.Reply, error) {
	if !puzzle.Solvable() {
		reply := v.unsolvable(q, puzzle)
		change(&reply, solver.Unsolvable, solver.Unsolvable)
		return reply, nil
	}
	return v.withSolution(ctx, q, puzzle, func(_ context.Context, s solution) (chat.Reply, error) {
		reply := v.showCount(q, s)
		change(&reply, s.AtLeast, len(s.Tiles))
		return reply, nil
	})
}

// checkClaim says whether a count is the fewest moves. Bounds and findings may
// refute it even if the search does not finish.
func (v *Verbs) checkClaim(ctx context.Context, q *question.Question, attempt notation.Attempt) (chat.Reply, error) {
	claim := *attempt.Claim
	answer := study.Answer{Case: study.Case{Board: attempt.Puzzle.Board, Moves: claim}, Got: claim}
	reply, err := v.solveAndAmend(ctx, q, attempt.Puzzle, func(r *chat.Reply, atLeast, atMost int) {
		switch {
		case atLeast == atMost && claim == atLeast:
			r.Headline = q.Say("Right: %s", r.Headline)
		case atLeast == atMost:
			r.Headline, answer.Moves = q.Say("Not %d: the answer is %s", claim, r.Headline), atLeast
		case attempt.Findings != nil || claim < atLeast || claim > atMost:
			r.Headline, r.Text = q.Say("The answer is not %d", claim), chat.Lines(findings(q, attempt), r.Headline, r.Text)
		default:
			r.Text = chat.Lines(q.Say("I could not confirm your count of %d.", claim), r.Text)
		}
	})
	if reply.Later == nil && !answer.Right() {
		reply = reply.Note(v.Study.Suspects(ctx, q, attempt.Puzzle.Goal, answer))
	}
	return reply, err
}

func endOf(attempt notation.Attempt) solver.Puzzle {
	return game.After(attempt.Puzzle, attempt.Tiles...)
}

func isSolution(attempt notation.Attempt) bool {
	return attempt.Legal() && game.Solved(endOf(attempt))
}

// otherGoalReached names the usual goal at which the moves end, unless it is the puzzle's.
func otherGoalReached(attempt notation.Attempt) string {
	end := endOf(attempt)
	if !attempt.Legal() || game.Solved(end) || end.Board == attempt.Puzzle.Board {
		return ""
	}
	return notation.GoalName(end.Board)
}

func verdict(q *question.Question, attempt notation.Attempt) string {
	switch made := len(attempt.Tiles); {
	case !attempt.Legal():
		return q.Say("Move %d is illegal: %s", made+1, attempt.Fault)
	case isSolution(attempt):
		return q.Say("Solved in %s", words.Moves(made))
	default:
		return q.Say("Not solved after %s", words.Moves(made))
	}
}

func traceVerdict(q *question.Question, attempt notation.Attempt, atLeast, atMost int) string {
	switch made := len(attempt.Tiles); {
	case !attempt.Legal():
		return q.Say("Step %d of your trace is illegal: %s.", made+1, attempt.Fault)
	case !isSolution(attempt):
		return q.Say("Your trace is legal, but it stops after %s, short of the goal.", words.Moves(made))
	case made == atLeast:
		return q.Say("Your trace is legal, and as short as can be.")
	case atLeast < atMost:
		return q.Say("Your trace is legal, and takes %s.", words.Moves(made))
	default:
		return q.Say("Your trace is legal, but takes %s, which is %d too many.", words.Moves(made), made-atLeast)
	}
}

// findings are what can be said of the moves without a search.
func findings(q *question.Question, attempt notation.Attempt) string {
	var lines []string
	if name := otherGoalReached(attempt); name != "" {
		lines = append(lines, q.Say(`These moves reach the %s goal. If that is yours, put "to %[1]s" after the board.`, name))
	}
	for _, finding := range attempt.Findings {
		lines = append(lines, q.Tell(finding))
	}
	return chat.Lines(lines...)
}

func describeGrade(q *question.Question, attempt notation.Attempt, grade game.Grade) string {
	made := len(attempt.Tiles)
	switch {
	case isSolution(attempt):
		return compareWithOptimum(q, made, grade.Fewest)
	case made == 0 || grade.Left <= 0 || otherGoalReached(attempt) != "":
		return q.Say("The fewest possible is %d.", grade.Fewest)
	}
	return q.Say("The fewest possible is %d. After move %d the board is %s, %s from the goal.", grade.Fewest, made, endOf(attempt).Board, words.Moves(grade.Left))
}

func listMistakes(q *question.Question, attempt notation.Attempt, grade game.Grade) []string {
	wasted := grade.Wasted(len(attempt.Tiles))
	switch {
	case grade.Left == game.Unknown:
		return []string{q.Say("The search ended before I could grade each move.")}
	case wasted == 0 && len(attempt.Tiles) > 0 && !isSolution(attempt):
		return []string{q.Say("Every move up to there was a best one.")}
	case wasted == 0:
		return nil
	}
	lines := []string{q.Tell(phrase.Count(wasted, "%d move went the wrong way, which costs 2:", "%d moves went the wrong way, and each costs 2:"))}
	for _, m := range grade.Mistakes {
		made := attempt.Spell(m.Board, m.Made)
		if m.Better == solver.Blank {
			lines = append(lines, q.Say("• Move %d: %s, but it was already solved", m.Index+1, made))
		} else {
			lines = append(lines, q.Say("• Move %d: %s, better %s", m.Index+1, made, attempt.Spell(m.Board, m.Better)))
		}
	}
	switch more := wasted - len(grade.Mistakes); {
	case more > 0 && len(grade.Mistakes) < mistakesListed:
		lines = append(lines, q.Say("• %d that I had no time to find", more))
	case more > 0:
		lines = append(lines, q.Say("• and %d more", more))
	}
	return lines
}
