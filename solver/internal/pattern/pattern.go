package pattern

import (
	"cmp"
	"context"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"puzzlebot/solver/internal/budget"
	"puzzlebot/solver/internal/grid"
)

// A Pattern is a set of tiles with their table. The table may be that of a
// rotated or reflected pattern, so cells are translated to its places.
type Pattern struct {
	*Table
	place [MaxCells]Place // by cell
}

// Locate returns the state of the pattern's tiles in a solvable position.
func (p *Pattern) Locate(position *grid.Position) State {
	var s State
	var labels [MaxCells]uint8 // by the place where the tile stands
	for home, c := range position.At[:position.Cells()] {
		if goal := p.place[home]; p.goal.tiles.has(goal) {
			s.tiles |= setOf(p.place[c])
			labels[p.place[c]] = uint8(p.goal.tiles.before(goal))
		}
	}
	var met sequence
	for place := range s.tiles.all() {
		met[s.tiles.before(place)] = labels[place]
	}
	s.order = p.number(met)
	s.distance = p.fullDistance(s, p.place[position.At[position.Blank]])
	return s
}

// A Library keeps the tables built so far, so that patterns which are rotations or
// reflections of each other share one. The zero Library is empty. It is safe
// for concurrent use, and builds one table at a time to keep memory down.
type Library struct {
	mu     sync.Mutex
	tables map[tableKey]*Table
	bytes  atomic.Int64
}

// Bytes returns the memory of the finished tables. It does not wait for a build.
func (l *Library) Bytes() int64 { return l.bytes.Load() }

// CountBytes adds to Bytes, for memory that goes with the tables.
func (l *Library) CountBytes(bytes int64) { l.bytes.Add(bytes) }

// A tableKey is all that a table's contents depend on.
type tableKey struct {
	shape     grid.Shape
	goal      footprint
	symmetric bool // the goal is its own mirror image, so half the table is enough
}

// Pattern returns the pattern of up to MaxTiles tiles, named by their homes,
// building its table if need be. Its error is the context's.
func (l *Library) Pattern(ctx context.Context, shape grid.Shape, blank grid.Cell, tiles []grid.Cell) (Pattern, error) {
	key, place := canonical(shape, blank, tiles)
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.tables[key] == nil {
		if err := l.addWithinBudget(ctx, key); err != nil {
			return Pattern{}, err
		}
	}
	return Pattern{l.tables[key], place}, nil
}

// addWithinBudget waits for the memory of a table, and of the frontier that is as large.
func (l *Library) addWithinBudget(ctx context.Context, key tableKey) error {
	table := newTable(key)
	var err error
	noRoom := budget.Of(ctx)(ctx, 2*table.bytes()+builderBytes, func() { err = l.add(ctx, key, table) })
	return cmp.Or(noRoom, err)
}

func (l *Library) add(ctx context.Context, key tableKey, table *Table) error {
	if err := table.fill(ctx); err != nil {
		return err
	}
	if table.large() {
		// Left to itself, the collector would let the next table's frontier pile on top of this one's.
		debug.FreeOSMemory()
	}
	if l.tables == nil {
		l.tables = map[tableKey]*Table{}
	}
	l.tables[key] = table
	l.bytes.Add(table.bytes())
	return nil
}

// canonical picks the same orientation for every rotation and reflection of a
// pattern: a symmetric one if there is one, and then the lowest.
func canonical(shape grid.Shape, blank grid.Cell, tiles []grid.Cell) (best tableKey, bestPlace [MaxCells]Place) {
	for i, symmetry := range grid.Symmetries(shape) {
		s := newSnake(symmetry.To)
		key := tableKey{shape: symmetry.To}
		var place [MaxCells]Place
		for c := range shape.Cells() {
			place[c] = s.placeOf[symmetry.Image[c]]
		}
		for _, home := range tiles {
			key.goal.tiles |= setOf(place[home])
		}
		key.goal.region = s.region(key.goal.tiles, place[blank])
		image := footprint{s.mirror(key.goal.tiles), s.mirror(key.goal.region)}
		key.symmetric = len(tiles)%2 == 0 && key.goal == image
		if i == 0 || key.rank() < best.rank() {
			best, bestPlace = key, place
		}
	}
	return best, bestPlace
}

func (k tableKey) rank() uint64 {
	rank := uint64(k.goal.tiles)<<MaxCells | uint64(k.goal.region)
	if !k.symmetric {
		rank |= 1 << (2 * MaxCells)
	}
	return rank
}
