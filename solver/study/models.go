package study

import (
	"context"
	"slices"

	"puzzlebot/solver"
	"puzzlebot/solver/internal/grid"
)

// evidence is a program's answers, of which at least one is wrong.
type evidence struct {
	Suite
	ctx          context.Context
	right, wrong []Answer
}

func (e evidence) all() []Answer { return slices.Concat(e.wrong, e.right) }

func every(answers []Answer, holds func(Answer) bool) bool {
	return !slices.ContainsFunc(answers, func(a Answer) bool { return !holds(a) })
}

func count(answers []Answer, holds func(Answer) bool) (n int) {
	for _, a := range answers {
		if holds(a) {
			n++
		}
	}
	return n
}

// A prediction is the answer that a bug gives for a case. If it is not sure, the
// bug may also give more.
type prediction func(Case) (moves int, sure bool)

// follows reports whether no answer goes against a prediction, and a wrong one matches it.
func (e evidence) follows(predict prediction) bool {
	matched := false
	for _, a := range e.all() {
		moves, sure := predict(a.Case)
		isMore := a.Got > moves || a.Right() && a.Got == solver.Unsolvable
		switch {
		case a.Got == moves:
			matched = matched || !a.Right()
		case sure || !isMore:
			return false
		}
	}
	return matched
}

func solvesFor(goalOf func(solver.Size) solver.Board) func(evidence) bool {
	return func(e evidence) bool {
		goal := goalOf(e.Goal.Size())
		if goal == e.Goal {
			return false
		}
		return e.follows(func(c Case) (int, bool) {
			puzzle := solver.Puzzle{Board: c.Board, Goal: goal}
			short, err := e.Solver.Short(e.ctx, puzzle, 0)
			sure := err != nil || !puzzle.Solvable() || short.Optimal()
			return short.AtLeast, sure
		})
	}
}

// misjudgesParity tries the usual wrong sums: the inversions with the blank as a
// tile, and with its row added or left out whatever the width.
func (e evidence) misjudgesParity() bool {
	sums := []func(solver.Board) int{
		func(b solver.Board) int { return b.Inversions() + b.Find(solver.Blank) },
		func(b solver.Board) int { return b.Inversions() + b.Find(solver.Blank)/b.Size().Cols },
		solver.Board.Inversions,
	}
	return slices.ContainsFunc(sums, func(sum func(solver.Board) int) bool {
		return e.follows(func(c Case) (int, bool) {
			if sum(c.Board)%2 != sum(e.Goal)%2 {
				return solver.Unsolvable, true
			}
			return c.Moves, true
		})
	})
}

// wrapsRows tries a missing check on both sides of the board, and on each alone.
func (e evidence) wrapsRows() bool {
	// Further out, A* misses some shortcuts, since they make its heuristic overestimate.
	const alwaysFound = 3
	// A shortcut shows as an answer that is too good to be true.
	tooGood := func(a Answer) bool { return a.Got > 0 && (a.Got < a.Moves || a.Moves == solver.Unsolvable) }
	if !slices.ContainsFunc(e.wrong, tooGood) {
		return false
	}
	return slices.ContainsFunc([][]int{{-1, 1}, {-1}, {1}}, func(steps []int) bool {
		distances, reached := e.wrappedDistances(steps)
		return e.follows(func(c Case) (int, bool) {
			moves, found := distances[stateOf(c.Board)]
			if !found {
				return reached, false
			}
			return moves, moves <= alwaysFound
		})
	})
}

// wrappedDistances lets the blank take the given steps across the end of a row.
func (e evidence) wrappedDistances(steps []int) (distances map[state]int, reached int) {
	space := newSpace(e.Goal)
	for start := space.shape.Cols; start < space.shape.Cells(); start += space.shape.Cols {
		for _, step := range steps {
			from := start - max(0, step)
			to := from + step
			space.moves[to] = append(space.moves[to], grid.Cell(from)) // backwards, as the search goes
		}
	}
	return e.distancesIn(space)
}

// distancesIn searches outwards from the goal. Any board that it did not get to
// is at least as far as it reached.
func (e evidence) distancesIn(space *space) (distances map[state]int, reached int) {
	distances = map[state]int{space.goal: 0}
	boards := []state{space.goal}
	for i := 0; i < len(boards); i++ {
		board := boards[i]
		blank := boards[i].blank()
		reached = distances[board] + 1
		if len(boards) >= space.limit || stopped(e.ctx, i, expansionsPerYield) {
			break
		}
		for _, to := range space.moves[blank] {
			next := board.swap(blank, to)
			if _, seen := distances[next]; !seen {
				distances[next] = reached
				boards = append(boards, next)
			}
		}
	}
	return distances, reached
}

func leadsWithBlank(a Answer) bool { return a.Board.At(0) == solver.Blank }

// failsLeadingBlanks reports whether the solvable boards that begin with the blank
// fail, but for the few that luck may save.
func (e evidence) failsLeadingBlanks() bool {
	solvable := func(a Answer) bool { return leadsWithBlank(a) && a.Moves != solver.Unsolvable }
	return 2*count(e.right, solvable) <= count(e.wrong, solvable)
}

// dropsZeroOnReading fits if just the boards that begin with the blank fail.
func (e evidence) dropsZeroOnReading() bool {
	solvable := func(a Answer) bool { return a.Moves != solver.Unsolvable }
	return count(e.wrong, solvable) > 1 && every(e.wrong, leadsWithBlank) && e.failsLeadingBlanks()
}

// dropsZeroInSearch fits if the boards that begin with the blank are dead ends, so
// that the first tile never moves.
func (e evidence) dropsZeroInSearch() bool {
	others := e
	others.right = slices.DeleteFunc(slices.Clone(e.right), leadsWithBlank)
	others.wrong = slices.DeleteFunc(slices.Clone(e.wrong), leadsWithBlank)
	// With no right answer to a board that takes moves, anything could be the cause.
	searches := slices.ContainsFunc(others.right, func(a Answer) bool { return a.Moves > 1 })
	if len(others.wrong) < 2 || !searches || !e.failsLeadingBlanks() {
		return false
	}
	space := newSpace(e.Goal)
	for cell, moves := range space.moves {
		space.moves[cell] = slices.DeleteFunc(moves, func(to grid.Cell) bool { return to == 0 })
	}
	distances, reached := e.distancesIn(space)
	return others.follows(func(c Case) (int, bool) {
		if moves, found := distances[stateOf(c.Board)]; found {
			return moves, true
		}
		if c.Board.At(0) != e.Goal.At(0) || len(distances) < space.limit {
			return solver.Unsolvable, true
		}
		return reached, false
	})
}

// neverArrives fits if every board is called unsolvable, but perhaps the solved
// one, which programs treat apart.
func (e evidence) neverArrives() bool {
	nearGoal := slices.ContainsFunc(e.wrong, func(a Answer) bool { return a.Moves == 1 })
	givenUp := func(a Answer) bool { return a.Got == solver.Unsolvable || a.Moves == 0 && a.Right() }
	return nearGoal && len(e.wrong) > 2 && every(e.all(), givenUp)
}

// isOffByOne lets the solved board give anything, since programs treat it apart.
func (e evidence) isOffByOne() bool {
	offBy := func(by int) bool {
		return every(e.all(), func(a Answer) bool {
			rightlyUnsolvable := a.Moves == solver.Unsolvable && a.Right()
			return a.Got == a.Moves+by || a.Moves == 0 || rightlyUnsolvable
		})
	}
	miscounts := slices.ContainsFunc(e.wrong, func(a Answer) bool { return a.Moves > 0 })
	return miscounts && (offBy(-1) || offBy(1))
}

// failsOnlyAt fits if just the boards with one answer fail. One failure among
// several such boards may be chance.
func failsOnlyAt(moves int) func(evidence) bool {
	at := func(a Answer) bool { return a.Moves == moves }
	return func(e evidence) bool {
		mayBeChance := len(e.wrong) == 1 && slices.ContainsFunc(e.right, at)
		return every(e.wrong, at) && !mayBeChance
	}
}

// stopsAtADepth fits if all boards beyond some depth get one answer: -1, or what
// unsolvable boards get, or the limit itself.
func (e evidence) stopsAtADepth() bool {
	givenUp, deepestRight := e.wrong[0].Got, 0
	for _, a := range e.right {
		deepestRight = max(deepestRight, a.Moves)
	}
	unsolvable := func(a Answer) bool { return a.Moves == solver.Unsolvable }
	pastLimit := func(a Answer) bool {
		return a.Got == givenUp && (unsolvable(a) || a.Moves >= max(2, deepestRight))
	}
	if every(e.wrong, unsolvable) || !every(e.wrong, pastLimit) {
		return false
	}
	isTheLimit := givenUp == deepestRight && len(e.wrong) > 1
	return givenUp == solver.Unsolvable || slices.ContainsFunc(e.wrong, unsolvable) || isTheLimit
}

// takesDetours fits if each wrong answer could be the length of a real path, all
// of which have the same parity.
func (e evidence) takesDetours() bool {
	return every(e.wrong, func(a Answer) bool { return a.Moves > 0 && a.Got > a.Moves && (a.Got-a.Moves)%2 == 0 })
}

// givesBoundWithBlank fits IDA* that prints its last bound, and counts the blank in
// its heuristic. That adds no more than the blank can be from home, and next to the
// goal the bound is the first estimate.
func (e evidence) givesBoundWithBlank() bool {
	size := e.Goal.Size()
	shape, home := grid.Shape(size), grid.Cell(e.Goal.Find(solver.Blank))
	nextToGoal := slices.ContainsFunc(e.wrong, func(a Answer) bool { return a.Moves == 1 })
	return nextToGoal && len(e.wrong) > 2 && every(e.all(), func(a Answer) bool {
		estimate := solver.Puzzle{Board: a.Board, Goal: e.Goal}.Manhattan() +
			shape.Steps(grid.Cell(a.Board.Find(solver.Blank)), home)
		switch {
		case a.Moves == solver.Unsolvable:
			return a.Right()
		case a.Moves <= 2:
			return a.Got == estimate
		default:
			return a.Got >= max(a.Moves, estimate) && a.Got <= a.Moves+size.Rows+size.Cols-2
		}
	})
}
