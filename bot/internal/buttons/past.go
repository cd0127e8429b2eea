package buttons

import (
	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/payload"
	"puzzlebot/bot/internal/words"
)

// OnPastGame makes a button for a game on a past day's board. Its fields are those of a tile's, which is the blank.
func OnPastGame(label string, action payload.Action, g game.Game, day int) chat.Button {
	return onGame(label, action, g, day, 0)
}

// PastKeypad is GameKeypad for a past day's board.
func PastKeypad(l *words.Language, g game.Game, day int) [][]chat.Button {
	key := func(label string, tile int) chat.Button { return onGame(label, PastTile, g, day, tile) }
	return append(keypad(g.Now(), key), []chat.Button{
		OnPastGame(l.Say("Undo"), PastUndo, g, day),
		OnPuzzle(l.Say("Hint"), Hint, g.Now()),
		OnPastGame(l.Say("Restart"), PastRestart, g, day),
	})
}
