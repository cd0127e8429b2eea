package ida

import (
	"sync/atomic"
	"testing"
	"time"
)

const treeNodes = 1<<20 - 1

// A treeLane searches a binary tree, in which node n has the children 2n and 2n+1.
type treeLane struct {
	stack      []int
	isGoal     func(n int) bool
	goal       int
	sum        int           // of the nodes tried
	everyLanes *atomic.Int64 // nodes tried
}

func newTree(isGoal func(int) bool) *treeLane {
	return &treeLane{stack: []int{1}, isGoal: isGoal, everyLanes: new(atomic.Int64)}
}

func (l *treeLane) Run(nodes int) (tried int, found bool) {
	for ; tried < nodes && len(l.stack) > 0 && !found; tried++ {
		n := l.stack[len(l.stack)-1]
		l.stack = l.stack[:len(l.stack)-1]
		if 2*n < treeNodes {
			l.stack = append(l.stack, 2*n+1, 2*n)
		}
		l.sum += n
		l.goal = n
		found = l.isGoal(n)
	}
	l.everyLanes.Add(int64(tried))
	return tried, found
}

func (l *treeLane) Pending() int { return len(l.stack) }

func (l *treeLane) Split(idle *treeLane) *treeLane {
	if idle == nil {
		idle = &treeLane{isGoal: l.isGoal, everyLanes: l.everyLanes}
	}
	l.stack, idle.stack = SplitStack(l.stack, nil)
	return idle
}

func (l *treeLane) Collect(other *treeLane) {
	l.sum += other.sum
	other.sum = 0
}

func taskWith(helpers int) *Task {
	return &Task{Poll: func() bool { return true }, Helpers: func() int { return helpers }}
}

func never(int) bool { return false }

func TestLanesTryEveryNodeOnce(t *testing.T) {
	for _, helpers := range []int{0, 1, 100} {
		task := taskWith(helpers)
		tree := newTree(never)
		polls := 0
		task.Poll = func() bool { polls++; return true }
		_, found := Finish(task, tree)
		want := int64(treeNodes) * (treeNodes + 1) / 2
		if found || task.Nodes != treeNodes || tree.sum != int(want) || polls != treeNodes/PollEvery {
			t.Errorf("%d helpers: found %t in %d nodes that sum to %d, with %d polls",
				helpers, found, task.Nodes, tree.sum, polls)
		}
	}
}

func TestHelpersDoNotChangeWhatIsFound(t *testing.T) {
	find := func(helpers int) (goal, nodes int) {
		task := taskWith(helpers)
		finder, found := Finish(task, newTree(func(n int) bool { return n > treeNodes*3/4 && n%9973 == 0 }))
		if !found || !finder.isGoal(finder.goal) {
			t.Fatalf("%d helpers: found %t at %d", helpers, found, finder.goal)
		}
		return finder.goal, task.Nodes
	}
	wantGoal, wantNodes := find(0)
	for helpers := 1; helpers < 8; helpers++ {
		if goal, nodes := find(helpers); goal != wantGoal || nodes != wantNodes {
			t.Errorf("%d helpers found %d in %d nodes, want %d in %d", helpers, goal, nodes, wantGoal, wantNodes)
		}
	}
}

func TestHelpersPauseAndStopWithTheirTask(t *testing.T) {
	const helpers = 3
	task := taskWith(helpers)
	tree := newTree(never)
	var atPause int64
	task.Poll = func() bool {
		if task.Nodes < 3*soloNodes {
			return true
		}
		atPause = tree.everyLanes.Load()
		time.Sleep(20 * time.Millisecond) // long enough for helpers that ran on to show it
		return false
	}
	_, found := Finish(task, tree)
	if found || !task.interrupted || tree.everyLanes.Load() > atPause+helpers*turnNodes {
		t.Errorf("found %t; %d nodes at the pause and %d in the end", found, atPause, tree.everyLanes.Load())
	}
}
