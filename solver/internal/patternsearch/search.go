package patternsearch

import (
	"slices"

	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/ida"
	"puzzlebot/solver/internal/prune"
)

// A search is an ida.Lane that takes a batch of nodes off its stack at a time.
type search struct {
	*Tables
	length   uint8 // of the longest solution that this round is after
	stack    []node
	batch    batch
	frontier frontier
	goal     node // once it is found
}

// Solve works on a task, and returns a shortest solution if it finds one.
//
// A round begins with a quick try, limited to what the last round cost, from the
// most promising moves that were cut off then. That usually finds a solution
// if there is one. It proves nothing if it fails, so the whole search follows.
func (t *Tables) Solve(task *ida.Task) (path grid.Path, found bool) {
	root := t.root(&task.Position)
	estimate := int(max(root.cost[0], root.cost[1]))
	if estimate == 0 {
		return nil, true
	}
	s := t.searches.Get().(*search)
	defer t.searches.Put(s)
	s.frontier.reset(0)

	mirrored := task.Position.MirroredMoves()
	roundStart := task.Nodes
	return task.Deepen(estimate, func(length int) (grid.Path, bool) {
		lastRound := task.Nodes - roundStart
		s.length = uint8(length)
		roundStart = task.Nodes
		s.stack = s.frontier.bestLast(s.stack)
		s.frontier.reset(0)
		if ida.Try(task, s, lastRound) {
			return t.replay(task.Position, &s.goal), true
		}

		s.stack = s.stack[:0]
		s.frontier.reset(min(batchSize+lastRound/8, maxFrontier))
		s.branch([]node{root})
		s.stack = slices.DeleteFunc(s.stack, func(n node) bool {
			return slices.Contains(mirrored, n.move.LastMove().To())
		})
		finder, found := ida.Finish(task, s)
		if !found {
			return nil, false
		}
		s.frontier.reset(0) // if a round follows, it is a shorter one
		return t.replay(task.Position, &finder.goal), true
	})
}

func (s *search) Run(nodes int) (tried int, found bool) {
	for len(s.stack) > 0 && tried < nodes {
		// Near the goal a wide batch would only follow many solutions at once.
		movesLeft := int(s.length - s.stack[len(s.stack)-1].depth)
		size := min(len(s.stack), batchSize, 3*movesLeft)
		tried += size
		rest := len(s.stack) - size
		passed := s.try(s.stack[rest:])
		s.stack = s.stack[:rest]
		for i := range passed {
			n := &passed[i]
			if n.cost[0] == n.depth { // so its estimate is 0
				s.goal = *n
				return tried, true
			}
		}
		s.branch(passed)
	}
	return tried, false
}

func (s *search) Pending() int { return len(s.stack) }

func (s *search) Split(idle *search) *search {
	if idle == nil {
		idle = &search{Tables: s.Tables, length: s.length}
		idle.frontier.follow(&s.frontier)
	}
	s.stack, idle.stack = ida.SplitStack(s.stack, idle.stack)
	return idle
}

func (s *search) Collect(other *search) {
	for i := range other.frontier.nodes {
		if n := &other.frontier.nodes[i]; n.remaining() < s.frontier.cutoff {
			s.frontier.add(n)
		}
	}
	other.frontier.follow(&s.frontier)
}

// branch stacks a node for each move worth trying after each parent's.
func (s *search) branch(parents []node) {
	top := len(s.stack)
	stack := slices.Grow(s.stack, prune.MaxMoves*len(parents))
	stack = stack[:cap(stack)]
	for i := range parents {
		n := &parents[i]
		moves := s.automaton.Next(n.move)
		children := (*[len(moves)]node)(stack[top:])
		// The first three are written whether or not they are wanted, since the number
		// of moves is hard to predict. Only a root can have a fourth.
		top += children[0].follow(n, moves, 0) + children[1].follow(n, moves, 1) + children[2].follow(n, moves, 2)
		if moves[3] != prune.None {
			top += children[3].follow(n, moves, 3)
		}
	}
	s.stack = stack[:top]
}
