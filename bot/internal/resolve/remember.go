package resolve

import (
	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/question"
)

// Remember keeps the puzzle to which the asker's follow-ups will apply. After a
// board that could not be used they have none, and do not fall back on an older one.
func (r *Resolver) Remember(q *question.Question, reply chat.Reply) {
	s := q.Subject
	switch {
	case reply.About != nil:
		r.Memory.Keep(q.Request, *reply.About, !reply.Private)
	case len(s.Readings) > 0 || s.TriedBoard:
		r.Memory.Keep(q.Request, s.Puzzle(), !reply.Private)
	}
}
