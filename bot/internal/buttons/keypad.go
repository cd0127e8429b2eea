package buttons

import (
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

const dailyCells = 9

// Playable reports whether a game of that size fits on buttons.
func Playable(size solver.Size) bool {
	return size.Rows <= KeypadRows && size.Cols <= KeypadCols && size.Cells() <= KeypadCells
}

// Play opens a game. It is the zero Button for a board that cannot be played.
func Play(l *words.Language, puzzle solver.Puzzle) chat.Button {
	if !Playable(puzzle.Board.Size()) || puzzle.Solved() {
		return chat.Button{}
	}
	return OnPuzzle(l.Say("Play"), OpenGame, puzzle)
}

// Restart begins a game again.
func Restart(l *words.Language, g game.Game) chat.Button {
	return onGame(l.Say("Restart"), GameRestart, g)
}

// GameKeypad shows a game and its controls.
func GameKeypad(l *words.Language, g game.Game) [][]chat.Button {
	key := func(label string, tile int) chat.Button { return onGame(label, GameTile, g, tile) }
	return append(keypad(g.Now(), key), []chat.Button{
		onGame(l.Say("Undo"), GameUndo, g), OnPuzzle(l.Say("Hint"), Hint, g.Now()), Restart(l, g),
	})
}

// DailyKeypad shows a daily attempt.
func DailyKeypad(now solver.Puzzle, day, stamp, moves int) [][]chat.Button {
	key := func(label string, tile int) chat.Button { return New(label, DailyTile, day, stamp, moves, tile) }
	return keypad(now, key)
}

// keypad lays the board out as buttons.
func keypad(puzzle solver.Puzzle, newKey func(label string, tile int) chat.Button) [][]chat.Button {
	size := puzzle.Board.Size()
	rows := make([][]chat.Button, size.Rows)
	for cell, tile := range puzzle.Board.Tiles() {
		key := newKey(chat.BlankLabel, int(tile))
		key.Cell = true
		if tile != solver.Blank {
			key.Label = puzzle.Labels.Of(tile)
			key.Accent = key.Label == puzzle.Labels.Of(puzzle.Goal.At(cell))
		}
		rows[cell/size.Cols] = append(rows[cell/size.Cols], key)
	}
	return rows
}

func readKey(fields *payload.Reader, cells int) solver.Tile {
	return solver.Tile(fields.NumberUpTo(cells - 1))
}

// onGame keeps the moves in the button. The puzzle is stored if its labels leave them no room.
func onGame(label string, action payload.Action, g game.Game, numbers ...int) chat.Button {
	player := payload.For(action).Number(g.Player)
	moves := payload.For(action).Number(g.Settled).Board(g.Anchor).Path(g.Anchor, g.Recent)
	return aroundState(label, payload.MaxLength, player, newState().Puzzle(g.Puzzle), moves.Numbers(numbers...))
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
