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

// LastMove returns the blank's last two cells. It means nothing before any move.
func (s State) LastMove() Move { return Move(s) }

// A Move is a step of the blank.
type Move uint8

// Moves is above every Move.
const Moves = 1 << (2 * cellBits)

// From returns the cell that the blank leaves.
func (m Move) From() grid.Cell { return grid.Cell(m >> cellBits) }

// To returns the cell that the blank enters.
func (m Move) To() grid.Cell { return grid.Cell(m % (1 << cellBits)) }

// MaxMoves is the most moves that the blank can make from a cell.
const MaxMoves = 4

// None fills the unused end of a list of moves.
const None State = 0

// An Automaton says which moves are worth making after which. It is read-only.
type Automaton struct {
	next [][MaxMoves]State // by a state's number, which is above its last move
}

// Start returns the state before any move.
func Start(blank grid.Cell) State { return State(blank+1) * Moves }

// Next lists the states after each move that is worth making.
func (a *Automaton) Next(s State) *[MaxMoves]State { return &a.next[s/Moves] }

// Bytes returns the memory that the automaton holds.
func (a *Automaton) Bytes() int64 { return int64(len(a.next)) * MaxMoves * 4 }

// mostWalks bounds the walks that are kept. There are most on 4x4, where each
// move of depth a little more than doubles them.
func mostWalks(depth int) int { return int(80 * math.Pow(2.05, float64(depth))) }

// BuildBytes returns the most memory that New holds.
func BuildBytes(depth int) int64 { return 100 * int64(mostWalks(depth)) }

// New builds the automaton that avoids the redundant walks of 2 to depth moves.
// The shape has at most 16 cells.
func New(shape grid.Shape, depth int) *Automaton {
	walks := keptWalks(shape.Neighbours(), depth)

	// A walk's state is that of its longest risky ending. Every walk of one move is
	// risky, since it can be undone, so a state knows its last move.
	states := make([]State, len(walks))
	numbers := State(1) // 0 is left for None
	for i, w := range walks {
		states[i] = states[w.withoutFirst]
		if w.risky {
			states[i] = numbers*Moves | State(w.last)
			numbers++
		}
	}

	a := &Automaton{next: make([][MaxMoves]State, numbers)}
	for i, w := range walks {
		if !w.risky {
			continue
		}
		moves := a.Next(states[i])[:0]
		for _, next := range w.then {
			if next != 0 {
				moves = append(moves, states[next])
			}
		}
	}
	return a
}
