package bot_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"puzzlebot/bot"
	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/store"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// A week is two servers on one bot, and a transcript of what their members see.
// Its times are in UTC, which Seoul is 9 hours ahead of and New York 5 behind.
type week struct {
	*world
	seoul, newYork *channel
	stop           func()
	// solutions undo the scramble of each day's 4x4.
	solutions map[store.Day]string
	seen      map[*channel]struct{ posts, results int }
	text      strings.Builder
}

func newWeek(w *world) *week {
	k := &week{
		world: w, seoul: &channel{name: "seoul"}, newYork: &channel{name: "new-york"},
		solutions: map[store.Day]string{}, seen: map[*channel]struct{ posts, results int }{},
	}
	w.solver = warmSolver()
	w.clock.Store(time.Date(2026, time.January, 4, 20, 0, 0, 0, time.UTC).UnixNano())
	k.start()
	random := rand.New(rand.NewPCG(1, 2))
	for day := firstDay; day <= firstDay+7; day++ {
		var small solver.Puzzle
		par := 12 + 2*(int(day-firstDay)%7)
		for small == (solver.Puzzle{}) || len(w.solution(small)) != par {
			small, _ = scramble(random, store.Daily, par+4)
		}
		large, back := scramble(random, store.FewestMoves, 30)
		k.solutions[day] = notation.Letters(large.Board, back, notation.TileLetters)
		for kind, puzzle := range map[store.Kind]solver.Puzzle{store.Daily: small, store.FewestMoves: large} {
			board := store.DailyBoard{Board: puzzle.Board, Par: len(w.solution(puzzle))}
			if _, err := w.store.AddBoard(w.Context(), kind.On(day), board); err != nil {
				w.Fatal(err)
			}
		}
	}
	return k
}

// scramble makes random moves from the goal, and returns those that lead back.
func scramble(random *rand.Rand, kind store.Kind, moves int) (puzzle solver.Puzzle, back []solver.Tile) {
	goal := solver.Standard(kind.Size())
	puzzle = solver.Puzzle{Board: goal, Goal: goal}
	for len(back) < moves {
		tile, movable := puzzle.Board.Mover(solver.Direction(random.IntN(4)))
		if movable && (len(back) == 0 || tile != back[0]) {
			puzzle, back = game.After(puzzle, tile), slices.Insert(back, 0, tile)
		}
	}
	return puzzle, back
}

func (k *week) start() {
	k.stop = k.announceWith(bot.Options{Now: k.now}, []*channel{k.seoul, k.newYork})
	synctest.Wait()
}

func (k *week) write(heading string, reply chat.Reply) chat.Reply {
	fmt.Fprintln(&k.text, heading)
	for line := range strings.Lines(describe(reply)) {
		k.text.WriteString(strings.TrimRight("    "+line, " \n") + "\n")
	}
	return reply
}

// at moves the clock on to a day of January, and writes what the bot then posts.
func (k *week) at(date, hour int) {
	next := time.Date(2026, time.January, date, hour, 0, 0, 0, time.UTC)
	for _, now := range []time.Time{k.now().Add(time.Minute), next} {
		k.clock.Store(now.UnixNano())
		time.Sleep(30 * time.Second) // on the bubble's clock, by which the bot polls
		synctest.Wait()
	}
	fmt.Fprintf(&k.text, "\n== %s ==\n", next.Format("Monday 15:04"))
	for _, c := range []*channel{k.seoul, k.newYork} {
		seen := k.seen[c]
		for _, results := range c.results[seen.results:] {
			post := c.posts[slices.Index(c.times, results.under)]
			heading := fmt.Sprintf("#%s, under %q [%s]", c.name, post.Headline, labels(post))
			k.write(heading, k.checked(results.Reply, nil))
		}
		for _, post := range c.posts[seen.posts:] {
			if k.checked(post, nil); date <= 7 {
				k.write("#"+c.name, post)
			} else { // the rest are much the same
				fmt.Fprintf(&k.text, "#%s: %s\n", c.name, post.Headline)
			}
		}
		seen.posts, seen.results = len(c.posts), len(c.results)
		k.seen[c] = seen
	}
}

func (k *week) member(name string, c *channel) person {
	p := k.person(name).in(c.name)
	p.Channel = c.name
	p.Authority = authority(name == "Admin", nil)
	return p
}

func (k *week) says(p person, text string) chat.Reply {
	k.Helper()
	return k.write(p.UserName+"> "+text, p.say(text))
}

func (k *week) presses(p person, on chat.Reply, label string) chat.Reply {
	k.Helper()
	return k.write(p.UserName+"> ["+label+"]", p.press(on, label))
}

func (k *week) plays(p person, overPar, seconds int) chat.Reply {
	k.Helper()
	fmt.Fprintf(&k.text, "%s solves the daily puzzle in #%s, %d over par\n", p.UserName, p.Channel, overPar)
	return p.finish(overPar, time.Duration(seconds)*time.Second)
}

func (c *channel) latestResults() chat.Reply { return c.results[len(c.results)-1].Reply }

func TestAWeekInTwoTimeZones(t *testing.T) {
	skipIfShort(t)
	warmSolver()
	inBubble(t, func(w *world) {
		k := newWeek(w)
		k.playThrough()
		// Nobody in Seoul played after Tuesday, nor in New York on Friday.
		if len(k.seoul.posts) != 7 || len(k.seoul.results) != 2 || len(k.newYork.results) != 6 {
			t.Errorf("Seoul had %d posts and %d results, and New York %d results",
				len(k.seoul.posts), len(k.seoul.results), len(k.newYork.results))
		}
		const file = "testdata/week.txt"
		if *update {
			if err := os.WriteFile(file, []byte(k.text.String()), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		want, err := os.ReadFile(file)
		if diff := cmp.Diff(string(want), k.text.String()); err != nil || diff != "" {
			t.Errorf("run with -update if this is meant (%v; -want +got):\n%s", err, diff)
		}
	})
}

func (k *week) playThrough() {
	mina, jun := k.member("민아", k.seoul), k.member("준", k.seoul)
	ada, bo, cy := k.member("Ada", k.newYork), k.member("Bo", k.newYork), k.member("Cy", k.newYork)
	admin := k.member("Admin", k.newYork)
	k.member("Admin", k.seoul).say("settings daily here 09:00 Asia/Seoul language ko fmc on")

	k.at(5, 0)
	k.plays(mina, 0, 41)
	k.plays(jun, 6, 95)
	k.says(mina, "fmc "+k.solutions[firstDay])
	k.at(5, 12)
	k.says(admin, "settings daily here 09:00 New York")
	k.at(5, 14)
	end := k.plays(ada, 4, 62)
	k.presses(ada, end, "Share")
	k.plays(bo, 0, 130)
	cy.say("daily")

	k.at(5, 15) // Monday ends in Seoul, and goes on in New York
	k.shows(k.presses(jun, k.seoul.latestResults(), "최단 경로"), "14시간")
	k.hides(k.seoul.latestResults(), k.solutions[firstDay])
	k.hides(k.says(jun, "leaderboard fmc yesterday"), k.solutions[firstDay])
	k.at(6, 5)
	k.presses(cy, k.newYork.latestResults(), "Best solution")
	k.presses(ada, k.newYork.latestResults(), "Review mine")
	k.shows(k.says(jun, "leaderboard fmc yesterday"), k.solutions[firstDay])
	k.plays(mina, 2, 50)

	k.at(6, 14)
	k.says(cy, "daily yesterday")
	k.plays(ada, 0, 48)
	admin.set("fmc on")
	k.says(ada, "fmc")
	k.says(ada, "fmc "+k.solutions[firstDay+1])
	k.says(cy, "fmc "+k.solutions[firstDay+1]+"RL RL")
	k.write("Bo@ fmc RULD", bo.mention("fmc RULD"))
	bo.say("hint " + k.boardIn(bo.say("fmc")))
	k.says(bo, "fmc "+k.solutions[firstDay+1])
	k.hides(k.says(cy, "leaderboard fmc"), k.solutions[firstDay+1])
	k.at(6, 15)

	k.at(7, 14)
	k.shows(k.newYork.latestResults(), k.solutions[firstDay+1])
	k.member("Admin", k.seoul).say("settings fmc off")
	admin.set("fmc off")
	k.plays(ada, 2, 70)
	k.plays(bo, 10, 200)
	k.plays(cy, 0, 3)
	done := k.presses(admin, k.write("Admin> settings remove @Cy", admin.naming("Cy").say("settings remove")), "Remove")

	k.at(8, 14)
	k.hides(k.newYork.latestResults(), "Cy")
	k.presses(admin, done, "Undo")
	k.says(cy, "leaderboard yesterday")
	k.plays(ada, 8, 110)
	k.plays(bo, 0, 90)
	k.at(8, 20)

	k.stop() // the bot is down all Friday
	k.wait(41 * time.Hour)
	k.start()
	k.at(10, 14)
	k.plays(ada, 2, 80)
	k.plays(bo, 4, 140)
	k.presses(bo, k.says(bo, "forget me"), "Delete")

	k.at(11, 14)
	k.hides(k.newYork.latestResults(), "Bo")
	k.plays(ada, 0, 75)
	k.plays(cy, 2, 66)
	k.at(12, 5)
	for _, text := range []string{"leaderboard last week", "leaderboard month", "leaderboard all", "stats"} {
		k.says(ada, text)
	}
	k.says(mina, "순위 전체")
}
