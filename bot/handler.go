package bot

import (
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/payload"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/resolve"
)

// A handler says how a verb or a button is answered.
type handler struct {
	// name is the verb under which the request is counted.
	name  string
	needs resolve.Need
	run   question.Func
	// unresolved answers for a subject with an Err. It is boardverbs.Unreadable by default.
	unresolved question.Func
	// action is that of a button that does the same to one puzzle.
	action payload.Action

	privacy privacy
	// showsMoves, if it is set, reports whether run gives away moves on a subject.
	showsMoves func(question.Subject) bool
	// offer stands in for run where everyone would see a reply that must be private.
	offer question.Func

	// notes end the reply, and name the parts of the request that it does not answer.
	notes []string
}

func (h handler) helpsWith(s question.Subject) bool { return h.showsMoves != nil && h.showsMoves(s) }

// A privacy says who should see a reply.
type privacy int

const (
	public privacy = iota
	// privateIfPossible keeps the channel tidy, but the reply to a mention is shown anyway.
	privateIfPossible
	// mustBePrivate puts the reply to a mention behind a button.
	mustBePrivate
	// shared is for a button whose purpose is to post from a private message.
	shared
)

// unlessSolved is the showsMoves of a verb that gives a solution, or part of one.
func unlessSolved(s question.Subject) bool { return !game.Solved(s.Puzzle()) }

// whenGrading is the showsMoves of a verb that grades moves, since a grade names better ones.
func whenGrading(s question.Subject) bool {
	return s.Attempt != nil && len(s.Attempt.Tiles) > 0 && unlessSolved(s)
}
