// Package pieces finds a picture puzzle in an image, and puts its picture together.
//
//  1. lines.go finds straight edges, and grid.go the evenly spaced ones.
//  2. cut.go trims each cell to its part of the picture. The plainest is the gap.
//  3. seams.go says how well each two tiles fit side by side.
//  4. locate.go finds the solved picture, in the same image or another.
//  5. arrange.go seeks the arrangements that suit both best.
package pieces

import (
	"image"
	"slices"

	"puzzlebot/solver"
	"puzzlebot/solver/screenshot/internal/picture"
	"puzzlebot/solver/screenshot/internal/work"
)

// These are the most pixels on a side of each copy that is made.
const (
	detailSide   = 1280 // of the image, to cut tiles from
	overviewSide = 640  // of the image, to search
	tileSide     = 96   // of a tile, to show
	faceSide     = 16   // of a tile, to compare
)

// WorkingBytes is the most memory that Find or Match holds, beside the images.
const WorkingBytes = 11_000_000

const (
	maxOrders = 4
	beamWidth = 1000
)

// A Board is the tiles of a picture puzzle. A tile is known by the cell that it is in.
type Board struct {
	Size  solver.Size
	Gap   int
	Tiles []*image.RGBA
	// Orders are the likeliest pictures, the best first. Each has the tile for each cell, with the gap as one.
	Orders [][]int
	// Alike has the pairs of tiles that look the same.
	Alike [][2]int
	// Matched is true if Orders follow a solved picture, and not the seams alone.
	Matched bool

	faces []*picture.Image
	seams [2][][]float64
}

// Overview returns the small copy of an image that Find and Match search.
func Overview(budget *work.Budget, img *picture.Image) *picture.Image {
	return shrunk(budget, img, overviewSide)
}

func findEdges(budget *work.Budget, overview *picture.Image) (edges [2]lines) {
	for axis, view := range views(overview) {
		edges[axis] = findLines(budget, view)
	}
	return edges
}

// Find returns the picture puzzle in an image, or nil. It is worthless if the budget has run out.
func Find(budget *work.Budget, img, overview *picture.Image) *Board {
	edges := findEdges(budget, overview)
	grids := findGrids(budget, edges)
	if len(grids) == 0 || grids[0].weakest < 0.15 {
		return nil
	}
	g := grids[0]
	img = shrunk(budget, img, detailSide)
	scale := float64(max(img.Size.X, img.Size.Y)) / float64(max(overview.Size.X, overview.Size.Y))
	cells := cut(budget, img, g, scale)
	b := &Board{Size: solver.Size{Rows: g.axes[1].tiles, Cols: g.axes[0].tiles}}
	var details []float64
	for _, cell := range cells {
		face := img.Resized(budget, cell, image.Pt(faceSide, faceSide))
		b.faces, details = append(b.faces, face), append(details, detail(face))
		b.Tiles = append(b.Tiles, img.Resized(budget, cell, within(cells[0].Size(), tileSide)).RGBA())
	}
	sorted := slices.Sorted(slices.Values(details))
	b.Gap = slices.Index(details, sorted[0])
	if sorted[1]/sorted[0] < 1.5 {
		return nil
	}
	for first, second := range pairs(len(cells), b.Gap) {
		if first < second && difference(b.faces[first], b.faces[second]) < 2 {
			b.Alike = append(b.Alike, [2]int{first, second})
		}
	}
	b.seams = seamCosts(budget, img, cells, b.Gap, 1)
	place := image.Rect(g.axes[0].from, g.axes[1].from, g.axes[0].to, g.axes[1].to).Inset(4)
	if distances, misfit := b.locate(budget, overview, edges, place); misfit < 0.4 {
		return b.arranged(budget, distances)
	}
	return b.arranged(budget, nil)
}

// Match returns the board arranged as the solved picture in an Overview, or nil if that is not there.
func (b *Board) Match(budget *work.Budget, overview *picture.Image) *Board {
	if distances, misfit := b.locate(budget, overview, findEdges(budget, overview), image.Rectangle{}); misfit < 0.4 {
		return b.arranged(budget, distances)
	}
	return nil
}

func (b *Board) costs(distances [][]float64) costs {
	n := b.Size.Cells()
	c := costs{cols: b.Size.Cols, cell: table(n, n), seams: b.seams}
	for tile, row := range distances {
		nearest := slices.Min(row)
		for cell, d := range row {
			c.cell[tile][cell] = 4 * (d - nearest) / (2 + nearest)
		}
	}
	c.cell[b.Gap][n-1] = -1 // Most games leave out the last tile.
	return c
}

// arranged returns a copy with its Orders, given the distances from each tile to each cell of any solved picture.
func (b Board) arranged(budget *work.Budget, distances [][]float64) *Board {
	b.Orders, b.Matched = nil, distances != nil
	for _, a := range b.costs(distances).arrange(budget, beamWidth) {
		order := make([]int, b.Size.Cells())
		for cell := range order {
			order[cell] = int(a.tiles[cell])
		}
		looksSame := func(other []int) bool { return slices.EqualFunc(order, other, b.alike) }
		if len(b.Orders) < maxOrders && !slices.ContainsFunc(b.Orders, looksSame) {
			b.Orders = append(b.Orders, order)
		}
	}
	return &b
}

func (b *Board) alike(tile, other int) bool {
	return tile == other || slices.Contains(b.Alike, [2]int{min(tile, other), max(tile, other)})
}

// Bytes returns the most memory that Overview and Find hold for an image of a size.
func Bytes(size image.Point) int {
	detail, overview := within(size, detailSide), within(size, overviewSide)
	return WorkingBytes + 4*(detail.X*detail.Y+overview.X*overview.Y)
}
