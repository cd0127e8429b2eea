package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"puzzlebot/adapters/sqlstore"
	"puzzlebot/bot/store"
	"puzzlebot/solver"
)

// A random 4x4 would have each start of the program build tables, and this one needs none.
const (
	fewestBoard    = "6 2 11 7/1 13 8 3/5 9 0 4/14 10 15 12"
	fewestSolution = "8 11 7 3 4 8 11 7 2 6 1 5 9 13 5 9 13 10 14 13 9 5 6 2 3 4 8 12"
)

// fewestRoute returns the board of the fewest-moves round, and each position of its solution.
func fewestRoute() []solver.Board {
	start := anchor{board: boardsIn(fewestBoard)[0]}
	return start.alongTiles(numbersIn(fewestSolution))
}

// fixFewestBoard stores it for today, before a program with zoneAtNoon starts.
func (r *room) fixFewestBoard() {
	r.Helper()
	dir := filepath.Join(r.dir, "data")
	r.env = append(r.env, "PUZZLEBOT_DATA_DIR="+dir)
	db := sqlstore.New(sqlstore.Settings{DataDir: dir}, nil)
	defer db.Close()
	today := store.Day(time.Now().Unix() / (24 * 60 * 60))
	board := store.DailyBoard{Board: fewestRoute()[0]}
	if _, err := db.AddBoard(r.ctx, store.FewestMoves.On(today), board); err != nil {
		r.Fatal(err)
	}
}

// kill ends the program with no warning, and starts another.
func (r *room) kill() {
	r.Helper()
	if err := r.server.cmd.Process.Kill(); err != nil {
		r.Fatal(err)
	}
	r.server.awaitExit()
	r.start()
}

func TestAFewestMovesRoundOutlastsAKill(t *testing.T) {
	for _, name := range platformNames() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRoom(t, name, zoneAtNoon())
			r.fixFewestBoard()
			r.start()
			r.expect(r.mention("fmc"), public, "Fewest moves for", fewestBoard)
			told := r.expect(r.mention("fmc 8 8 "+fewestSolution), public, "Everyone can see that message")
			form := r.press(told, "Submit")
			taken := r.must(r.fake.Submit(r.ctx, r.person, form, "fmc 8 8 "+fewestSolution))
			r.expect(taken, private, "Solved in 30 moves")

			helped := r.as("1002", "helped")
			oneMoveFirst, _ := fewestRoute()[0].Slide(15)
			helped.expect(helped.command(fmt.Sprint("path ", oneMoveFirst)), private, "29 moves", "counts as assisted")

			r.kill()
			mine := r.expect(r.command("fmc"), private, "Fewest moves for", "optimal length 28", "Your best: 30 moves")
			if strings.Contains(mine.Text, "assisted") {
				t.Errorf("got %q", mine.Text)
			}
			helped = r.as("1002", "helped")
			helped.expect(helped.command("fmc "+fewestSolution), private, "Solved in 28 moves", "counts as assisted")
			r.server.stop()
		})
	}
}
