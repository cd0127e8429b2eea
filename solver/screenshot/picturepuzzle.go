package screenshot

import (
	"context"
	"image"

	"puzzlebot/solver"
	"puzzlebot/solver/phrase"
	"puzzlebot/solver/screenshot/internal/picture"
	"puzzlebot/solver/screenshot/internal/pieces"
	"puzzlebot/solver/screenshot/internal/work"
)

// MatchBytes is the most memory that Match takes, with its garbage.
const MatchBytes = pieces.WorkingBytes + 4_000_000

// These are the refusals of Match.
var (
	ErrNoPicturePuzzle = phrase.Errorf("I found no picture puzzle in either image.")
	ErrOtherPicture    = phrase.Errorf("I could not find the puzzle's tiles in the other image.")
)

// A Picture is a small copy of an image, which may show the solved picture of a puzzle.
type Picture struct{ overview *picture.Image }

// Bytes returns the memory that the picture holds.
func (p *Picture) Bytes() int64 { return int64(p.overview.Bytes()) }

// A PicturePuzzle is a board whose tiles are parts of a picture. It is never
// sure, so the user should confirm a guess. Nothing changes one once it is made.
type PicturePuzzle struct {
	Size solver.Size
	// Gap is the cell that is empty.
	Gap int
	// Tiles are small images, all of one size, of the cells as they lie in the screenshot.
	Tiles []*image.RGBA
	// Guesses are one or more ways to put the picture together, the best first. Each Goal has its
	// tiles in order, and the blank in any cell. Tile t looks like Tiles[guess.Board.Find(t)].
	Guesses []solver.Puzzle
	// Alike has the pairs of cells whose tiles look the same, the most alike first.
	// If there is one, every guess is solvable.
	Alike [][2]int
	// Matched reports whether the guesses follow a preview or a solved picture.
	Matched bool

	board *pieces.Board
}

// Bytes returns the memory that the puzzle holds.
func (p *PicturePuzzle) Bytes() int64 {
	const besideTile = 4000 // its face, its seams, its part of the guesses and the allocator's rounding
	return int64(len(p.Tiles) * (len(p.Tiles[0].Pix) + besideTile))
}

func newPicturePuzzle(b *pieces.Board) *PicturePuzzle {
	return &PicturePuzzle{b.Size, b.Gap, b.Tiles, b.Guesses, b.Alike, b.Matched, b}
}

// findPicture takes over a budget that holds nothing else of use than the image.
func findPicture(budget *work.Budget, img *picture.Image) (Contents, error) {
	budget.ReleaseAllBut(img.Bytes())
	budget.Hold(pieces.Bytes(img.Size))
	overview := pieces.Overview(budget, img)
	board := pieces.Find(budget, img, overview)
	if budget.Err() != nil {
		return Contents{}, budget.Err()
	}
	found := Contents{Picture: &Picture{overview}}
	if board != nil {
		found.Puzzle = newPicturePuzzle(board)
	}
	return found, nil
}

// Match arranges the puzzle of one image as the solved picture in the other, whichever is
// which. Its error is ErrNoPicturePuzzle, ErrOtherPicture or the context's.
func Match(ctx context.Context, a, b Contents) (*PicturePuzzle, error) {
	// A screenshot of the solved game has a grid and a gap too.
	if a.Puzzle == nil || b.Puzzle != nil && b.Puzzle.board.Disorder > a.Puzzle.board.Disorder {
		a, b = b, a
	}
	switch {
	case a.Puzzle == nil:
		return nil, ErrNoPicturePuzzle
	case b.Picture == nil:
		return nil, ErrOtherPicture
	}
	var seen *pieces.Board
	if b.Puzzle != nil {
		seen = b.Puzzle.board
	}
	budget := work.NewBudget(ctx, allowance, MatchBytes)
	budget.Hold(pieces.WorkingBytes)
	board := a.Puzzle.board.Match(budget, b.Picture.overview, seen)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case board == nil || budget.Err() != nil:
		return nil, ErrOtherPicture
	}
	return newPicturePuzzle(board), nil
}
