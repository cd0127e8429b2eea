package boardverbs

import (
	"context"
	"unicode/utf8"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// Simplify takes out the moves that undo each other.
func Simplify(_ context.Context, q *question.Question) (chat.Reply, error) {
	written := q.Subject.Moves
	list := written.Simplified()
	what := q.Say("%s, down from %d, without those that undo each other.", words.Moves(list.Len()), written.Len())
	if list.Len() == written.Len() {
		what = q.Say("%s, of which none undoes the one before.", words.Moves(list.Len()))
	}
	return showMoveList(q, q.Say("Simplified"), list, what), nil
}

// Reverse gives the moves that take the asker's back.
func Reverse(_ context.Context, q *question.Question) (chat.Reply, error) {
	list := q.Subject.Moves.Reversed()
	what := q.Say("Made after your moves, these take them back.")
	return showMoveList(q, q.Say("Reversed"), list, what), nil
}

// Flip turns the tiles' directions into the blank's, or the blank's into the tiles'.
func Flip(_ context.Context, q *question.Question) (chat.Reply, error) {
	list, err := q.Subject.Moves.Flipped()
	if err != nil {
		return chat.Refusal(q.Say("I can't flip those moves"), q.Sentence(err)), nil
	}
	what := q.Say("These are the same moves: the blank's directions if yours were the tiles', and the other way round.")
	if q.Subject.Readings != nil {
		what = q.Say("These are the same moves.")
	}
	return showMoveList(q, q.Say("Flipped"), list, what), nil
}

// showMoveList puts moves in the headline, or below it, or in a file, as their length allows.
func showMoveList(q *question.Question, title string, list notation.MoveList, what string) chat.Reply {
	const longestInHeadline = 100
	if q.Exposed && q.Subject.Private { // they are moves on an open round's board
		return refuseInPublic(q)
	}
	reply := chat.Reply{
		Headline: title + ": " + q.Tell(words.Moves(list.Len())),
		Text:     chat.Lines(what, q.Tell(list.Mover())),
	}
	if puzzle := q.Subject.Puzzle(); puzzle != (solver.Puzzle{}) {
		reply = reply.Note(q.Say("Your moves can all be made on %s.", q.Typed(puzzle)))
	}
	switch moves := list.String(); {
	case moves == "":
	case utf8.RuneCountInString(moves) <= longestInHeadline:
		reply.Headline = title + ": " + moves
	default:
		reply = withBlock(q, reply, moves, "moves.txt")
	}
	return reply
}

// withBlock gives a reply some text to copy, in a file if it is too long.
func withBlock(q *question.Question, reply chat.Reply, text, fileName string) chat.Reply {
	if reply.Fits(text) {
		reply.Block = text
		return reply
	}
	reply.File = &chat.File{Name: fileName, Text: text + "\n"}
	return reply.Note(q.Say("The full list is in the file."))
}
