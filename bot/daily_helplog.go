package bot

import (
	"slices"
	"sync"
	"sync/atomic"
)

// While the store is well an entry lasts a moment. These bound an outage.
const (
	helpLogPlayers = 10_000
	helpLogShapes  = 64
)

// A helpLog holds the help given today until the store has heard of it, so
// that a hint neither waits for a failing store nor escapes it. The zero value
// is ready for use.
type helpLog struct {
	settling atomic.Int32 // goroutines that are telling the store
	stalled  atomic.Bool  // the last of them took too long to wait for

	mu     sync.Mutex
	day    Day
	shapes map[Player][]shape
}

func (l *helpLog) add(player Player, day Day, s shape) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.shapes == nil || l.day != day {
		l.day, l.shapes = day, map[Player][]shape{}
	}
	held, known := l.shapes[player]
	if (known || len(l.shapes) < helpLogPlayers) && len(held) < helpLogShapes && !slices.Contains(held, s) {
		l.shapes[player] = append(held, s)
	}
}

func (l *helpLog) of(player Player, day Day) []shape {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.day != day {
		return nil
	}
	return slices.Clone(l.shapes[player])
}

func (l *helpLog) remove(player Player, shapes []shape) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if left := slices.DeleteFunc(l.shapes[player], func(s shape) bool { return slices.Contains(shapes, s) }); len(left) > 0 {
		l.shapes[player] = left
	} else {
		delete(l.shapes, player)
	}
}
