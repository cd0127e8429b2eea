package boardverbs

import (
	"context"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/intent"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
	"puzzlebot/solver/study"
)

// checkClaim says whether a count is the fewest moves. Bounds and findings may
// refute it even if the search does not finish.
func (v *Verbs) checkClaim(ctx context.Context, q *question.Question, attempt notation.Attempt) (chat.Reply, error) {
	if intent.Names(q.Text, "mtm") {
		return chat.Refusal(q.Say("I can't judge a count of multi-tile moves"), seeMultiTile(q)), nil
	}
	claim := *attempt.Claim
	answer := study.Answer{Case: study.Case{Board: attempt.Puzzle.Board, Moves: claim}, Got: claim}
	reply, err := v.solveAndAmend(ctx, q, attempt.Puzzle, func(r *chat.Reply, atLeast, atMost int) {
		switch {
		case atLeast == atMost:
			r.Headline = claimVerdict(q, claim, atLeast)
			answer.Moves = atLeast
		case claim == solver.Unsolvable:
			*r = underHeadline(*r, q.Say("No: it can be solved"))
		case attempt.Findings != nil || claim < atLeast || claim > atMost:
			r.Text = chat.Lines(findings(q, attempt), r.Headline, r.Text)
			r.Headline = q.Say("No: %d is not the fewest", claim)
		default:
			*r = underHeadline(*r, q.Say("I could not tell whether %d is the fewest", claim))
		}
	})
	// The known bugs are those of programs for numbered tiles.
	if reply.Later == nil && !answer.Right() && attempt.Puzzle.Labels.Numbered() {
		reply = reply.Note(v.Study.Suspects(ctx, q, attempt.Puzzle.Goal, answer))
	}
	return reply, err
}

// claimVerdict must hold whether the claim is a program's output, a player's score,
// or a count in which the board might be done. So it says what its no denies.
func claimVerdict(q *question.Question, claim, fewest int) string {
	moves := words.Moves(fewest)
	switch {
	case fewest == solver.Unsolvable && claim == fewest:
		return q.Say("Yes, -1 is right: it cannot be solved")
	case fewest == solver.Unsolvable:
		return q.Say("No: it cannot be solved, so the answer is -1, not %d", claim)
	case claim == fewest:
		return q.Say("Yes: the fewest is %s", moves)
	case claim == solver.Unsolvable:
		return q.Say("No: it can be solved, and the fewest is %s", moves)
	case claim > fewest:
		return q.Say("No, %d is not the fewest: it can be done in %s", claim, moves)
	default:
		return q.Say("No: the fewest is %s, not %d", moves, claim)
	}
}
