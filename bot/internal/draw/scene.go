package draw

import (
	"image"
	"strconv"

	"golang.org/x/image/font"

	"puzzlebot/solver"
)

// Lengths in pixels. A board is about as wide as a phone shows a picture.
const (
	boardSpan    = 384
	smallestCell = 56
	largestCell  = 128
	rimWidth     = 3
	margin       = 12
)

// A scene is a board being drawn.
type scene struct {
	canvas  *image.Paletted
	goal    solver.Board
	pitch   int // from one cell to the next
	numbers font.Face
}

// newScene draws the puzzle's board, with room for a footer beneath it.
func newScene(puzzle solver.Puzzle, footer int) (*scene, error) {
	size := puzzle.Board.Size()
	pitch := pitchOf(size)
	numbers, err := newFace(pitch / 2)
	if err != nil {
		return nil, err
	}
	bounds := boundsOf(size, footer)
	s := &scene{canvas: image.NewPaletted(bounds, palette()), goal: puzzle.Goal, pitch: pitch, numbers: numbers}
	fill(s.canvas, bounds, rimToTray.shade(0))
	fillRounded(s.canvas, bounds.Inset(rimWidth), margin, rimToTray)
	for cell, tile := range puzzle.Board.Tiles() {
		if tile != solver.Blank {
			s.drawTile(tile, s.cell(cell), s.goal.At(cell) == tile)
		}
	}
	return s, nil
}

func pitchOf(size solver.Size) int {
	return min(max(boardSpan/max(size.Rows, size.Cols), smallestCell), largestCell)
}

func boundsOf(size solver.Size, footer int) image.Rectangle {
	pitch := pitchOf(size)
	return image.Rect(0, 0, size.Cols*pitch+2*margin, size.Rows*pitch+2*margin+footer)
}

// cell is the area of a tile at rest.
func (s *scene) cell(cell int) image.Rectangle {
	cols := s.goal.Size().Cols
	corner := image.Pt(margin+cell%cols*s.pitch, margin+cell/cols*s.pitch)
	return image.Rect(0, 0, s.pitch, s.pitch).Add(corner).Inset(s.pitch / 24)
}

func (s *scene) drawTile(tile solver.Tile, area image.Rectangle, home bool) {
	face, number := trayToTile, tileToNumber
	if home {
		face, number = trayToHomeTile, homeTileToNumber
	}
	fillRounded(s.canvas, area, s.pitch/8, face)
	write(s.canvas, area, s.numbers, strconv.Itoa(int(tile)), number)
}

func (s *scene) erase(area image.Rectangle) { fill(s.canvas, area, trayToTile.shade(0)) }

// snapshot copies an area as it is now.
func (s *scene) snapshot(area image.Rectangle) *image.Paletted {
	copied := image.NewPaletted(area, s.canvas.Palette)
	paste(copied, area.Min, s.canvas, area)
	return copied
}
