// Package pieces finds a picture puzzle in an image, and puts its picture together.
//
//  1. lines.go finds straight edges, and grid.go the evenly spaced ones.
//  2. cut.go trims each cell of a grid to its part of the picture.
//  3. seams.go says how well each two tiles fit side by side.
//  4. find.go chooses the grid and its gap, if they are plainly a puzzle's.
//  5. locate.go finds the solved picture, in the same image or another.
//  6. arrange.go seeks the arrangements that best suit the seams and that picture.
//
// The weights were fitted to real screenshots and to generated ones.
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
	shownSide    = 384  // of all the tiles together, to show
)

// WorkingBytes is the most memory that Find or Match holds, beside the images.
const WorkingBytes = 11_000_000

const maxGuesses = 4

// A Board is the tiles of a picture puzzle. A tile is known by the cell that it is in.
// screenshot.PicturePuzzle describes the fields.
type Board struct {
	Size    solver.Size
	Gap     int
	Tiles   []*image.RGBA
	Guesses []solver.Puzzle
	Alike   [][2]int
	Matched bool
	// Disorder is how much more the tiles cost as they lie than in the best guess.
	Disorder float64

	place image.Rectangle // in its Overview
	faces []*picture.Image
	seams [2][][]float64
}

// Bytes returns the most memory that Overview and Find hold for an image of a size.
func Bytes(size image.Point) int {
	detail, overview := within(size, detailSide), within(size, overviewSide)
	return WorkingBytes + 4*(detail.X*detail.Y+overview.X*overview.Y)
}

// Overview returns the small copy of an image that Find and Match search.
func Overview(budget *work.Budget, img *picture.Image) *picture.Image {
	return shrunk(budget, img, overviewSide)
}

// Match returns the board arranged as the solved picture in an Overview, or nil if
// that is not there. It is given what Find saw in the same image, which may be nil.
func (b *Board) Match(budget *work.Budget, overview *picture.Image, seen *Board) *Board {
	const scrambled = 1.5
	var avoid image.Rectangle
	if seen != nil && seen.Disorder > scrambled {
		if seen.Matched && b.Matched {
			return nil // This is the same game again, with the same preview.
		}
		avoid = seen.place
	}
	if distances := b.locate(budget, overview, findEdges(budget, overview), avoid); distances != nil {
		return b.arranged(budget, distances)
	}
	return nil
}

// costs is given the distance from each tile to each cell of the solved picture, if there is one.
func (b *Board) costs(distances [][]float64) costs {
	const (
		lastCellBonus = 1    // Most games leave out the last tile.
		inPlaceBonus  = 0.15 // Most players have put some tiles right.
	)
	n := b.Size.Cells()
	c := costs{cols: b.Size.Cols, cell: table(n, n), seams: b.seams}
	for tile, row := range distances {
		nearest := slices.Min(row)
		for cell, d := range row {
			c.cell[tile][cell] = 4 * (d - nearest) / (2 + nearest)
		}
	}
	for tile, row := range c.cell {
		if tile == b.Gap {
			row[n-1] -= lastCellBonus
		} else {
			row[tile] -= inPlaceBonus
		}
	}
	return c
}

// arranged returns a copy with its Guesses.
func (b Board) arranged(budget *work.Budget, distances [][]float64) *Board {
	// Some games deal boards that cannot be solved, so parity only settles a near tie.
	const unsolvableCost = 0.3
	c := b.costs(distances)
	var distinct []arrangement
	for _, a := range c.arrange(budget, wideBeam) {
		looksSame := func(other arrangement) bool { return slices.EqualFunc(a.tiles[:], other.tiles[:], b.alike) }
		if len(distinct) < 2*maxGuesses && !slices.ContainsFunc(distinct, looksSame) {
			distinct = append(distinct, a)
		}
	}
	b.Guesses, b.Matched = nil, distances != nil
	b.Disorder = c.priced(func(cell int) uint8 { return uint8(cell) }).cost - distinct[0].cost
	for i, a := range distinct {
		if !b.numbered(a).Solvable() {
			distinct[i].cost += unsolvableCost
		}
	}
	for _, a := range best(distinct, maxGuesses, costOf) {
		b.Guesses = append(b.Guesses, b.numbered(a))
	}
	return &b
}

func (b *Board) alike(tile, other uint8) bool {
	return tile == other || slices.Contains(b.Alike, [2]int{int(min(tile, other)), int(max(tile, other))})
}

// numbered returns the puzzle whose goal is an arrangement. If two tiles look alike, it can be solved.
func (b *Board) numbered(a arrangement) solver.Puzzle {
	goal, numbers := solver.Standard(b.Size), make([]int, b.Size.Cells())
	for cell := len(numbers) - 1; int(a.tiles[cell]) != b.Gap; cell-- {
		goal = goal.Swap(cell, cell-1)
	}
	for home := range numbers {
		numbers[a.tiles[home]] = int(goal.At(home))
	}
	board, _ := solver.NewBoard(b.Size, numbers) // They are the goal's own tiles.
	guess := solver.Puzzle{Board: board, Goal: goal}
	if !guess.Solvable() && len(b.Alike) > 0 {
		guess.Board = board.Swap(b.Alike[0][0], b.Alike[0][1])
	}
	return guess
}
