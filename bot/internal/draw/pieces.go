package draw

import (
	"image"
	"image/color"
	"strconv"

	scale "golang.org/x/image/draw"

	"puzzlebot/solver"
)

// Pieces are the pictures on a puzzle's tiles, by tile, all of one size. They
// are nil for tiles that show only their labels.
type Pieces []*image.RGBA

// The two colours of a mark follow the ramps in the palette, and the pieces have the rest.
const (
	markInk = uint8(rampCount)*rampSteps + iota
	markEdge
	firstPieceColour
)

// Finished draws the pieces as they lie in a goal, with nothing on or between them to hide a bad seam.
func Finished(goal solver.Board, pieces Pieces) ([]byte, error) {
	s := newTray(solver.Puzzle{Board: goal, Goal: goal}, pieces.pitch(goal.Size()), 0)
	s.cut(pieces)
	s.drawBoard()
	return s.png()
}

// pitch keeps the shape of the pieces.
func (p Pieces) pitch(size solver.Size) image.Point {
	side := pitchOf(size)
	if p == nil {
		return image.Pt(side, side)
	}
	shape := p[0].Rect.Size()
	return shape.Mul(side).Div(max(shape.X, shape.Y))
}

// cut gives the scene a face for each piece, and a palette that suits them.
func (s *scene) cut(pieces Pieces) {
	colours := append(palette(), color.RGBA{0xff, 0xd6, 0x00, 0xff}, color.Black)
	colours = append(colours, reduce(pieces.sample(), 256-int(firstPieceColour))...)
	s.canvas.Palette = colours

	scaled := image.NewRGBA(image.Rectangle{Max: s.cell(0).Size()})
	nearest := map[color.RGBA]uint8{}
	for _, piece := range pieces {
		scale.BiLinear.Scale(scaled, scaled.Rect, piece, piece.Rect, scale.Src, nil)
		face := image.NewPaletted(scaled.Rect, colours)
		for i := range face.Pix {
			p := scaled.Pix[4*i:]
			rounded := color.RGBA{p[0]&^7 | 4, p[1]&^7 | 4, p[2]&^7 | 4, 0xff} // so that few need a search
			index, known := nearest[rounded]
			if !known {
				index = uint8(colours.Index(rounded))
				nearest[rounded] = index
			}
			face.Pix[i] = index
		}
		s.faces = append(s.faces, face)
	}
}

// number writes each tile's number in a corner of its face, since some replies go by those.
func (s *scene) number() error {
	digits, err := newFace(s.corner(1).Dy() * 3 / 4)
	if err != nil {
		return err
	}
	for tile, face := range s.faces {
		corner := s.corner(solver.Tile(tile))
		fill(face, corner, trayToCaption.shade(0))
		write(face, corner, digits, strconv.Itoa(tile), trayToCaption)
	}
	return nil
}

// corner is the part of a tile's face that has its number.
func (s *scene) corner(tile solver.Tile) image.Rectangle {
	height := max(s.pitch.X, s.pitch.Y)/8 + 8
	width := height * (len(strconv.Itoa(int(tile))) + 1) * 2 / 5
	return image.Rect(0, 0, width, height).Intersect(s.faces[tile].Rect)
}

// mark frames a tile that can move, and points from it to the blank. It returns the tile's area.
func (s *scene) mark(board solver.Board, tile solver.Tile) image.Rectangle {
	area := s.cell(board.Find(tile))
	side := min(area.Dx(), area.Dy())
	frame(s.canvas, area, side/16+2, markEdge)
	frame(s.canvas, area, side/16, markInk)
	paste(s.canvas, area.Min, s.faces[tile], s.corner(tile))

	offset := s.cell(board.Find(solver.Blank)).Min.Sub(area.Min)
	way := image.Pt(offset.X/s.pitch.X, offset.Y/s.pitch.Y)
	tip := area.Min.Add(area.Size().Div(2)).Add(way.Mul(side / 3))
	arrowhead(s.canvas, tip, way, side/5+5, markEdge)
	arrowhead(s.canvas, tip.Sub(way.Mul(3)), way, side/5, markInk)
	return area
}

type rgb [3]uint8

func (p Pieces) sample() (pixels []rgb) {
	const every = 7
	for _, piece := range p[1:] { // the blank's is never drawn
		for i := 0; i < len(piece.Pix); i += 4 * every {
			pixels = append(pixels, rgb(piece.Pix[i:]))
		}
	}
	return pixels
}

// reduce returns at most count colours that stand for the pixels, which it reorders.
func reduce(pixels []rgb, count int) color.Palette {
	var high, sum [3]int
	low := [3]int{0xff, 0xff, 0xff}
	for _, pixel := range pixels {
		for c, value := range pixel {
			low[c], high[c], sum[c] = min(low[c], int(value)), max(high[c], int(value)), sum[c]+int(value)
		}
	}
	widest := 0
	for c := range high {
		if high[c]-low[c] > high[widest]-low[widest] {
			widest = c
		}
	}
	if count == 1 || high[widest] == low[widest] {
		n := len(pixels)
		return color.Palette{color.RGBA{uint8(sum[0] / n), uint8(sum[1] / n), uint8(sum[2] / n), 0xff}}
	}
	// Cutting the range, and not the pixels, in half keeps the colour of a small detail.
	cut := 0
	for i, pixel := range pixels {
		if 2*int(pixel[widest]) <= low[widest]+high[widest] {
			pixels[i], pixels[cut] = pixels[cut], pixel
			cut++
		}
	}
	colours := reduce(pixels[:cut], count/2)
	return append(colours, reduce(pixels[cut:], count-len(colours))...)
}
