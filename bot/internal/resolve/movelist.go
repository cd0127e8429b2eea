package resolve

import (
	"cmp"
	"errors"

	"puzzlebot/bot/internal/question"
	"puzzlebot/solver/notation"
	"puzzlebot/solver/phrase"
)

var (
	errBoardAlone = phrase.Errorf("there is a board, but no moves after it: add a colon and the moves")
	errNotOneList = phrase.Errorf("there is not one whole list of moves after the board")
)

// HasMoveList reports whether the message is moves that need no model to be told from other words.
func (m Message) HasMoveList(q *question.Question) bool {
	list, notes, err := notation.ReadMoveList(q.Arguments, false)
	return m.HasAttempt() || err == nil && list.Directed() && len(notes) == 0
}

// moveList finds moves to rewrite. Only a board in the same text is used, since they need none.
func (m Message) moveList(q *question.Question) question.Subject {
	// After a command, words that it takes the model to read are not understood.
	understood := (q.Command == "" || !q.IsSentence()) && !m.HasGoalAlone()
	list, notes, err := notation.ReadMoveList(q.Arguments, understood)
	// Enough tile numbers look like a board, but for the blank.
	onlyTiles := err == nil && !list.Directed() && len(notes) == 0
	var s question.Subject
	switch {
	case m.HasAttempt() && !onlyTiles:
		s = onBoard(*m.contents.Attempt)
	case m.HasBoard() && !onlyTiles && !notation.HasScramble(q.Arguments):
		s = unclear(errBoardAlone)
	case err == nil:
		s = question.Subject{Moves: list, Source: q.TellAll(notes)}
	case errors.Is(m.err, ErrBusy):
		s = failed(m.err)
	default:
		s = unclear(cmp.Or(m.err, err))
	}
	if m.HasOtherFiles() {
		s.Source = append(s.Source, q.Say("I did not use the file. To give a board, type it before the moves."))
	}
	return s
}

func onBoard(attempt notation.Attempt) question.Subject {
	switch {
	case !attempt.Legal():
		return unclear(phrase.Errorf("move %d cannot be made on that board: %s", len(attempt.Tiles)+1, attempt.Fault))
	case attempt.Omission != nil, attempt.Claim != nil, attempt.Others != nil:
		return unclear(errNotOneList)
	}
	// They are the asker's own moves, so they are no Attempt to be graded, and no help.
	return question.Subject{
		Readings: []notation.Reading{attempt.Reading}, Before: attempt.Puzzle, Moves: attempt.MoveList(),
	}
}
