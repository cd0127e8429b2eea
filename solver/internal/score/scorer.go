package score

import "puzzlebot/solver/internal/grid"

// A Move is a way for the blank to go, as an index of nearby.
type Move = uint8

// Moves counts the ways.
const Moves = 4

// A Node is a scored board, less its layout.
type Node struct {
	// Key is a hash of the layout. It is a sum over the tiles, and its low 16
	// bits add up the Manhattan distance.
	Key   uint64
	Score int32
	sum   int32 // the score without the features of the blank and the lead

	// Edge is Moves times the parent's index, plus the move from there.
	Edge uint32

	gap, lastGap grid.Cell // the blank's cell, here and in the parent
	Lead         uint8
	leadCell     grid.Cell
}

// Distance returns the Manhattan distance to the goal.
func (n *Node) Distance() int { return int(uint16(n.Key)) }

// A row holds a weight for each nearby cell and its heading.
type row [len(nearby)*int(headings) + 256]int16

func (r *row) at(k int, h uint8) int16 { return r[k*int(headings)+int(h)] }

// A Scorer scores boards for one goal, with one phase's weights at a time.
type Scorer struct {
	goal
	moves [anyByte][]Move // those that stay on the board

	// Both hold what a tile adds to the weight that a blank would have in its cell.
	pair  [headings]row  // by the tile's heading
	block [1 << 16]int16 // by number, with the tile first

	weights  []int16
	pressure int
	fetch    [][anyByte]int16 // by the cells of the lead and the blank

	last    Layout // as Rescore left it
	lastSum int32
}

// New returns a Scorer that has no weights yet.
func New(shape grid.Shape, blankHome grid.Cell) *Scorer {
	s := &Scorer{fetch: make([][anyByte]int16, shape.Cells())}
	s.init(shape, blankHome)
	for c := range s.wall {
		for move, to := range s.near[c][:Moves] {
			if to != s.wall {
				s.moves[c] = append(s.moves[c], Move(move))
			}
		}
	}
	return s
}

// Load sets the weights, which outdates every Node's score. Noise other than 0
// picks a slight distortion of them, under which a search goes another way.
func (s *Scorer) Load(weights []int16, noise uint64) {
	s.weights = weights
	for tile := range s.blank {
		for c := range s.wall {
			spot := &s.spots[tile][c]
			spot.weight = s.pieceWeight(tile, c) + int16(spot.key*noise>>59)
		}
	}
	for a := range blankHeading {
		for k := range nearby {
			row := s.pair[a][k*int(headings):][:headings]
			blank := &s.patterns.pair[blankHeading][k]
			for b, f := range &s.patterns.pair[a][k] {
				row[b] = weights[f] - weights[blank[b]]
			}
		}
	}
	for rest := 0; rest < blocks; rest += signs {
		features := s.patterns.block[rest:][:signs]
		for sign, f := range features[:blankSign] {
			s.block[rest+sign] = weights[f] - weights[features[blankSign]]
		}
	}
	s.loadLead()

	// Scores count from a board of nothing but blanks.
	for c := range s.wall {
		s.put(&s.last, c, s.blank)
	}
	s.last[s.wall] = uint8(wallHeading)
	s.lastSum = 0
}

func (s *Scorer) pieceWeight(piece uint8, c grid.Cell) (sum int16) {
	for _, f := range &s.features[piece][c] {
		sum += s.weights[f]
	}
	return sum
}

// SetPressure sets an extra cost on each step that it takes to bring the lead home.
func (s *Scorer) SetPressure(pressure int) {
	if pressure != s.pressure {
		s.pressure = pressure
		s.loadLead()
	}
}

func (s *Scorer) loadLead() {
	// totals[n] is the weight of a family's first n features.
	totals := func(family, features, extra int) (totals [grid.MaxCells]int16) {
		for i, weight := range s.weights[family:][:features] {
			totals[i+1] = totals[i] + weight + int16(extra)
		}
		return totals
	}
	left := totals(leftFamily, int(s.blank), 0)
	back := totals(returnFamily, maxSteps, 0)
	fetch := totals(fetchFamily, maxSteps, s.pressure*Unit/4)
	carry := totals(carryFamily, maxSteps, s.pressure*Unit/2)
	for c := range s.wall {
		blank := s.pieceWeight(s.blank, c)
		for piece, home := range s.home {
			spot := &s.spots[piece][c]
			steps := s.steps(c, home)
			spot.asLead = left[int(s.blank)-piece] + carry[steps]
			spot.forLead = back[steps] + blank
			s.fetch[c][home] = fetch[steps]
		}
	}
}

// arrival returns what a tile with a heading adds to the pairs and blocks of a
// cell, if it takes the place of a blank.
func (s *Scorer) arrival(l *Layout, c grid.Cell, own heading) int32 {
	return s.sum(l, &s.near[c], &s.pair[own], own)
}

// sum is where a search spends its time. It is unrolled, and is given its rows
// ready made, because the compiler then finds the shortest code.
func (s *Scorer) sum(l *Layout, near *[len(nearby)]grid.Cell, r *row, own heading) int32 {
	d := &s.patterns.digits
	numbers := s.patterns.ownDigits[own]
	h0, h1, h2, h3 := l[near[0]], l[near[1]], l[near[2]], l[near[3]]
	numbers += d[0][h0] + d[1][h1] + d[2][h2] + d[3][h3]
	sum := r.at(0, h0) + r.at(1, h1) + r.at(2, h2) + r.at(3, h3)
	h4, h5, h6, h7 := l[near[4]], l[near[5]], l[near[6]], l[near[7]]
	numbers += d[4][h4] + d[5][h5] + d[6][h6] + d[7][h7]
	sum += r.at(4, h4) + r.at(5, h5) + r.at(6, h6) + r.at(7, h7)
	sum += r.at(8, l[near[8]]) + r.at(9, l[near[9]]) + r.at(10, l[near[10]]) + r.at(11, l[near[11]])
	sum += s.block[uint16(numbers)] + s.block[uint16(numbers>>16)]
	sum += s.block[uint16(numbers>>32)] + s.block[numbers>>48]
	return int32(sum)
}

func (s *Scorer) leadScore(lead uint8, c, gap grid.Cell) int32 {
	spots := &s.spots[lead]
	return int32(spots[c].asLead) + int32(spots[gap].forLead) + int32(s.fetch[c][gap])
}

// Root returns the node of a layout that has no parent, with no score yet.
func (s *Scorer) Root(l *Layout) Node {
	n := Node{gap: s.find(l, s.blank), lastGap: s.wall, Lead: s.nextLead(l, 0)}
	n.leadCell = s.find(l, n.Lead)
	for c := range s.wall {
		n.Key += s.spots[s.piece(l, c)][c].key
	}
	return n
}

// Rescore works out a node's score from its layout. It starts from the last
// one that it saw, since neighbours in a beam differ in few cells.
func (s *Scorer) Rescore(n *Node, l *Layout) {
	for c := range s.wall {
		old, next := s.piece(&s.last, c), s.piece(l, c)
		if old != next {
			before, after := &s.spots[old][c], &s.spots[next][c]
			s.lastSum += int32(after.weight - before.weight)
			s.lastSum += s.arrival(&s.last, c, after.heading) - s.arrival(&s.last, c, before.heading)
			s.put(&s.last, c, next)
		}
	}
	n.sum = s.lastSum
	n.Score = n.sum + s.leadScore(n.Lead, n.leadCell, n.gap)
}

// Expand appends the children of a node, which has an index, but not its parent.
// There must be room for them.
func (s *Scorer) Expand(children []Node, n *Node, l *Layout, index int) []Node {
	for _, move := range s.moves[n.gap] {
		if to := s.near[n.gap][move%Moves]; to != n.lastGap {
			children = children[:len(children)+1]
			child := &children[len(children)-1]
			child.Edge = uint32(index)*Moves + uint32(move)
			child.gap, child.lastGap = to, n.gap
			s.slide(child, n, l)
		}
	}
	return children
}

// slide scores a child by what its move changes in its parent.
func (s *Scorer) slide(c, parent *Node, l *Layout) {
	from, to := c.gap, c.lastGap
	tile := s.piece(l, from)
	before, after := &s.spots[tile][from], &s.spots[tile][to]
	c.Key = parent.Key + after.key - before.key

	lead, cell := parent.Lead, parent.leadCell
	if tile <= lead {
		lead, cell = tile, to
		if s.home[tile] == to {
			// No later tile has moved, so the parent's layout will do.
			lead = s.nextLead(l, tile+1)
			cell = s.find(l, lead)
		}
	}
	c.Lead, c.leadCell = lead, cell
	c.Score = s.leadScore(lead, cell, from)

	// The tile arrives in one cell, and then leaves the other.
	l[to] = uint8(after.heading)
	c.sum = parent.sum + int32(after.weight-before.weight) +
		s.arrival(l, to, after.heading) - s.arrival(l, from, before.heading)
	l[to] = uint8(blankHeading)
	c.Score += c.sum
}

// Apply turns the layout of a node's parent into the node's.
func (s *Scorer) Apply(n *Node, l *Layout) {
	s.put(l, n.lastGap, s.piece(l, n.gap))
	l[n.gap] = uint8(blankHeading)
	l[s.wall+1+n.gap] = s.blank
}

// Slide makes a move in a position, and returns the tile that it slides.
func (s *Scorer) Slide(p *grid.Position, move Move) grid.Cell {
	tile := p.Occupant(s.near[p.At[p.Blank]][move])
	p.Slide(tile)
	return tile
}
