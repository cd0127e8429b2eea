package boardverbs

import (
	"cmp"
	"fmt"
	"strings"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// AskWhich shows what an image seems to hold, and solves nothing until that is confirmed.
func AskWhich(q *question.Question) chat.Reply {
	guesses := q.Subject.Readings
	if len(guesses) == 1 {
		return askToConfirm(q, guesses[0])
	}
	reply := chat.Reply{
		Headline: q.Say("I see %d boards in that image. Which do you mean?", len(guesses)),
		Outcome:  chat.Refused,
	}
	var puzzles []solver.Puzzle
	for i, guess := range guesses[:min(len(guesses), boardsAtOnce)] {
		puzzles = append(puzzles, guess.Puzzle)
		reply = reply.Note(listed(q, i, guess.Puzzle), strings.Join(q.TellAll(guess.Notes), " "))
	}
	row := make([]chat.Button, len(puzzles))
	for i, puzzle := range puzzles {
		row[i] = confirmButton(q, fmt.Sprint("#", i+1), puzzle)
	}
	reply.Buttons = buttons.Row(row...)
	pair := solver.Puzzle{Board: puzzles[0].Board, Goal: puzzles[1].Board, Labels: puzzles[0].Labels}
	if len(puzzles) == 2 && pair.Board.Size() == pair.Goal.Size() && pair.Labels == puzzles[1].Labels {
		buttons.Add(&reply,
			confirmButton(q, q.Say("From #1 to #2"), pair), confirmButton(q, q.Say("From #2 to #1"), reversed(pair)))
	}
	return reply
}

// confirmButton answers what was asked with an image, for one puzzle in it.
func confirmButton(q *question.Question, label string, puzzle solver.Puzzle) chat.Button {
	return buttons.OnPuzzle(label, buttons.Confirm, puzzle, int(q.Subject.Image.Action), q.Subject.Image.ID)
}

func reversed(puzzle solver.Puzzle) solver.Puzzle {
	puzzle.Board, puzzle.Goal = puzzle.Goal, puzzle.Board
	return puzzle
}

func askToConfirm(q *question.Question, guess notation.Reading) chat.Reply {
	reply := chat.Reply{
		Headline: q.Say("Is this your board?"),
		Block:    q.DrawMarked(guess.Puzzle, q.Subject.Doubtful...),
		Text:     chat.Lines(q.TellAll(guess.Notes)...),
		Outcome:  chat.Refused,
	}
	if len(q.Subject.Doubtful) > 0 {
		reply = reply.Note(q.Say("The tiles in brackets are guesses."))
	}
	if q.Action == 0 {
		reply = reply.Note(q.Say("If you edit it, add the rest of your request."))
	}
	action := cmp.Or(q.Action, buttons.Solve)
	reply.Buttons = buttons.Row(
		confirmButton(q, q.Say("Yes"), guess.Puzzle),
		buttons.OnPuzzle(q.Say("Edit"), buttons.Edit, guess.Puzzle, int(action)))
	return reply.Note(q.Say("To copy: %s", q.Typed(guess.Puzzle)))
}

// Edit opens a form that holds a verb and the puzzle of the button that was pressed.
func Edit(q *question.Question, verb string) chat.Reply {
	board := q.Press.Puzzle.Labels.Write(q.Press.Puzzle.Board)
	puzzle := strings.Replace(q.Typed(q.Press.Puzzle), board, strings.ReplaceAll(board, "/", "\n"), 1)
	text := q.Tell(words.VerbName(verb)) + "\n" + puzzle
	return chat.Reply{Headline: q.Say("Correct this and send it to me:"), Block: text, Form: &chat.Form{Text: text}}
}
