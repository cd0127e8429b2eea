package daily

import (
	"context"
	"time"

	"puzzlebot/bot/store"
)

const (
	// soonestRecount is also the least time between two changes to a post's count.
	soonestRecount = 15 * time.Second
	// latestRecount finds what other processes have changed.
	latestRecount = 15 * time.Minute
	// restPerCount keeps a large store from spending over a fiftieth of its time on counting.
	restPerCount = 50
)

// A tally knows how many have solved a day's board in each of a platform's
// communities. One query counts them all. It is for one goroutine.
type tally struct {
	games    *Games
	platform string

	// counts has nil for a day that could not be counted.
	counts  map[store.Day]map[string]int
	failed  bool
	began   time.Time
	took    time.Duration
	changes int64 // those of games, when it began
}

// expire drops the counts if they are due to be made again.
func (t *tally) expire() {
	now, changes := t.games.Now(), t.games.changes.Load()
	maxAge := latestRecount
	if t.failed || changes != t.changes {
		maxAge = max(soonestRecount, restPerCount*t.took)
	}
	if now.Sub(t.began).Abs() >= maxAge {
		t.counts, t.failed = map[store.Day]map[string]int{}, false
		t.began, t.took, t.changes = now, 0, changes
	}
}

func (t *tally) of(ctx context.Context, community store.Community, day store.Day) (solvers int, known bool) {
	counts, tried := t.counts[day]
	if !tried {
		began := time.Now()
		var err error
		if counts, err = t.games.Store.Solvers(ctx, t.platform, day); err != nil {
			counts, t.failed = nil, true // the store logs its own faults
		}
		t.counts[day] = counts
		t.took += time.Since(began)
	}
	return counts[community.ID], counts != nil
}
