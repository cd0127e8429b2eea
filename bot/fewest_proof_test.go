package bot_test

import (
	"testing"
	"testing/synctest"

	"puzzlebot/bot"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/store"
	"puzzlebot/solver"
)

func TestTheStoredSolutionGuardsTheWayFromTheFirstRequestAfterARestart(t *testing.T) {
	inContest(t, func(c contest) {
		c.nextDayUnproved()
		c.person("Early").say("fmc")
		synctest.Wait()
		board, err := c.store.Board(c.Context(), store.FewestMoves.On(firstDay+1))
		if err != nil || len(board.Solution) != fewestPar {
			t.Fatalf("got %+v and %v", board, err)
		}
		c.restart(bot.Options{Now: c.now})
		onTheWay := game.After(c.puzzle, []solver.Tile(board.Solution[:24])...)
		c.shows(c.person("Ada").say("teach "+onTheWay.Board.String()), "counts as assisted")
	})
}

func TestEveryShortestSolutionIsGuarded(t *testing.T) {
	inContest(t, func(c contest) {
		c.nextDayUnproved()
		c.person("Early").say("fmc")
		synctest.Wait()
		all, err := c.solver.Solutions(c.Context(), c.puzzle)
		if err != nil || all.Count < 2 {
			t.Fatalf("%d solutions (%v)", all.Count, err)
		}
		for solution := range all.All() {
			text := "teach " + game.After(c.puzzle, solution[:23]...).Board.String()
			open := c.person("Ada").mention(text)
			c.require(open, "only a button for "+text, labels(open) == "Teach me")
		}
	})
}
