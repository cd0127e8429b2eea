package bot

import (
	"context"

	"puzzlebot/solver"
)

// assist is told of each puzzle whose moves are about to be shown to someone.
// It returns a note for the reply, or "".
func (b *Bot) assist(context.Context, Request, solver.Puzzle) string { return "" }
