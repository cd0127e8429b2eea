package buttons

import (
	"strconv"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/payload"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
)

// A message has five rows of five buttons, and a game needs a row for its
// controls. Past 16 cells its state outgrows a payload.
const (
	KeypadRows  = 4
	KeypadCols  = 5
	KeypadCells = 16
)

const (
	dailyCells = 9
	// blankLabel is there because neither platform takes an empty label.
	blankLabel = "·"
)

// Playable reports whether a game of that size fits on buttons.
func Playable(size solver.Size) bool {
	return size.Rows <= KeypadRows && size.Cols <= KeypadCols && size.Cells() <= KeypadCells
}

// Play opens a game. It is the zero Button for a board that cannot be played.
func Play(l *words.Language, puzzle solver.Puzzle) chat.Button {
	if !Playable(puzzle.Board.Size()) || game.Solved(puzzle) {
		return chat.Button{}
	}
	return OnPuzzle(l.Say("Play"), OpenGame, puzzle)
}

// Restart begins a game again.
func Restart(l *words.Language, g game.Game) chat.Button {
	return button(l.Say("Restart"), writeGame(GameRestart, g))
}

// GameKeypad shows a game and its controls.
func GameKeypad(l *words.Language, g game.Game) [][]chat.Button {
	return append(keypad(g.Now(), writeGame(GameTile, g)), []chat.Button{
		button(l.Say("Undo"), writeGame(GameUndo, g)), OnPuzzle(l.Say("Hint"), Hint, g.Now()), Restart(l, g),
	})
}

// DailyKeypad shows a daily attempt.
func DailyKeypad(now solver.Puzzle, day, stamp, moves int) [][]chat.Button {
	return keypad(now, payload.For(DailyTile).Numbers(day, stamp, moves))
}

// keypad lays the board out as buttons. Each carries state and then its tile's number.
func keypad(puzzle solver.Puzzle, state payload.Writer) [][]chat.Button {
	size := puzzle.Board.Size()
	rows := make([][]chat.Button, size.Rows)
	for cell, tile := range puzzle.Board.Tiles() {
		key := button(blankLabel, state.Number(int(tile)))
		if tile != solver.Blank {
			key.Label = strconv.Itoa(int(tile))
			key.Accent = tile == puzzle.Goal.At(cell)
		}
		rows[cell/size.Cols] = append(rows[cell/size.Cols], key)
	}
	return rows
}

func readKey(fields *payload.Reader, cells int) solver.Tile {
	return solver.Tile(fields.NumberUpTo(cells - 1))
}

func writeGame(action payload.Action, g game.Game) payload.Writer {
	start := payload.For(action).Number(g.Player).Puzzle(g.Puzzle)
	return start.Number(g.Settled).Board(g.Anchor).Path(g.Anchor, g.Recent)
}

func readGame(fields *payload.Reader) (g game.Game) {
	g.Player = fields.Number()
	g.Puzzle = fields.Puzzle()
	g.Settled = fields.Number()
	g.Anchor = fields.Board(g.Puzzle.Board.Size())
	g.Recent = fields.Path(g.Anchor)
	fields.Require(Playable(g.Puzzle.Board.Size()) && len(g.Recent) <= game.UndoDepth)
	fields.Require(g.Settled > 0 || g.Anchor == g.Puzzle.Board)
	return g
}
