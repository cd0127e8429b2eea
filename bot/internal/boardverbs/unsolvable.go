package boardverbs

import (
	"strconv"
	"strings"
	"unicode"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
	"puzzlebot/solver/phrase"
)

// unsolvable answers -1, first for someone who holds a toy and then for a
// student. It never searches.
func (v *Verbs) unsolvable(q *question.Question, puzzle solver.Puzzle) chat.Reply {
	reply := answer(q, puzzle, solver.Unsolvable)
	swapped, tiles := game.NearestSwap(puzzle)
	one, other := puzzle.Labels.Of(tiles[0]), puzzle.Labels.Of(tiles[1])
	check := chat.Lines(q.Say("Or check what you typed."), countInversions(q, puzzle))
	if q.Subject.Image.Pictured {
		one = q.Say("%s (%s)", one, words.Place(puzzle.Board, tiles[0]))
		other = q.Say("%s (%s)", other, words.Place(puzzle.Board, tiles[1]))
		check = q.Say("Or look at the finished picture again: two tiles in each other's places would cause this.")
	}
	mend := q.Say("On a real puzzle, lift out tiles %s and %s and swap them, and it can be solved.", one, other)
	moves, known := v.lookUp(swapped)
	if swapped.Solved() {
		mend = q.Say("On a real puzzle, lift out tiles %s and %s and swap them, and it is done.", one, other)
	} else if known {
		mend = q.Say("On a real puzzle, lift out tiles %s and %s and swap them, and it takes %s.",
			one, other, words.Moves(moves))
	}
	reply = reply.Note(q.Say("It is not your fault: no sliding can solve this."), mend, check)

	var why, after chat.Button
	if q.Action != buttons.Explain {
		why = buttons.OnPuzzle(q.Say("Why?"), buttons.Why, puzzle)
	}
	if !swapped.Solved() {
		after = buttons.OnPuzzle(q.Say("Solve after the swap"), buttons.Solve, swapped)
	}
	buttons.Add(&reply, why, after)
	if q.Subject.Image.Pictured {
		return reply // it has no other goal
	}
	return v.withReachableGoals(q, reply, puzzle)
}

func countInversions(q *question.Question, puzzle solver.Puzzle) string {
	here, solved := parityCount(puzzle.Labels, puzzle.Board), parityCount(puzzle.Labels, puzzle.Goal)
	if puzzle.Board.Size().Cols%2 == 0 {
		return q.Say("Inversions plus the blank's row: %s here, %s when solved.", here, solved)
	}
	return q.Say("Inversions: %s here, %s when solved.", here, solved)
}

// whyUnsolvable is countInversions as a headline.
func whyUnsolvable(q *question.Question, puzzle solver.Puzzle) string {
	here, solved := parityCount(puzzle.Labels, puzzle.Board), parityCount(puzzle.Labels, puzzle.Goal)
	if puzzle.Board.Size().Cols%2 == 0 {
		return q.Say("It cannot be solved: its inversions plus the blank's row are %s, but the goal's are %s", here, solved)
	}
	return q.Say("It cannot be solved: its inversions are %s, but the goal's are %s", here, solved)
}

// parityCount uses the rule as courses teach it, so that students can compare counts.
func parityCount(labels solver.Labels, board solver.Board) phrase.Phrase {
	total := labels.Inversions(board)
	sum := strconv.Itoa(total)
	if cols := board.Size().Cols; cols%2 == 0 {
		row := board.Find(solver.Blank) / cols
		total += row
		sum += " + " + strconv.Itoa(row)
	}
	if total%2 == 0 {
		return phrase.New("%s (even)", sum)
	}
	return phrase.New("%s (odd)", sum)
}

// explainParity is the rest of the reason for a -1.
func explainParity(q *question.Question, puzzle solver.Puzzle) string {
	rule := q.Say("A move up or down carries a tile past an even number of others, so the count stays odd or stays even.")
	if puzzle.Board.Size().Cols%2 == 0 {
		rule = q.Say("A move up or down carries a tile past an odd number of others and changes the blank's row (the top is 0) by one, so the sum stays odd or stays even.")
	}
	return chat.Lines(q.Say("An inversion is a pair of tiles in the wrong order, reading row by row. A sideways move changes none."),
		letterOrder(q, puzzle), rule)
}

// letterOrder says how inversions are counted, unless every label is a number.
func letterOrder(q *question.Question, puzzle solver.Puzzle) string {
	if !strings.ContainsFunc(puzzle.Labels.Write(puzzle.Goal), unicode.IsLetter) {
		return ""
	}
	return q.Say("For inversions, letters go in alphabetical order, after any numbers.")
}

func parityDoesNotApply(q *question.Question) string {
	return q.Say("Inversions do not decide it here. Two equal tiles can change places unseen, so these tiles can be solved from any arrangement.")
}
