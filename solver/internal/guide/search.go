package guide

import (
	"math"

	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/ida"
	"puzzlebot/solver/internal/prune"
)

// A search is depth first, but takes a batch of nodes off its stack at a time.
type search struct {
	*Guide
	task   *ida.Task
	length uint8 // of the solutions that this round is after
	spent  int   // nodes tried in this round
	stack  []node
	batch  batch
	fringe fringe
	goal   node // once it is found
}

// Solve works on a task, and returns a shortest solution if it finds one.
func (g *Guide) Solve(task *ida.Task) (path grid.Path, found bool) {
	s := g.searches.Get().(*search)
	defer g.searches.Put(s)
	s.task, s.spent = task, 0
	s.fringe.reset(0)

	root := g.root(&task.Position)
	estimate := int(max(root.cost[0], root.cost[1]))
	if estimate == 0 {
		return nil, true
	}
	if !task.Deepen(estimate, func(length int) bool { return s.round(&root, length) }) {
		return nil, false
	}
	return g.replay(task.Position, &s.goal), true
}

// round looks for a solution of the given length.
//
// It begins with a gamble, limited to what the last round cost: it takes up the
// most promising moves that were cut off then. That usually finds a solution
// if there is one. It proves nothing if it fails, so the whole search follows.
func (s *search) round(root *node, length int) bool {
	lastRound := s.spent
	s.length, s.spent = uint8(length), 0

	s.stack = s.fringe.bestLast(s.stack)
	s.fringe.reset(0)
	if s.explore(lastRound) {
		return true
	}

	s.stack = s.stack[:0]
	s.fringe.reset(min(batchSize+lastRound/8, maxFringe))
	s.branch(root)
	return s.explore(math.MaxInt)
}

// explore works through the stack until it finds the goal or has spent the budget.
func (s *search) explore(budget int) bool {
	for len(s.stack) > 0 && s.spent < budget {
		// Near the goal a wide batch would only follow many solutions at once.
		movesLeft := int(s.length - s.stack[len(s.stack)-1].depth)
		size := min(len(s.stack), batchSize, 3*movesLeft)
		if s.spent += size; !s.task.Spend(size) {
			return false
		}
		rest := len(s.stack) - size
		passed := s.try(s.stack[rest:])
		s.stack = s.stack[:rest]
		for _, i := range passed {
			n := &s.batch.nodes[i%batchSize]
			if n.depth == s.length { // so its estimate is 0
				s.goal = *n
				return true
			}
			s.branch(n)
		}
	}
	return false
}

// branch stacks a node for each move worth trying after n's.
func (s *search) branch(n *node) {
	for choice, move := range s.automaton.Next(n.move) {
		if move == prune.None {
			break
		}
		s.stack = append(s.stack, *n)
		child := &s.stack[len(s.stack)-1]
		child.blank, child.move = n.move.Blank(), move
		child.trail.record(n.depth, choice)
	}
}
