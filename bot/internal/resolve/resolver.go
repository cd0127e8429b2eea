package resolve

import (
	"log/slog"
	"slices"
	"time"

	"puzzlebot/bot/internal/memory"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/schedule"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// A Resolver is safe for concurrent use.
type Resolver struct {
	Memory    *memory.Memory
	Solver    *solver.Solver
	Scheduler *schedule.Scheduler

	// DealTimeout bounds the search for a board at an exact distance.
	DealTimeout time.Duration
	Log         *slog.Logger
}

// exactly is the subject for a puzzle whose goal is settled.
func exactly(puzzle solver.Puzzle, source ...string) question.Subject {
	return question.Subject{Readings: []notation.Reading{{Puzzle: puzzle, GoalGiven: true}}, Source: source}
}

func failed(err error) question.Subject { return question.Subject{Err: err} }

// withGoal gives boards a goal that came apart from them.
func withGoal(s question.Subject, goal notation.Goal) question.Subject {
	s.Attempt = nil
	s.Readings = slices.Clone(s.Readings)
	for i := range s.Readings {
		reading := &s.Readings[i]
		board, err := goal.For(reading.Puzzle.Board.Size())
		if err != nil {
			return failed(err)
		}
		reading.Puzzle.Goal = board
		reading.GoalGiven = true
	}
	return s
}
