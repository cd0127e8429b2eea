package resolve

import (
	"cmp"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/memory"
	"puzzlebot/bot/internal/question"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// Remember keeps what the asker's follow-ups will build on. After a board that could
// not be used they have none, and do not fall back on an older one.
func (r *Resolver) Remember(q *question.Question, verb string, reply chat.Reply) {
	s := q.Subject
	turn := memory.Turn{
		Puzzle: s.Puzzle(), Faulty: s.Faulty, Verb: verb, FollowsUp: !s.TriedBoard, Hinted: reply.Hinted,
	}
	if reply.About != nil {
		turn.Puzzle = *reply.About
	}
	if !turn.HasPuzzle() && turn.Faulty == nil {
		turn = memory.Turn{}
	}
	if s.Image.Pictured {
		turn.Picture, turn.AwaitsOrder = s.Image.ID, s.Image.TakesOrder() && !turn.HasPuzzle()
	}
	if reply.About != nil || len(s.Readings) > 0 || s.TriedBoard {
		r.Memory.Keep(q.Request, turn, !reply.Private)
	}
	r.Memory.Prefer(q.Request, func(p *memory.Preferences) {
		p.Convention = q.Convention
		if s.Attempt != nil && len(s.Attempt.Tiles) > 1 && !s.Attempt.Trace && !q.Quoted {
			p.Convention = s.Attempt.Convention
		}
		if s.NamedGoal != nil && reply.Outcome != chat.Refused && !q.Has("once") {
			_, isBoard := s.NamedGoal.Size()
			p.Goal = unlessUsual(*s.NamedGoal, q.Settings.DefaultGoal())
			p.Secret = isBoard && reply.Private
		}
	})
}

// unlessUsual returns no goal for the one that boards get anyway.
func unlessUsual(goal, usual notation.Goal) notation.Goal {
	standard := notation.GoalOf(solver.Puzzle{Goal: solver.Standard(solver.Size{Rows: 3, Cols: 3})})
	if cmp.Or(goal, standard) == cmp.Or(usual, standard) {
		return notation.Goal{}
	}
	return goal
}
