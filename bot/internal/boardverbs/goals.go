package boardverbs

import (
	"context"
	"strings"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
)

// offerGoals adds the other usual goals that the board can reach, since courses
// differ in which they mean. Where a count would take a search, it is a button.
func (v *Verbs) offerGoals(q *question.Question, reply chat.Reply, puzzle solver.Puzzle) chat.Reply {
	var counts []string
	var row []chat.Button
	for _, goal := range game.UsualGoals(puzzle.Board.Size()) {
		other := solver.Puzzle{Board: puzzle.Board, Goal: goal}
		if goal == puzzle.Goal || !other.Solvable() {
			continue
		}
		moves, known := v.lookUp(other)
		switch {
		case game.Solved(other):
			counts = append(counts, q.Say("%s, already solved", words.GoalName(goal)))
		case known:
			counts = append(counts, q.Say("%s, %s", words.GoalName(goal), words.Moves(moves)))
		default:
			row = append(row, buttons.OnPuzzle(q.Say("Solve to %s", words.GoalName(goal)), buttons.Solve, other))
		}
	}
	buttons.Add(&reply, row...)
	if len(counts) > 0 {
		return reply.Note(q.Say("Other goals: %s.", strings.Join(counts, "; ")))
	}
	return reply
}

// lookUp returns the distance of a puzzle if a table has it.
func (v *Verbs) lookUp(puzzle solver.Puzzle) (moves int, known bool) {
	if !puzzle.Board.Size().Tabled() {
		return 0, false
	}
	moves, err := v.solver.Distance(context.Background(), puzzle) // a lookup does not wait
	return moves, err == nil
}
