package notation

import (
	"fmt"

	"puzzlebot/solver"
)

// replay takes the convention that solves the puzzle, else the one that stays
// legal for longer.
func (m moves) replay(reading Reading) (Attempt, error) {
	if len(m.list) > maxMoves {
		return Attempt{}, errTooManyMoves
	}
	byTile, byBlank := m.play(reading, TileLetters), m.play(reading, BlankLetters)
	taken, other := byTile, byBlank
	switch ahead := byBlank.progress() - byTile.progress(); {
	case m.forced == TileLetters || !m.directed:
	case m.forced == BlankLetters, ahead > 0, ahead == 0 && !m.speedStyle && !m.numbered:
		taken, other = byBlank, byTile
	}
	plausible := other.progress() == taken.progress() || !taken.solves() && len(other.Tiles) > 0
	if m.forced == TileNumbers && m.directed && !m.numbered && plausible {
		mover, otherMover := "tile", "blank"
		if taken.Convention == BlankLetters {
			mover, otherMover = otherMover, mover
		}
		taken.Notes = append(taken.Notes, fmt.Sprintf("I took each direction to be the way the %s moves; put %q before the moves for the opposite.", mover, otherMover))
	}
	if m.numbered {
		taken.Convention = TileNumbers
	}
	return taken, nil
}

func (a Attempt) solves() bool {
	board := a.Puzzle.Board
	for _, tile := range a.Tiles {
		board, _ = board.Slide(tile)
	}
	return a.Illegal == "" && board == a.Puzzle.Goal
}

func (a Attempt) progress() int {
	if a.solves() {
		return len(a.Tiles) + 1
	}
	return len(a.Tiles)
}

// play makes the moves, reading their directions by one convention.
func (m moves) play(reading Reading, c Convention) Attempt {
	attempt := Attempt{Reading: reading, Convention: c, Written: len(m.list)}
	board := reading.Puzzle.Board
	for _, next := range m.list {
		var tile solver.Tile
		if m.numbered {
			tile, attempt.Illegal = next.byNumber(board, c, m.directed)
		} else {
			tile, attempt.Illegal = next.byDirection(board, c)
		}
		if attempt.Illegal != "" {
			break
		}
		board, _ = board.Slide(tile)
		attempt.Tiles = append(attempt.Tiles, tile)
	}
	return attempt
}

func (m move) slide(c Convention) solver.Direction {
	if c == BlankLetters {
		return m.direction.Opposite()
	}
	return m.direction
}

func (m move) byDirection(board solver.Board, c Convention) (tile solver.Tile, illegal string) {
	tile, ok := board.Mover(m.slide(c))
	switch {
	case ok:
		return tile, ""
	case c == BlankLetters:
		return tile, "the blank is at the edge and cannot move " + directionName(m.direction)
	}
	return tile, "no tile can slide " + directionName(m.direction) + " into the blank"
}

func (m move) byNumber(board solver.Board, c Convention, directed bool) (tile solver.Tile, illegal string) {
	if m.tile == 0 {
		return tile, "0 is the blank, not a tile"
	}
	if m.tile >= board.Size().Cells() {
		return tile, fmt.Sprintf("there is no tile %d", m.tile)
	}
	tile = solver.Tile(m.tile)
	direction, ok := board.Direction(tile)
	switch {
	case !ok:
		return tile, fmt.Sprintf("%d is not next to the blank", tile)
	case directed && direction != m.slide(c):
		return tile, fmt.Sprintf("%d can slide %s, not %s", tile, directionName(direction), directionName(m.slide(c)))
	}
	return tile, ""
}

func directionName(d solver.Direction) string {
	return [...]string{solver.Up: "up", solver.Down: "down", solver.Left: "left", solver.Right: "right"}[d]
}
