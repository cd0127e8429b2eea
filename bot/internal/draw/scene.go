package draw

import (
	"bytes"
	"image"
	"image/png"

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
	pieceInset   = 2
)

// A scene is a board being drawn.
type scene struct {
	canvas *image.Paletted
	puzzle solver.Puzzle
	pitch  image.Point // from one cell to the next
	inset  int         // from a cell's edge to its tile's
	// A tile shows its face, or if there are none its label.
	faces  []*image.Paletted
	labels font.Face
}

// newScene draws the puzzle's board, with room for a footer beneath it.
func newScene(puzzle solver.Puzzle, pieces Pieces, footer int) (s *scene, err error) {
	s = newTray(puzzle, pieces.pitch(puzzle.Board.Size()), footer)
	if pieces == nil {
		s.inset = s.pitch.X / 24
		s.labels, err = faceToFit(puzzle.Labels.List(), s.pitch.X)
	} else {
		s.inset = pieceInset
		s.cut(pieces)
		err = s.number()
	}
	if err != nil {
		return nil, err
	}
	s.drawBoard()
	return s, nil
}

// newTray is a scene with no tiles yet.
func newTray(puzzle solver.Puzzle, pitch image.Point, footer int) *scene {
	bounds := boundsOf(puzzle.Board.Size(), pitch, footer)
	s := &scene{canvas: image.NewPaletted(bounds, palette()), puzzle: puzzle, pitch: pitch}
	fill(s.canvas, bounds, rimToTray.shade(0))
	fillRounded(s.canvas, bounds.Inset(rimWidth), margin, rimToTray)
	return s
}

func (s *scene) drawBoard() {
	for cell, tile := range s.puzzle.Board.Tiles() {
		if tile != solver.Blank {
			s.drawTile(tile, s.cell(cell), s.isHome(tile, cell))
		}
	}
}

func (s *scene) png() ([]byte, error) {
	var file bytes.Buffer
	err := png.Encode(&file, s.canvas)
	return file.Bytes(), err
}

// faceToFit returns the font for tiles of a pitch, made smaller if any label needs that.
func faceToFit(labels []string, pitch int) (font.Face, error) {
	size, room := pitch/2, pitch*3/4
	face, err := newFace(size)
	if err != nil {
		return nil, err
	}
	widest := 0
	for _, label := range labels {
		for _, r := range label {
			if _, ok := face.GlyphAdvance(r); !ok {
				return nil, ErrNoGlyph
			}
		}
		widest = max(widest, font.MeasureString(face, label).Ceil())
	}
	if widest > room {
		return newFace(size * room / widest)
	}
	return face, nil
}

func pitchOf(size solver.Size) int {
	return min(max(boardSpan/max(size.Rows, size.Cols), smallestCell), largestCell)
}

func boundsOf(size solver.Size, pitch image.Point, footer int) image.Rectangle {
	return image.Rect(0, 0, size.Cols*pitch.X+2*margin, size.Rows*pitch.Y+2*margin+footer)
}

// cell is the area of a tile at rest.
func (s *scene) cell(cell int) image.Rectangle {
	cols := s.puzzle.Goal.Size().Cols
	corner := image.Pt(margin+cell%cols*s.pitch.X, margin+cell/cols*s.pitch.Y)
	return image.Rectangle{Max: s.pitch}.Add(corner).Inset(s.inset)
}

// isHome reports whether the goal has a tile, or one that looks the same, in a cell.
func (s *scene) isHome(tile solver.Tile, cell int) bool {
	return s.puzzle.Labels.Of(tile) == s.puzzle.Labels.Of(s.puzzle.Goal.At(cell))
}

func (s *scene) drawTile(tile solver.Tile, area image.Rectangle, home bool) {
	if s.faces != nil {
		paste(s.canvas, area.Min, s.faces[tile], s.faces[tile].Rect)
		return
	}
	face, ink := trayToTile, tileToNumber
	if home {
		face, ink = trayToHomeTile, homeTileToNumber
	}
	fillRounded(s.canvas, area, s.pitch.X/8, face)
	write(s.canvas, area, s.labels, s.puzzle.Labels.Of(tile), ink)
}

func (s *scene) erase(area image.Rectangle) { fill(s.canvas, area, trayToTile.shade(0)) }

// snapshot copies an area as it is now.
func (s *scene) snapshot(area image.Rectangle) *image.Paletted {
	copied := image.NewPaletted(area, s.canvas.Palette)
	paste(copied, area.Min, s.canvas, area)
	return copied
}
