// Package prune keeps a depth-first search from reaching a position by several
// routes, without remembering any position (Taylor and Korf, "Pruning
// Duplicate Nodes in Depth-First Search", 1993).
//
// Two walks of the blank that start in the same cell and move the pieces in
// the same way are interchangeable, whatever the tiles. Of such walks only the
// first is kept: the shortest, and among those the first in dictionary order.
// The first of a position's shortest solutions contains none of the others,
// or swapping it for the kept one would give an earlier solution. So a search
// that avoids them all still finds a shortest solution.
package prune

import (
	"math"

	"puzzlebot/solver/internal/grid"
)

// A State stands for as much of the blank's latest walk as could be the start
// of a redundant one.
type State uint32

const cellBits = 4

// Blank returns the cell in which the walk has left the blank.
func (s State) Blank() grid.Cell { return grid.Cell(s % (1 << cellBits)) }

// None fills the unused end of a list of moves.
const None State = 0

// An Automaton says which moves are worth making after which. It is read-only.
type Automaton struct {
	next [][4]State // by a state's number, which is above its cell
}

// Start returns the state before any move.
func Start(blank grid.Cell) State { return State(blank+1)<<cellBits | State(blank) }

// Next lists the states after each move that is worth making.
func (a *Automaton) Next(s State) *[4]State { return &a.next[s>>cellBits] }

// Bytes returns the memory that the automaton holds.
func (a *Automaton) Bytes() int64 { return int64(len(a.next)) * 4 * 4 }

// BuildBytes returns the most memory that New holds. It is largest on 4x4,
// where each move of depth a little more than doubles the walks.
func BuildBytes(depth int) int64 { return int64(6000 * math.Pow(2.1, float64(depth))) }

// New builds the automaton that avoids the redundant walks of 2 to depth moves.
// The shape has at most 16 cells, and depth is at most 14, the most moves that fit in a walk.
func New(shape grid.Shape, depth int) *Automaton {
	neighbours := shape.Neighbours()

	// The states are the single cells and the beginnings of redundant walks,
	// which themselves lead to None. Number 0 is left for that.
	states := map[walk]State{}
	walks := []walk{emptyWalk}
	add := func(w walk) {
		if _, known := states[w]; !known {
			states[w] = State(len(walks))<<cellBits | State(w.last())
			walks = append(walks, w)
		}
	}
	for c := range grid.Cell(len(neighbours)) {
		add(emptyWalk.then(c))
	}
	for _, w := range redundantWalks(neighbours, depth) {
		states[w] = None
		for start := w.withoutLast(); start != emptyWalk; start = start.withoutLast() {
			add(start)
		}
	}

	a := &Automaton{next: make([][4]State, len(walks))}
	for number := 1; number < len(walks); number++ {
		moves := a.next[number][:0]
		for _, c := range neighbours[walks[number].last()] {
			if state := longestEnding(states, walks[number].then(c)); state != None {
				moves = append(moves, state)
			}
		}
	}
	return a
}

// longestEnding returns the state of the longest ending of w that has one. No
// shorter ending can be redundant, since none of the listed walks contains another.
func longestEnding(states map[walk]State, w walk) State {
	for ; ; w = w.withoutFirst() {
		if state, known := states[w]; known {
			return state
		}
	}
}
