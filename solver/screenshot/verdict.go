package screenshot

import (
	"cmp"
	"slices"

	"puzzlebot/solver"
	"puzzlebot/solver/phrase"
)

// judge gives a candidate's board, and every reason to doubt it.
func (s *search) judge(c *candidate) (Reading, error) {
	board, err := solver.NewBoard(c.size, c.tiles)
	reading := Reading{Board: board, Doubtful: c.doubtful}
	if !c.legible() {
		reading.Remarks = append(reading.Remarks, c.illegibility())
	}
	switch {
	case c.continues() || s.hasRival(c):
		remark := phrase.New("There are more numbers around the board, so I am not sure where it ends.")
		reading.Remarks = append(reading.Remarks, remark)
	case !c.usual() && !c.framed:
		remark := phrase.New("This looks like a %s board, but it could be part of a larger one.", c.size.String())
		reading.Remarks = append(reading.Remarks, remark)
	}
	reading.Sure = len(reading.Remarks) == 0
	return reading, err
}

// illegibility says why the tiles are in doubt.
func (c *candidate) illegibility() phrase.Phrase {
	last := c.size.Cells()
	for _, cell := range c.doubtful {
		// Some games number every cell, and then leave out any one number or none.
		if seen := c.cells[cell]; seen.Shown == last && seen.Clarity > 0.5 {
			if c.tiles[cell] == 0 {
				return phrase.New("I see no blank, so I took the %d for it.", last)
			}
			return phrase.New("I see a %d but no %d, so I put the %d in its place. If your game leaves out the %d, its goal is not the usual one.",
				last, c.tiles[cell], c.tiles[cell], c.tiles[cell])
		}
	}
	return phrase.New("Some tiles are hidden, repeated or hard to read.")
}

// hasRival reports whether another board, nearly as likely, takes up some of the same place.
func (s *search) hasRival(c *candidate) bool {
	return slices.ContainsFunc(s.found, func(other *candidate) bool {
		nearlyAsLikely := other.score > c.score-minMargin && other.legible()
		same := other.size == c.size && slices.Equal(other.tiles, c.tiles)
		return nearlyAsLikely && !same && other.overlaps(c.region)
	})
}

// leavesGrid reports whether something apart from the boards looks much like another.
func (s *search) leavesGrid() bool {
	return slices.ContainsFunc(s.grids, func(g grid) bool {
		area := g.lattice.Bounds.Dx() * g.lattice.Bounds.Dy()
		return g.variety >= 7 && 3*g.variety > area && !anyOverlaps(s.boards, g.region)
	})
}

// inReadingOrder sorts boards into rows, and each row from left to right.
func inReadingOrder(boards []*candidate) []*candidate {
	slices.SortStableFunc(boards, func(a, b *candidate) int { return cmp.Compare(a.top(), b.top()) })
	for rest := boards; len(rest) > 0; {
		end := 1
		for end < len(rest) && rest[end].top() < rest[0].bottom() {
			end++
		}
		slices.SortStableFunc(rest[:end], func(a, b *candidate) int { return cmp.Compare(a.left(), b.left()) })
		rest = rest[end:]
	}
	return boards
}
