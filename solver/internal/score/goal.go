package score

import (
	"bytes"
	"math/rand/v2"
	"slices"

	"puzzlebot/solver/internal/grid"
)

// anyByte is the length of tables by cell or heading. No byte is out of their range, which
// spares the hottest code its bounds checks; and it is no power of two, so that
// their rows do not contend for the same lines of the cache.
const anyByte = 256 + 4

// A Layout is a board as a search stores it: the heading of each cell, one for
// the wall, and then the piece in each cell. What follows them means nothing.
// Pieces go by their rank in the order of solving, and the blank is last.
type Layout [256]uint8

// LayoutSize returns the length of the part of a Layout that is in use.
func LayoutSize(shape grid.Shape) int { return 2*shape.Cells() + 1 }

func (l *Layout) heading(c grid.Cell) heading { return heading(l[c]) }

// A goal holds what follows from a shape and the blank's home alone.
type goal struct {
	shape    grid.Shape
	blank    uint8       // the blank's rank
	wall     grid.Cell   // follows the last cell
	home     []grid.Cell // by piece
	at       []vec
	near     [anyByte][len(nearby)]grid.Cell
	patterns *patternSet

	// Both are by piece and cell.
	spots    [][anyByte]spot
	features [][grid.MaxCells][4]Feature
}

// A spot holds all that a search needs to know of one piece in one cell.
type spot struct {
	key     uint64 // see Node.Key
	weight  int16
	asLead  int16 // counts too if the piece is the lead
	forLead int16 // counts if the piece is the lead and the blank is here; includes the blank's weight
	heading heading
}

func (g *goal) init(shape grid.Shape, blankHome grid.Cell) {
	cells := grid.Cell(shape.Cells())
	g.shape = shape
	g.blank = cells - 1
	g.wall = cells
	g.patterns = patterns()
	g.spots = make([][anyByte]spot, cells)
	g.features = make([][grid.MaxCells][4]Feature, cells)
	for c := range cells {
		g.at = append(g.at, locate(shape, c))
		for k, way := range nearby {
			g.near[c][k] = g.cell(g.at[c].plus(way))
		}
	}
	rng := rand.NewPCG(1, 2)
	for piece, home := range solvingOrder(shape, g.at[blankHome]) {
		g.home = append(g.home, g.cell(home))
		for c, cell := range g.at {
			g.features[piece][c] = pieceFeatures(shape, cell, home, g.at[blankHome])
			g.spots[piece][c].heading = blankHeading
			if piece < int(g.blank) {
				way := home.minus(cell)
				g.spots[piece][c] = spot{key: rng.Uint64()<<16 | uint64(way.steps()), heading: way.heading()}
			}
		}
	}
}

// cell returns the wall for any place that is off the board.
func (g *goal) cell(v vec) grid.Cell {
	if min(v.y, v.x) < 0 || v.y >= g.shape.Rows || v.x >= g.shape.Cols {
		return g.wall
	}
	return g.shape.Cell(v.y, v.x)
}

func (g *goal) steps(a, b grid.Cell) int { return g.at[a].minus(g.at[b]).steps() }

// solvingOrder lists the cells a line at a time, always taking the edge that
// is furthest from the blank's home, and from its further end.
func solvingOrder(shape grid.Shape, blank vec) (order []vec) {
	low, high := vec{}, vec{shape.Rows - 1, shape.Cols - 1}
	for low != high {
		from, to := low, high
		switch max(blank.y-low.y, blank.x-low.x, high.y-blank.y, high.x-blank.x) {
		case blank.y - low.y:
			to.y = low.y
			low.y++
		case blank.x - low.x:
			to.x = low.x
			low.x++
		case high.y - blank.y:
			from.y = high.y
			high.y--
		default:
			from.x = high.x
			high.x--
		}
		start := len(order)
		for y := from.y; y <= to.y; y++ {
			for x := from.x; x <= to.x; x++ {
				order = append(order, vec{y, x})
			}
		}
		if from.minus(blank).steps() < to.minus(blank).steps() {
			slices.Reverse(order[start:])
		}
	}
	return append(order, blank)
}

// Layout lays out a position that has this goal.
func (g *goal) Layout(p *grid.Position) (l Layout) {
	for piece, home := range g.home {
		g.put(&l, p.At[home], uint8(piece))
	}
	l[g.wall] = uint8(wallHeading)
	return l
}

func (g *goal) piece(l *Layout, c grid.Cell) uint8 { return l[g.wall+1+c] }

func (g *goal) put(l *Layout, c grid.Cell, piece uint8) {
	l[c] = uint8(g.spots[piece][c].heading)
	l[g.wall+1+c] = piece
}

// find returns the cell that holds a piece.
func (g *goal) find(l *Layout, piece uint8) grid.Cell {
	return grid.Cell(bytes.IndexByte(l[g.wall+1:], piece))
}

// nextLead returns the first piece from a rank on that is not home, or the blank.
func (g *goal) nextLead(l *Layout, rank uint8) uint8 {
	for rank < g.blank && g.piece(l, g.home[rank]) == rank {
		rank++
	}
	return rank
}

// leadCounts says how many features of each of the leadFamilies a layout has.
func (g *goal) leadCounts(l *Layout) [len(leadFamilies)]int {
	lead := g.nextLead(l, 0)
	gap := g.find(l, g.blank)
	cell := g.find(l, lead)
	home := g.home[lead]
	return [...]int{int(g.blank - lead), g.steps(gap, cell), g.steps(cell, home), g.steps(gap, home)}
}

// Contrast adds an amount to the sum of each feature of one layout, and takes
// it from the sum of each feature of another.
func (g *goal) Contrast(sums []float32, amount float32, one, other *Layout) {
	// Turn the other into the one, a cell at a time.
	l := *other
	for c := range g.wall {
		if next := g.piece(one, c); next != g.piece(&l, c) {
			g.replace(sums, amount, &l, c, next)
		}
	}
	more, fewer := g.leadCounts(one), g.leadCounts(other)
	for i, family := range leadFamilies {
		for f := fewer[i]; f < more[i]; f++ {
			sums[family+f] += amount
		}
		for f := more[i]; f < fewer[i]; f++ {
			sums[family+f] -= amount
		}
	}
}

// replace changes one cell, and moves an amount from its old features to its new.
func (g *goal) replace(sums []float32, amount float32, l *Layout, c grid.Cell, next uint8) {
	p := g.patterns
	old := g.piece(l, c)
	before := l.heading(c)
	g.put(l, c, next)
	after := l.heading(c)
	move := func(from, to Feature) {
		sums[from] -= amount
		sums[to] += amount
	}
	for i, f := range &g.features[old][c] {
		move(f, g.features[next][c][i])
	}
	var around uint64
	for k, other := range &g.near[c] {
		h := l.heading(other)
		move(p.pair[before][k][h], p.pair[after][k][h])
		if k < touching {
			around += p.digits[k][h]
		}
	}
	from, to := around+p.ownDigits[before], around+p.ownDigits[after]
	for range blockCells {
		move(p.block[uint16(from)], p.block[uint16(to)])
		from, to = from>>16, to>>16
	}
}
