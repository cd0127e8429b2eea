package dispatch

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

// lanes bound the posts under way in each channel. The platforms throttle posting
// by channel, and a crowd's answers would use up their retries all at once.
type lanes struct {
	width int

	mu   sync.Mutex
	open map[laneKey]*lane
}

// Uploads have a lane of their own, so that text does not wait for them.
type laneKey struct {
	channel string
	upload  bool
}

type lane struct {
	posts *semaphore.Weighted
	users int
}

func newLanes(width int) *lanes { return &lanes{width: width, open: map[laneKey]*lane{}} }

// do calls post when its turn comes, unless ctx ends first.
func (ls *lanes) do(ctx context.Context, key laneKey, post func()) {
	l := ls.use(key, +1)
	defer ls.use(key, -1)
	if l.posts.Acquire(ctx, 1) == nil {
		defer l.posts.Release(1)
		post()
	}
}

// use keeps a lane open for as long as it has users.
func (ls *lanes) use(key laneKey, change int) *lane {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	l := ls.open[key]
	if l == nil {
		l = &lane{posts: semaphore.NewWeighted(int64(ls.width))}
		ls.open[key] = l
	}
	l.users += change
	if l.users == 0 {
		delete(ls.open, key)
	}
	return l
}
