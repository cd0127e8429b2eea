package beam

import (
	"context"
	"slices"

	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/score"
)

const (
	// MaxNodes is the most that one call of Shorten can use: each node leaves
	// half a byte of history behind.
	MaxNodes = 32_000_000
	// maxBytes bounds the memory for the boards of two depths.
	maxBytes = 50_000_000

	minWidth = 32
	// bothWaysCells is the largest board that is searched from the goal too.
	bothWaysCells = 49
)

// A Shortener looks for ever shorter solutions of one position.
type Shortener struct {
	Best grid.Path

	position grid.Position
	model    *score.Model
	beam     Beam
}

// NewShortener starts from a position and any solution of it.
func NewShortener(p *grid.Position, solution grid.Path) *Shortener {
	return &Shortener{Best: solution, position: *p, model: score.Trained(score.ClassOf(p.Shape))}
}

// Shorten spends about so many nodes on bettering Best. Calls with different
// noise search differently, and 0 is the likeliest to succeed.
//
// A search errs most while it is far from its end. So on smaller boards, where
// a single error matters, one search each way beats one that is twice as wide.
func (s *Shortener) Shorten(ctx context.Context, nodes int, noise uint64) {
	searches := directions(s.position.Shape)
	nodes /= searches
	if path, found := s.search(ctx, &s.position, nodes, noise); found {
		s.Best = path
	}
	if searches == 1 {
		return
	}
	// Taking the board for the goal renames each piece by the cell it starts in.
	back := grid.Position{Shape: s.position.Shape, Blank: s.position.At[s.position.Blank]}
	for home, c := range s.position.At[:back.Cells()] {
		back.At[c] = grid.Cell(home)
	}
	if path, found := s.search(ctx, &back, nodes, noise); found {
		for i, tile := range path {
			path[i] = back.At[tile]
		}
		slices.Reverse(path)
		s.Best = path
	}
}

// directions is 2 if a shape is searched from the goal too, and otherwise 1.
func directions(shape grid.Shape) int {
	if shape.Cells() <= bothWaysCells {
		return 2
	}
	return 1
}

// Bytes returns the most memory that a Shortener of p holds, if no call of
// Shorten is given more than so many nodes.
func Bytes(p *grid.Position, nodes int) int64 {
	const scorerBytes = 1_500_000 // with the model, on the largest board
	nodes = min(nodes, MaxNodes) / directions(p.Shape)
	history := nodes * 9 / 16 // half a byte each, which the allocator rounds up
	// The shallowest search is the widest, and no solution is shorter than the Manhattan distance.
	boards := maxWidth(p.Shape, nodes, p.Manhattan()) * nodeBytes(p.Shape)
	return int64(scorerBytes + history + boards)
}

// search runs one beam, whose width shares out the nodes among its depths.
func (s *Shortener) search(ctx context.Context, p *grid.Position, nodes int, noise uint64) (grid.Path, bool) {
	if ctx.Err() != nil {
		return nil, false
	}
	// Best is a poor guide to the depth while it is the line-by-line solution.
	expected := min(len(s.Best), 2*p.Manhattan()+p.Cells())
	end := s.beam.Expanded + nodes
	return s.beam.Search(ctx, &Task{
		Position: *p,
		Model:    s.model,
		Noise:    noise,
		AtMost:   len(s.Best) - 2,
		MaxWidth: maxWidth(p.Shape, nodes, expected),
		Width: func(depth, distance int) int {
			return depthWidth(end-s.beam.Expanded, max(expected-depth, distance))
		},
	})
}

// depthWidth returns one depth's share of the nodes that are left. Near the goal
// the score is seldom wrong, so the share is level until 60 moves are left, and
// then falls with their square.
func depthWidth(nodes, movesLeft int) int {
	left := movesLeft + 4
	return max(minWidth, nodes/max(left/3, left-40))
}

// maxWidth returns the most boards at any depth of a search that expects so many moves.
func maxWidth(shape grid.Shape, nodes, moves int) int {
	return max(minWidth, min(depthWidth(nodes, moves)*3/2, nodes/32, maxBytes/nodeBytes(shape)))
}
