package memory

import (
	"cmp"

	"puzzlebot/bot/chat"
	"puzzlebot/solver"
)

// A Turn is a board, and what was last asked about it. The zero Turn has none.
type Turn struct {
	Puzzle solver.Puzzle
	// Faulty is set in place of Puzzle for a board that a correction may yet mend.
	Faulty *Cells
	Verb   string
	// FollowsUp says that the board was not sent again, so an earlier hint on it still stands.
	FollowsUp bool
	// Hinted is the move that a hint has given on the board.
	Hinted solver.Tile
	// Picture is the ID of the Image of a picture puzzle, which has no Puzzle until it is
	// confirmed. AwaitsOrder says that the asker is to type where its tiles belong.
	Picture     int
	AwaitsOrder bool
}

// Cells need not be a valid board.
type Cells struct {
	Size    solver.Size
	Numbers []int
	Goal    solver.Board
	Labels  solver.Labels
}

// HasPuzzle reports whether a follow-up has a board to apply to.
func (t Turn) HasPuzzle() bool { return t.Puzzle != solver.Puzzle{} }

// Keep makes a turn the asker's last.
func (m *Memory) Keep(r chat.Request, turn Turn, public bool) {
	keep := func(e *entry) {
		if public {
			e.public = turn
		}
		hinted := e.latest.Hinted
		isSamePuzzle := e.latest.Puzzle == turn.Puzzle
		e.latest = turn
		if isSamePuzzle && turn.FollowsUp {
			e.latest.Hinted = cmp.Or(turn.Hinted, hinted)
		}
	}
	m.update(inChannel(r), keep)
	if r.Thread != "" {
		m.update(inThread(r), keep)
		if r.Exposed && r.Parent == nil {
			m.update(threadStart(r), keep)
		}
	}
}

// A Recalled turn is the zero one if there is none.
type Recalled struct {
	Turn
	// Private says that only the asker has seen its board. It never is for an Exposed request.
	Private bool
}

// Last returns the asker's last turn in the thread, or else in the channel.
func (m *Memory) Last(r chat.Request) Recalled {
	return cmp.Or(m.InThread(r), m.recall(inChannel(r), r))
}

// InThread returns the asker's last turn in the thread, if they are in one.
func (m *Memory) InThread(r chat.Request) Recalled {
	if r.Thread == "" {
		return Recalled{}
	}
	return m.recall(inThread(r), r)
}

// ThreadStart returns the first turn of the thread, if that was put to the bot.
func (m *Memory) ThreadStart(r chat.Request) Recalled { return m.recall(threadStart(r), r) }

func (m *Memory) recall(p place, r chat.Request) Recalled {
	e := m.get(p)
	if r.Exposed {
		return Recalled{Turn: e.public}
	}
	isUnseen := e.latest.Puzzle != e.public.Puzzle || e.latest.Faulty != e.public.Faulty
	return Recalled{e.latest, isUnseen && e.latest != Turn{}}
}
