package boardverbs

import (
	"context"
	"errors"
	"regexp"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/intent"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/review"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// Check grades the asker's own solution, or their count of its moves.
func (v *Verbs) Check(ctx context.Context, q *question.Question) (chat.Reply, error) {
	if attempt := q.Subject.Attempt; attempt != nil {
		return v.grade(ctx, q, *attempt)
	}
	if !q.Subject.FromImage {
		return howToCheck(q, notation.ErrNoMoves), nil
	}
	reply, err := v.Solve(ctx, q)
	return reply.Note(q.Say(`I saw no moves to check. To have yours checked, send "check" and the moves.`)), err
}

func (v *Verbs) grade(ctx context.Context, q *question.Question, attempt notation.Attempt) (chat.Reply, error) {
	if attempt.Claim != nil {
		return v.checkClaim(ctx, q, attempt)
	}
	w := game.Walk{Puzzle: attempt.Puzzle, Tiles: attempt.Tiles}
	grade := review.New(w.Puzzle, w.Tiles)
	find := grade.Find
	if reachesOtherGoal(attempt) {
		find = grade.Measure // the moves were not meant for this goal
	}
	prove := func(ctx context.Context) error {
		err := find(ctx, v.solver)
		// Only the first search's lower bound is for this board, and may be passed on.
		if _, unfinished := errors.AsType[*solver.UnfinishedError](err); unfinished && grade.Fewest != review.Unknown {
			return errPartial
		}
		return err
	}
	fewest := review.Unknown
	reply, err := v.search(ctx, q, w.Puzzle, prove, func(_ context.Context, best *fallback) (chat.Reply, error) {
		reply := chat.Reply{Block: q.Draw(w.Puzzle)}
		if fewest = grade.Fewest; best != nil && best.Optimal() {
			fewest = best.AtLeast
		}
		switch {
		case best == nil:
			reply = reply.Note(describeGrade(q, attempt, grade))
		case game.IsSolution(attempt):
			reply = reply.Note(compareWithBest(q, len(w.Tiles), best.ShortSolution))
		default:
			reply = answerOrBounds(q, solution{w.Puzzle, *best})
		}
		if reachesOtherGoal(attempt) {
			return reply, nil
		}
		return grade.AddTo(reply, q.Language, attempt.Spell).Note(judgeTotal(q, attempt, grade)), nil
	})
	count := w.Puzzle.Board.MultiTileMoves(w.Tiles)
	asksMultiTile := intent.Names(q.Text, "mtm")
	if asksMultiTile || count < len(w.Tiles) && game.IsSolution(attempt) && hasRepeats(q, attempt) {
		note := q.Say("If tiles pushed together count as one (multi-tile), you made %s.", words.Moves(count))
		reply = reply.Note(note)
	}
	if asksMultiTile {
		reply = reply.Note(seeMultiTile(q))
	}
	// The replay needs no search, so its verdict leads even when one does not finish.
	return reply.Amend(func(r *chat.Reply) {
		r.Text = chat.Lines(findings(q, attempt), r.Headline, r.Text)
		r.Text = chat.Paragraphs(r.Text, otherVerdicts(q, attempt, fewest))
		r.Headline = firstVerdict(q, attempt)
	}), err
}

func seeMultiTile(q *question.Question) string {
	return q.Say(`I grade in single-tile moves. For the fewest multi-tile moves, send "mtm".`)
}

var repeatedLetter = regexp.MustCompile(`(?i)[udlr][2-9]`)

// hasRepeats reports whether the moves are written like R2, as by those who count in multi-tile moves.
func hasRepeats(q *question.Question, attempt notation.Attempt) bool {
	inLetters := attempt.Convention == notation.TileLetters || attempt.Convention == notation.BlankLetters
	return inLetters && repeatedLetter.MatchString(q.Text)
}

// solveAndGrade is for moves that came without "check". A solution is graded. A
// trace, or a solution for another goal, gets the fewest moves with its own
// verdict beneath.
func (v *Verbs) solveAndGrade(ctx context.Context, q *question.Question, attempt notation.Attempt) (chat.Reply, error) {
	if !attempt.Trace && !reachesOtherGoal(attempt) {
		return v.grade(ctx, q, attempt)
	}
	return v.solveAndAmend(ctx, q, attempt.Puzzle, func(r *chat.Reply, atLeast, atMost int) {
		r.Text = chat.Lines(findings(q, attempt), r.Text)
		if attempt.Trace {
			r.Text = chat.Lines(traceVerdict(q, attempt, atLeast, atMost), r.Text)
		}
		fewest := review.Unknown
		if atLeast == atMost {
			fewest = atLeast
		}
		r.Text = chat.Paragraphs(r.Text, otherVerdicts(q, attempt, fewest))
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
		reply := showCount(q, s)
		change(&reply, s.AtLeast, len(s.Tiles))
		return reply, nil
	})
}
