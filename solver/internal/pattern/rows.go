package pattern

import "slices"

// In a block, rows of 24 bits are packed end to end: eight to three words.
const (
	rowsPerGroup  = 8
	wordsPerGroup = 3
	maxRows       = 1 << 11 // rounded up, to spare bounds checks
	spareRow      = maxRows - 1
)

func groups(rows int) int { return (rows + rowsPerGroup - 1) / rowsPerGroup }

// A groupStep is what a reordering does to those rows of a group that get one shuffle.
type groupStep struct {
	group   uint16
	shuffle shuffle
	rows    [rowsPerGroup]uint16 // where each goes, or spareRow if it gets another shuffle
}

// groupSteps are all those of a reordering, by how much work they are. A tile that
// slides changes the arrangement of its own kind at most, and often not even that.
type groupSteps struct {
	together []groupStep // the rows become another group, as they are
	apart    []groupStep // the rows go their own ways, as they are
	shuffled []groupStep
}

func (g *groupSteps) add(step groupStep) {
	together := true
	for i, row := range step.rows {
		together = together && row == step.rows[0]/rowsPerGroup*rowsPerGroup+uint16(i)
	}
	switch {
	case step.shuffle != 0:
		g.shuffled = append(g.shuffled, step)
	case together:
		g.together = append(g.together, step)
	default:
		g.apart = append(g.apart, step)
	}
}

// rowOrders restates orders for working on whole rows.
type rowOrders struct {
	steps [mirrored + 1]groupSteps

	// shuffled holds the result of each shuffle on each of a row's three bytes,
	// for each value of that byte.
	shuffled [shuffles][3][256]uint32
}

func newRowOrders(o *orders) *rowOrders {
	r := new(rowOrders)
	for how := range mirrored + 1 {
		for group := range groups(o.rows()) {
			for _, step := range o.groupSteps(how, group) {
				r.steps[how].add(step)
			}
		}
	}
	for by := range o.shuffled {
		for before, after := range o.shuffled[by][:arrangements] {
			results := &r.shuffled[by][before/8]
			bit := 1 << (before % 8)
			for lower := range bit {
				results[bit|lower] = results[lower] | 1<<after
			}
		}
	}
	return r
}

// groupSteps returns a step for each shuffle that a reordering gives to rows of a group.
func (o *orders) groupSteps(how reordering, group int) (steps []groupStep) {
	for row := group * rowsPerGroup; row < min((group+1)*rowsPerGroup, o.rows()); row++ {
		before := order{interleaving: uint8(row / o.outers), outer: arrangement(row % o.outers)}
		by := o.steps[how][before.interleaving].inner
		at := slices.IndexFunc(steps, func(step groupStep) bool { return step.shuffle == by })
		if at < 0 {
			at = len(steps)
			steps = append(steps, groupStep{group: uint16(group), shuffle: by})
			for i := range steps[at].rows {
				steps[at].rows[i] = spareRow
			}
		}
		steps[at].rows[row%rowsPerGroup] = uint16(o.row(o.apply(how, before)))
	}
	return steps
}
