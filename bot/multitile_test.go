package bot_test

import (
	"fmt"
	"testing"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/game"
)

// expectMultiTileBounds checks that a reply's solution solves its board in the moves claimed.
func (w *world) expectMultiTileBounds(reply chat.Reply, phrases ...string) {
	w.Helper()
	w.shows(reply, append(phrases, "not proved")...)
	var atMost, atLeast int
	_, err := fmt.Sscanf(reply.Headline, "At most %d moves (multi-tile, at least %d)", &atMost, &atLeast)
	puzzle, tiles := w.read(reply.Block), w.movesIn(reply)
	w.require(reply, "two bounds", err == nil && 0 < atLeast && atLeast < atMost)
	w.require(reply, "a solution of that length",
		game.After(puzzle, tiles...).Solved() && puzzle.Board.MultiTileMoves(tiles) == atMost)
}

func TestAMultiTileSearchAtItsLimitGivesASolutionAndABound(t *testing.T) {
	t.Parallel()
	p := newHurriedPerson(t)
	reply := p.say("mtm " + hardFifteen)
	p.expectMultiTileBounds(reply, "limit of 5ms")
	p.require(reply, "the outcome Unfinished", reply.Outcome == chat.Unfinished)
}
