// Package draw makes a picture of a board and an animation of its solution.
// Tiles that are in their goal cell are green, unless they are pieces of a picture.
package draw

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/gif"

	"golang.org/x/image/font"

	"puzzlebot/solver"
)

// ErrNoGlyph is the error for a label that the font cannot write, such as one in Hangul.
var ErrNoGlyph = errors.New("the font lacks a letter")

// PNG draws the puzzle's board. If it has pieces, it marks the next to move, unless that is the blank.
func PNG(puzzle solver.Puzzle, pieces Pieces, next solver.Tile) ([]byte, error) {
	s, err := newScene(puzzle, pieces, 0)
	if err != nil {
		return nil, err
	}
	if pieces != nil && next != solver.Blank {
		s.mark(puzzle.Board, next)
	}
	return s.png()
}

const (
	captionHeight = 40
	captionSize   = 22
	framesPerMove = 6

	// Delays are in hundredths of a second. Browsers slow down any below 2.
	frameDelay = 3
	moveDelay  = 25
	slowDelay  = 150 // time to find the tile on a real puzzle, and slide it
	endDelay   = 150

	// Past smoothMoves, tiles jump, to keep the file small and quick to draw.
	smoothMoves = 200
	// Pieces hardly compress, so their slides have only as many frames as fit in so many pixels.
	slidingPixels = 3_000_000
)

func framesFor(size solver.Size, pieces Pieces, moves int) int {
	switch pitch := pieces.pitch(size); {
	case moves > smoothMoves:
		return 1
	case pieces != nil:
		return min(max(slidingPixels/(2*pitch.X*pitch.Y*max(moves, 1)), 1), framesPerMove)
	default:
		return framesPerMove
	}
}

// Bytes returns the most memory that it takes to draw a board and so many moves on it.
func Bytes(size solver.Size, pieces Pieces, moves int) int64 {
	const encoderBytes = 2_000_000 // with the font and the file
	pitch := pieces.pitch(size)
	canvas := boundsOf(size, pitch, captionHeight)
	cell := pitch.X * pitch.Y
	perMove := framesFor(size, pieces, moves) * 2 * cell
	if pieces != nil {
		perMove = 3 * (perMove + cell) // with the mark, and a file as large that doubles as it grows
	}
	perMove += canvas.Dx() * captionHeight
	return int64(encoderBytes + 2*canvas.Dx()*canvas.Dy() + moves*perMove)
}

// GIF shows tiles, which are legal moves, sliding in turn from the puzzle's board.
// A piece is marked while it waits for its turn.
func GIF(puzzle solver.Puzzle, pieces Pieces, tiles []solver.Tile, slow bool) ([]byte, error) {
	s, err := newScene(puzzle, pieces, captionHeight)
	if err != nil {
		return nil, err
	}
	captions, err := newFace(captionSize)
	if err != nil {
		return nil, err
	}
	bounds := s.canvas.Bounds()
	f := &animation{scene: s, captions: captions, frames: framesFor(puzzle.Board.Size(), pieces, len(tiles))}
	pause := moveDelay
	if slow {
		pause = slowDelay
	}
	f.gif.Config = image.Config{ColorModel: s.canvas.Palette, Width: bounds.Dx(), Height: bounds.Dy()}

	f.caption(0, len(tiles))
	f.addFrame(bounds, endDelay)
	board := puzzle.Board
	for i, tile := range tiles {
		if pieces != nil {
			f.showInPause(f.mark(board, tile))
		}
		f.slide(tile, board.Find(tile), board.Find(solver.Blank))
		f.addFrame(f.caption(i+1, len(tiles)), pause)
		board, _ = board.Slide(tile)
	}
	f.gif.Delay[len(f.gif.Delay)-1] = 2 * endDelay

	var file bytes.Buffer
	err = gif.EncodeAll(&file, &f.gif)
	return file.Bytes(), err
}

// An animation records only the part of its scene that changed, frame by frame.
type animation struct {
	*scene
	captions font.Face
	frames   int // for each move
	gif      gif.GIF
}

func (f *animation) addFrame(area image.Rectangle, delay int) {
	f.gif.Image = append(f.gif.Image, f.snapshot(area))
	f.gif.Delay = append(f.gif.Delay, delay)
	f.gif.Disposal = append(f.gif.Disposal, gif.DisposalNone)
}

// showInPause adds a frame that takes over the delay of the one before.
func (f *animation) showInPause(area image.Rectangle) {
	last := len(f.gif.Delay) - 1
	f.addFrame(area, f.gif.Delay[last])
	f.gif.Delay[last] = frameDelay
}

func (f *animation) slide(tile solver.Tile, from, to int) {
	start := f.cell(from)
	offset := f.cell(to).Min.Sub(start.Min)
	was := start
	for frame := 1; frame <= f.frames; frame++ {
		// Smoothstep: the tile starts and stops gently.
		now := start.Add(offset.Mul(frame * frame * (3*f.frames - 2*frame)).Div(f.frames * f.frames * f.frames))
		f.erase(was)
		f.drawTile(tile, now, frame == f.frames && f.isHome(tile, to))
		f.addFrame(was.Union(now), frameDelay)
		was = now
	}
}

// caption writes the count under the board and returns its area.
func (f *animation) caption(move, moves int) image.Rectangle {
	area := f.canvas.Bounds().Inset(margin)
	area.Min.Y = area.Max.Y - captionHeight
	f.erase(area)
	write(f.canvas, area, f.captions, fmt.Sprintf("%d / %d", move, moves), trayToCaption)
	return area
}
