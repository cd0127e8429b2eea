package resolve

import (
	"errors"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/question"
	"puzzlebot/solver/notation"
)

// Remember keeps the puzzle to which the asker's follow-ups will apply. After a
// board that could not be used they have none, and do not fall back on an older one.
func (r *Resolver) Remember(q *question.Question, reply chat.Reply) {
	s := q.Subject
	seenByOthers := q.Exposed || !reply.Private
	switch {
	case reply.About != nil:
		r.Memory.Keep(q.Request, *reply.About, seenByOthers)
	case len(s.Readings) > 0 || triedABoard(s.Err):
		r.Memory.Keep(q.Request, s.Puzzle(), seenByOthers)
	}
}

func triedABoard(err error) bool {
	_, badOrder := errors.AsType[*OrderError](err)
	return err != nil && !badOrder && !errors.Is(err, ErrNotDealt) && !errors.Is(err, notation.ErrNoBoard)
}
