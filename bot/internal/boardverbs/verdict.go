package boardverbs

import (
	"slices"
	"strings"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/review"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// reachesOtherGoal reports whether the moves end at a usual goal that is not the puzzle's.
func reachesOtherGoal(attempt notation.Attempt) bool {
	end := game.EndOf(attempt)
	if !game.IsWhole(attempt) || end.Solved() || end.Board == attempt.Puzzle.Board {
		return false
	}
	return slices.ContainsFunc(game.OtherGoals(end), solver.Puzzle.Solved)
}

func verdict(q *question.Question, attempt notation.Attempt) string {
	made := len(attempt.Tiles)
	switch {
	case !attempt.Legal():
		return q.Say("Move %d is illegal: %s", made+1, attempt.Fault)
	case attempt.Omission != nil:
		return partialVerdict(q, made, *attempt.Omission)
	case game.IsSolution(attempt) && attempt.GoalGuessed:
		return q.Say("Solved in %s, if the last board is your goal", words.Moves(made))
	case game.IsSolution(attempt):
		return q.Say("Solved in %s", words.Moves(made))
	default:
		return q.Say("Not solved after %s", words.Moves(made))
	}
}

func partialVerdict(q *question.Question, made int, omission notation.Omission) string {
	switch {
	case omission.Fault.String() != "":
		return q.Say("A later move is illegal: %s", omission.Fault)
	case made == 0:
		return q.Say("Partly checked: the first steps are left out")
	default:
		return q.Say("Partly checked: legal for %s, and then steps are left out", words.Moves(made))
	}
}

// firstVerdict says which solution it is about, if there are several.
func firstVerdict(q *question.Question, attempt notation.Attempt) string {
	if attempt.Others == nil {
		return verdict(q, attempt)
	}
	return q.Say("%s (solution 1 of %d)", verdict(q, attempt), 1+len(attempt.Others))
}

// otherVerdicts has a line for each solution but the first, and then whatever is
// new in its findings. The fewest moves are those of the first one's puzzle.
func otherVerdicts(q *question.Question, first notation.Attempt, fewest int) string {
	var lines []string
	said := strings.Split(findings(q, first), "\n")
	for i, other := range first.Others {
		line := q.Say("Solution %d: %s.", i+2, verdict(q, other))
		switch {
		case other.Puzzle != first.Puzzle:
			line = q.Say("Solution %d, for %s: %s.", i+2, q.Typed(other.Puzzle), verdict(q, other))
		case game.IsSolution(other) && fewest >= 0:
			line += " " + compareWithOptimum(q, len(other.Tiles), fewest)
		}
		lines = append(lines, line)
		for finding := range strings.SplitSeq(findings(q, other), "\n") {
			if !slices.Contains(said, finding) {
				lines = append(lines, finding)
				said = append(said, finding)
			}
		}
	}
	return chat.Lines(lines...)
}

func traceVerdict(q *question.Question, attempt notation.Attempt, atLeast, atMost int) string {
	made := len(attempt.Tiles)
	switch {
	case !attempt.Legal():
		return q.Say("Step %d of your trace is illegal: %s.", made+1, attempt.Fault)
	case attempt.Omission != nil:
		return partialVerdict(q, made, *attempt.Omission) + "."
	case !game.IsSolution(attempt):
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
	if reachesOtherGoal(attempt) {
		name := words.GoalName(game.EndOf(attempt).Board)
		lines = append(lines, q.Say(`These moves reach the %s goal. If that is yours, put "to %[1]s" after the board.`, name))
	}
	for _, finding := range attempt.Findings {
		lines = append(lines, q.Tell(finding))
	}
	return chat.Lines(lines...)
}

func describeGrade(q *question.Question, attempt notation.Attempt, grade *review.Review) string {
	made := len(attempt.Tiles)
	switch {
	case game.IsSolution(attempt):
		return compareWithOptimum(q, made, grade.Fewest)
	case made == 0 || grade.Left <= 0 || reachesOtherGoal(attempt):
		return q.Say("The fewest possible is %d.", grade.Fewest)
	}
	return q.Say("The fewest possible is %d. After move %d the board is %s, %s from the goal.",
		grade.Fewest, made, attempt.Puzzle.Labels.Write(game.EndOf(attempt).Board), words.Moves(grade.Left))
}

// judgeTotal compares the count of a solution that has steps left out with the moves that are shown.
func judgeTotal(q *question.Question, attempt notation.Attempt, grade *review.Review) string {
	if attempt.Omission == nil || attempt.Omission.Total == 0 || !attempt.Legal() || grade.Left < 0 {
		return ""
	}
	total, least := attempt.Omission.Total, len(attempt.Tiles)+grade.Left
	switch {
	case total < least:
		return q.Say("The text counts %s in all, but a solution that begins this way takes at least %d.",
			words.Moves(total), least)
	case total == grade.Fewest:
		return q.Say("The text counts %s in all, which is the fewest.", words.Moves(total))
	default:
		return q.Say("The text counts %s in all, which is %d more than the fewest.",
			words.Moves(total), total-grade.Fewest)
	}
}
