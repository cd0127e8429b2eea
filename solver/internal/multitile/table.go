package multitile

// An entry describes a state. Its high half is the distance: the fewest moves
// along columns that reach the goal, if moves along rows are free. Its low half
// has a bit for each column from which it takes more. That spares the search
// most of the lookups that would only end a branch.
type entry uint8

const (
	columnBits  = 4
	maxDistance = 15
	everyColumn = 1<<columnBits - 1
	// farther is the entry of a state that is beyond maxDistance, or not reached yet.
	farther entry = maxDistance<<columnBits | everyColumn
)

func (e entry) distance() int { return int(e >> columnBits) }

// A lineSet has a bit for each row, or for each column.
type lineSet uint8

// columnsByEntry says what each entry means for some number of moves: as a state's own, and as its image's.
type columnsByEntry [2][1 << 8]lineSet

// A table has the entry of every state of a view. It is read-only once it is filled.
type table struct {
	view
	index
	slides slides
	// bits has each column's bit, in a state's own entry and in its image's. The
	// outer columns of a view that is wider than the bits have none.
	bits    [2][maxLines]entry
	columns [maxDistance + 2]columnsByEntry
	entries []entry
	bytes   int64 // that it holds once it is filled
}

// newTable returns a table that still lacks its entries, and what fill needs.
func newTable(v view) (*table, []span) {
	x, spans := newIndex(v)
	t := &table{view: v, index: x, slides: newSlides(v.Shape), bytes: int64(x.size) + v.indexBytes() + fixedBytes}
	margin := max(v.Cols-columnBits, 0) / 2
	for i := range min(v.Cols, columnBits) {
		t.bits[0][margin+i], t.bits[mirrored][v.Cols-1-margin-i] = 1<<i, 1<<i
	}
	for moves := range t.columns {
		for image, bits := range t.bits {
			for e := range t.columns[moves][image] {
				t.columns[moves][image][e] = entry(e).columnsWithin(moves, bits[:v.Cols])
			}
		}
	}
	return t, spans
}

func (e entry) columnsWithin(moves int, bits []entry) (columns lineSet) {
	for col, bit := range bits {
		if e.distance() < moves || e.distance() == moves && e&bit == 0 {
			columns |= 1 << col
		}
	}
	return columns
}

// within gives the columns from which so many moves along columns may be enough.
func (t *table) within(moves int) *columnsByEntry { return &t.columns[min(moves, maxDistance+1)] }

// fixedBytes covers a table beside its index and entries, and the allocator's rounding of those.
const fixedBytes = 48 << 10

// mostBytes bounds the bytes of a view's table before it is made. It allows
// for the heads that are their own images, and so save no room.
func (v view) mostBytes() int64 { return int64(v.states())*9/8 + v.indexBytes() + 2*fixedBytes }
