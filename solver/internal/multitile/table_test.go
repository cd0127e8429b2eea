package multitile

import (
	"context"
	"errors"
	"testing"

	"puzzlebot/solver/internal/grid"
)

func filled(t *testing.T, v view) *table {
	t.Helper()
	table, spans := newTable(v)
	if err := table.fill(t.Context(), spans); err != nil {
		t.Fatal(err)
	}
	return table
}

// A picture has the kind in each cell, or gap.
type picture [16]order

const gap = maxKinds

// moved returns the picture after the blank goes along a line to a cell.
func (p picture) moved(v view, from, to int) picture {
	step := 1
	if from/v.Cols != to/v.Cols {
		step = v.Cols
	}
	if to < from {
		step = -step
	}
	for c := from; c != to; c += step {
		p[c], p[c+step] = p[c+step], p[c]
	}
	return p
}

func (p picture) order(v view) (o order, blank int) {
	for c := v.Cells() - 1; c >= 0; c-- {
		if p[c] == gap {
			blank = c
		} else {
			o = o<<kindBits | p[c]
		}
	}
	return o, blank
}

// plainDistances counts the moves along columns from each picture, with no index or symmetry.
func plainDistances(v view) map[picture]int {
	var goal picture
	for c := range v.Cells() {
		goal[c] = order(c / v.Cols * v.kinds / v.Rows)
	}
	goal[v.Cell(v.blankRow, 0)] = gap
	distances := map[picture]int{}
	var queue []picture
	reach := func(p picture, distance int) {
		if _, seen := distances[p]; seen {
			return
		}
		_, blank := p.order(v)
		for col := range v.Cols {
			along := p.moved(v, blank, blank/v.Cols*v.Cols+col)
			distances[along] = distance
			queue = append(queue, along)
		}
	}
	for reach(goal, 0); len(queue) > 0; queue = queue[1:] {
		_, blank := queue[0].order(v)
		for row := range v.Rows {
			reach(queue[0].moved(v, blank, row*v.Cols+blank%v.Cols), distances[queue[0]]+1)
		}
	}
	return distances
}

func TestEveryEntryAgreesWithAPlainSearch(t *testing.T) {
	views := []view{
		{grid.Shape{Rows: 4, Cols: 4}, 0, 1},
		{grid.Shape{Rows: 2, Cols: 6}, 0, 2},
		{grid.Shape{Rows: 2, Cols: 5}, 0, 2},
		{grid.Shape{Rows: 3, Cols: 3}, 1, 3},
		{grid.Shape{Rows: 4, Cols: 2}, 0, 4},
	}
	if !testing.Short() {
		views = append(views,
			view{grid.Shape{Rows: 4, Cols: 4}, 1, 2},
			view{grid.Shape{Rows: 2, Cols: 7}, 0, 2},
			view{grid.Shape{Rows: 7, Cols: 2}, 2, 2})
	}
	for _, v := range views {
		table, distances := filled(t, v), plainDistances(v)
		for p, distance := range distances {
			o, blank := p.order(v)
			row, col := v.Locate(grid.Cell(blank))
			number, image := table.number(o, uint8(row))
			e := table.entries[number]
			nearer := distance == 0 || table.bits[image][col] == 0
			for to := range v.Rows {
				next := p.moved(v, blank, to*v.Cols+col)
				if want, _ := next.order(v); table.slides[col][row][to].apply(o) != want {
					t.Fatalf("%v: %v slides wrongly to row %d", v, p, to)
				}
				nearer = nearer || distances[next] < distance
			}
			allowed := table.within(distance)[image][e]>>col&1 == 1
			if e.distance() != min(distance, maxDistance) || allowed != (nearer || distance > maxDistance) {
				t.Fatalf("%v: %v has the entry %#x, at distance %d", v, p, e, distance)
			}
		}
	}
}

func TestEveryViewKeepsWithinItsStatedSizes(t *testing.T) {
	if testing.Short() {
		t.Skip("left out by -short")
	}
	for _, shape := range []grid.Shape{
		{Rows: 4, Cols: 4}, {Rows: 3, Cols: 4}, {Rows: 4, Cols: 3}, {Rows: 2, Cols: 6}, {Rows: 6, Cols: 2},
		{Rows: 3, Cols: 5}, {Rows: 5, Cols: 3}, {Rows: 2, Cols: 7}, {Rows: 7, Cols: 2},
	} {
		for v := (view{Shape: shape, kinds: 2}); v.kinds <= min(v.Rows, maxKinds); v.kinds++ {
			for v.blankRow = 0; 2*v.blankRow < v.Rows; v.blankRow++ {
				table, spans := newTable(v)
				if table.bytes > v.mostBytes() {
					t.Errorf("%v takes %d bytes, and asks for %d", v, table.bytes, v.mostBytes())
				}
				for _, s := range spans {
					if len(s.tails) >= longestSpan {
						t.Fatalf("%v has a span of %d", v, len(s.tails))
					}
				}
			}
		}
	}
}

func TestABuildEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	table, spans := newTable(view{grid.Shape{Rows: 3, Cols: 3}, 0, 3})
	if err := table.fill(ctx, spans); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
