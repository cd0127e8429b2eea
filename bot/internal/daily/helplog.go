package daily

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"puzzlebot/bot/store"
	"puzzlebot/solver"
)

// While the store is well an entry lasts a moment. These bound an outage.
const (
	helpLogPlayers = 10_000
	helpLogPuzzles = 16
)

// A helpLog holds the help given on open days until the store has heard of it, so
// that a hint neither waits for a failing store nor escapes it. The zero value
// is ready for use.
type helpLog struct {
	recorders atomic.Int32 // goroutines that are telling the store
	stalled   atomic.Bool  // the last of them took too long to wait for

	mu      sync.Mutex
	puzzles map[store.Day]map[store.Player][]solver.Puzzle
}

// add counts a puzzle against each open day, and drops the days that have closed.
func (l *helpLog) add(player store.Player, open []store.Day, p solver.Puzzle) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.puzzles == nil {
		l.puzzles = map[store.Day]map[store.Player][]solver.Puzzle{}
	}
	maps.DeleteFunc(l.puzzles, func(day store.Day, _ map[store.Player][]solver.Puzzle) bool { return day < open[0] })
	for _, day := range open {
		if l.puzzles[day] == nil {
			l.puzzles[day] = map[store.Player][]solver.Puzzle{}
		}
		held, known := l.puzzles[day][player]
		roomForPlayer := known || len(l.puzzles[day]) < helpLogPlayers
		if roomForPlayer && len(held) < helpLogPuzzles && !slices.Contains(held, p) {
			l.puzzles[day][player] = append(held, p)
		}
	}
}

func (l *helpLog) of(player store.Player, day store.Day) []solver.Puzzle {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.puzzles[day][player])
}

func (l *helpLog) remove(player store.Player, day store.Day, puzzles []solver.Puzzle) {
	l.mu.Lock()
	defer l.mu.Unlock()
	isRecorded := func(p solver.Puzzle) bool { return slices.Contains(puzzles, p) }
	left := slices.DeleteFunc(l.puzzles[day][player], isRecorded)
	if len(left) > 0 {
		l.puzzles[day][player] = left
	} else {
		delete(l.puzzles[day], player)
	}
}

func (l *helpLog) forget(player store.Player) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, players := range l.puzzles {
		delete(players, player)
	}
}
