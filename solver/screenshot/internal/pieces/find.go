package pieces

import (
	"image"
	"math"
	"slices"
	"time"

	"puzzlebot/solver/screenshot/internal/picture"
	"puzzlebot/solver/screenshot/internal/work"
)

// A candidate is a grid that has been cut into tiles, with the evidence that it is a picture puzzle.
type candidate struct {
	grid  grid
	cells []image.Rectangle
	board Board
	// gapCost is low if the gap looks like one, and gapLead is how much less any other cell does.
	gapCost, gapLead float64
	// detail is that of the median tile.
	detail float64
	// fit is how well the tiles can be made to fit, for each seam. It is about 0 if their sides are all alike.
	fit float64
}

// Find returns the picture puzzle in an image, or nil. It is worthless if the budget has run out.
func Find(budget *work.Budget, img, overview *picture.Image) *Board {
	edges := findEdges(budget, overview)
	grids := findGrids(budget, edges)
	if len(grids) == 0 {
		return nil
	}
	img = shrunk(budget, img, detailSide)
	scale := float64(max(img.Size.X, img.Size.Y)) / float64(max(overview.Size.X, overview.Size.Y))
	var candidates []*candidate
	for _, g := range grids {
		candidates = append(candidates, newCandidate(budget, img, edges, g, cut(budget, img, g, scale)))
	}
	c := best(candidates, 1, func(c *candidate) float64 { return -c.rank() })[0]
	if !c.isPuzzle() {
		return nil
	}
	b := c.board
	b.Alike = alikePairs(b.faces, b.Gap)
	tileSize := within(c.cells[0].Size(), shownSide/max(b.Size.Rows, b.Size.Cols))
	for _, cell := range c.cells {
		b.Tiles = append(b.Tiles, img.Resized(budget, cell, tileSize).RGBA())
	}
	return b.arranged(budget, b.locate(budget, overview, edges, b.place))
}

func newCandidate(budget *work.Budget, img *picture.Image, edges [2]lines, g grid, cells []image.Rectangle) *candidate {
	c := &candidate{grid: g, cells: cells}
	b, across, down := &c.board, g.axes[0], g.axes[1]
	b.Size = g.size()
	b.place = image.Rect(across.from, down.from, across.to, down.to).Inset(minPitch / 4)
	for _, cell := range cells {
		b.faces = append(b.faces, img.Resized(budget, cell, image.Pt(faceSide, faceSide)))
	}

	// A gap is plain, is not in the picture's colours, and has a sharp outline.
	budget.Spend(len(cells)*len(cells), 2*time.Microsecond)
	var details, gapCosts []float64
	for cell, face := range b.faces {
		details = append(details, detail(face))
		cost := math.Log(0.4+details[cell]) + 0.3*math.Log(0.02+commonness(b.faces, cell)) - g.outline(edges, cell)
		gapCosts = append(gapCosts, cost)
	}
	b.Gap = slices.Index(gapCosts, slices.Min(gapCosts))
	slices.Sort(gapCosts)
	slices.Sort(details)
	c.gapCost, c.gapLead, c.detail = gapCosts[0], gapCosts[1]-gapCosts[0], details[len(details)/2]

	b.seams = seamCosts(budget, img, cells, b.Gap)
	bySeams := costs{cols: b.Size.Cols, cell: table(len(cells), len(cells)), seams: b.seams}
	seams := 2*len(cells) - b.Size.Rows - b.Size.Cols - 2
	c.fit = -bySeams.arrange(budget, quickBeam)[0].cost / float64(seams)
	return c
}

// rank is higher for the likelier of two ways to see a board.
func (c *candidate) rank() float64 {
	rank := 2*math.Log(c.grid.score) + 2*min(c.fit, 0.9) - c.gapCost/2 + min(c.gapLead, 1) + min(c.detail, 2)/2
	if c.board.Size.Rows == c.board.Size.Cols {
		rank += 0.3
	}
	return rank
}

// isPuzzle turns down tables, galleries, keypads and boards of numbers that could not be read.
func (c *candidate) isPuzzle() bool {
	hasPicture := c.fit > 0.1 && c.detail+2*c.fit > 1.5
	// Faint lines need a good fit, and a poor fit needs clear lines.
	hasGrid := c.grid.score*c.fit > 35
	return hasPicture && hasGrid && c.gapLead > 0.5 && max(c.board.Size.Rows, c.board.Size.Cols) <= maxSide
}
