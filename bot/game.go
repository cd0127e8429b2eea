package bot

import (
	"slices"

	"puzzlebot/bot/internal/payload"
	"puzzlebot/solver"
)

// undoDepth is as many moves as a 4x4 game's buttons have room to remember.
const undoDepth = 128

// A game is one player's progress on a puzzle. All of it travels in each button.
type game struct {
	player int // a Request.askerTag
	puzzle solver.Puzzle
	// The first settled moves can no longer be undone, and led to anchor.
	settled int
	anchor  solver.Board
	recent  []solver.Tile
}

func newGame(player int, puzzle solver.Puzzle) game {
	return game{player: player, puzzle: puzzle, anchor: puzzle.Board}
}

func (g game) moves() int { return g.settled + len(g.recent) }

func (g game) now() solver.Puzzle {
	return after(solver.Puzzle{Board: g.anchor, Goal: g.puzzle.Goal}, g.recent)
}

// slide, undo and restart report whether they changed the game.
func (g game) slide(tile solver.Tile) (game, bool) {
	if _, movable := g.now().Board.Direction(tile); !movable {
		return g, false
	}
	g.recent = append(slices.Clip(g.recent), tile)
	if len(g.recent) > undoDepth {
		g.anchor, _ = g.anchor.Slide(g.recent[0])
		g.recent = g.recent[1:]
		g.settled++
	}
	return g, true
}

func (g game) undo() (game, bool) {
	if len(g.recent) == 0 {
		return g, false
	}
	g.recent = g.recent[:len(g.recent)-1]
	return g, true
}

func (g game) restart() (game, bool) { return newGame(g.player, g.puzzle), g.moves() > 0 }

func (g game) payload(action payload.Action) payload.Writer {
	return payload.For(action).Number(g.player).Puzzle(g.puzzle).Number(g.settled).Board(g.anchor).Path(g.anchor, g.recent)
}

func readGame(fields *payload.Reader) (g game) {
	g.player = fields.Number()
	g.puzzle = fields.Puzzle()
	g.settled = fields.Number()
	g.anchor = fields.Board(g.puzzle.Board.Size())
	g.recent = fields.Path(g.anchor)
	fields.Require(playable(g.puzzle.Board.Size()) && len(g.recent) <= undoDepth)
	fields.Require(g.settled > 0 || g.anchor == g.puzzle.Board)
	return g
}
