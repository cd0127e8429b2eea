package ida

import (
	"math"
	"runtime"
	"slices"
	"sync"
)

// A Lane is a depth-first search of part of a round, which can be run a little
// at a time. L is its own type. Lanes of one round can run at once.
type Lane[L any] interface {
	// Run tries about so many nodes, unless it runs out or finds a solution first.
	Run(nodes int) (tried int, found bool)
	// Pending counts the nodes on its stack.
	Pending() int
	// Split hands half of the stack to a lane that has run out, or to a new one if
	// that is nil, and returns it.
	Split(idle L) L
	// Collect takes over what another lane has learnt for the next round.
	Collect(other L)
}

const (
	soloNodes = 1 << 17 // a round that ends sooner is not worth sharing
	maxLanes  = 32
	turnNodes = PollEvery / 2
)

// Try runs one lane on the caller's goroutine for up to so many nodes, and
// reports whether it found a solution.
func Try[L Lane[L]](t *Task, lane L, nodes int) (found bool) {
	for !found && !t.interrupted && lane.Pending() > 0 && nodes > 0 {
		untilPoll := PollEvery - (t.Nodes - t.polled)
		var tried int
		tried, found = lane.Run(min(nodes, untilPoll))
		nodes -= tried
		t.spend(tried)
	}
	return found
}

// Finish searches all that is on a lane's stack, and returns the lane that has
// found a solution, if any has.
//
// A long round is spread over many lanes, and goes in waves that give each lane
// one turn. Work changes lanes only between waves, so the nodes tried and the
// solution found are the same however many goroutines take the turns.
func Finish[L Lane[L]](t *Task, first L) (finder L, found bool) {
	if t.Helpers == nil {
		return first, Try(t, first, math.MaxInt)
	}
	found = Try(t, first, soloNodes)
	if found || first.Pending() == 0 {
		return first, found
	}
	lanes := append(make([]L, 0, maxLanes), first)
	for !t.interrupted && slices.ContainsFunc(lanes, func(l L) bool { return l.Pending() > 0 }) {
		lanes = balance(lanes)
		w := wave[L]{lanes: lanes}
		w.run(t)
		if i := slices.Index(w.found[:], true); i >= 0 {
			return lanes[i], true
		}
		for _, lane := range lanes[1:] {
			first.Collect(lane)
		}
	}
	return first, false
}

// balance gives work to the lanes that have none, and adds lanes up to the limit.
func balance[L Lane[L]](lanes []L) []L {
	for i := range maxLanes {
		if i < len(lanes) && lanes[i].Pending() > 0 {
			continue
		}
		fullest := slices.MaxFunc(lanes, func(a, b L) int { return a.Pending() - b.Pending() })
		if fullest.Pending() < 2 {
			break
		}
		if i == len(lanes) {
			lanes = lanes[:i+1] // which is nil
		}
		lanes[i] = fullest.Split(lanes[i])
	}
	return lanes
}

// SplitStack moves every other node of a stack to the end of another, so that each
// gets some of the large subtrees at the bottom.
func SplitStack[Node any](stack, other []Node) (kept, given []Node) {
	kept = stack[:0]
	for i, n := range stack {
		if i%2 == 0 {
			other = append(other, n)
		} else {
			kept = append(kept, n)
		}
	}
	return kept, other
}

// A wave is one turn for each lane.
type wave[L Lane[L]] struct {
	lanes []L
	found [maxLanes]bool

	// The task's goroutine holds mu while it polls. If it is paused there, the
	// helpers stop at the end of their turns.
	mu          sync.Mutex
	next        int // the lane whose turn it is
	helperNodes int
}

func (w *wave[L]) run(t *Task) {
	var helpers sync.WaitGroup
	for range min(t.Helpers(), len(w.lanes)-1) {
		helpers.Go(func() { w.takeTurns(t, func(nodes int) { w.helperNodes += nodes }) })
	}
	w.takeTurns(t, t.spend)
	helpers.Wait()
	t.spend(w.helperNodes)
}

// takeTurns calls count after each turn, with the lock held.
func (w *wave[L]) takeTurns(t *Task, count func(nodes int)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for w.next < len(w.lanes) && !t.interrupted {
		i := w.next
		w.next++
		w.mu.Unlock()
		tried, found := w.lanes[i].Run(turnNodes)
		runtime.Gosched() // quick answers should not queue behind long work
		w.mu.Lock()
		w.found[i] = found
		count(tried)
	}
}
