package dispatch

import (
	"sync"

	"puzzlebot/bot"
)

// A queue bounds the requests taken on and shares the workers out among
// channels, so that a slow channel fills only its own lane.
type queue struct {
	limits  Limits
	workers chan struct{}

	mu     sync.Mutex
	length int
	lanes  map[laneKey]*lane
}

// Mentions have a lane of their own. They are answered by posting, which the
// platforms throttle by channel, and commands must not wait behind that.
type laneKey struct {
	channel string
	mention bool
}

type lane struct {
	key     laneKey
	length  int
	workers chan struct{}
}

func newQueue(limits Limits) *queue {
	return &queue{limits: limits, workers: make(chan struct{}, limits.Workers), lanes: map[laneKey]*lane{}}
}

func (q *queue) depth() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.length
}

// join reports false if the queue, or the request's share of it, is full.
func (q *queue) join(request bot.Request) (place, bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	key := laneKey{request.Channel, request.Exposed}
	l := q.lanes[key]
	if q.length >= q.limits.Queue || l != nil && l.length >= q.limits.Queue/2 {
		return place{}, false
	}
	if l == nil {
		l = &lane{key: key, workers: make(chan struct{}, q.limits.ChannelWorkers)}
		q.lanes[key] = l
	}
	q.length++
	l.length++
	return place{q, l}, true
}

// A place in the queue is awaited once and then left.
type place struct {
	queue *queue
	lane  *lane
}

func (p place) await() {
	p.lane.workers <- struct{}{}
	p.queue.workers <- struct{}{}
}

func (p place) leave() {
	<-p.queue.workers
	<-p.lane.workers

	p.queue.mu.Lock()
	defer p.queue.mu.Unlock()
	p.queue.length--
	if p.lane.length--; p.lane.length == 0 {
		delete(p.queue.lanes, p.lane.key)
	}
}
