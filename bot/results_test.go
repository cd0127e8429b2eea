package bot_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"puzzlebot/bot"
	"puzzlebot/bot/chat"
	"puzzlebot/bot/store"
)

func (s *faultyStore) Claimed(ctx context.Context, task string, now time.Time) (store.Claim, error) {
	return unlessFaulty(ctx, s, func() (store.Claim, error) { return s.Store.Claimed(ctx, task, now) })
}

// resultsIn returns a channel's results, each of which must be as described: "TIME under POST".
func (w *world) resultsIn(c *channel, want ...string) (replies []chat.Reply) {
	w.Helper()
	synctest.Wait()
	c.mu.Lock()
	defer c.mu.Unlock()
	var got []string
	for _, n := range c.results {
		got = append(got, n.at+" under "+n.under)
		replies = append(replies, w.checked(n.Reply, nil))
	}
	if !slices.Equal(got, want) {
		w.Fatalf("%s had results at %q, want %q", c.name, got, want)
	}
	return replies
}

// latestPost returns it as it now stands, and how many edits have been tried in its channel.
func (c *channel) latestPost() (post chat.Reply, edits int) {
	synctest.Wait()
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.posts[len(c.posts)-1], c.edits
}

// lateInTheDay spares a test the polls of the bubble's first 23 hours.
func lateInTheDay() { time.Sleep(23 * time.Hour) }

func TestResultsGoUnderThePostOnceAndOnlyWhereSomebodyPlayed(t *testing.T) {
	inBubble(t, func(w *world) {
		lateInTheDay()
		home, away := &channel{name: "home"}, &channel{name: "away"}
		stop := w.announce(bot.Options{}, home, away)
		w.person("Ada").finish(0, 0)
		w.person("Bo").finish(4, 0)
		w.person("Cy").say("daily")
		gone := w.person("Gone")
		gone.finish(0, 0)
		gone.press(gone.say("forget me"), "Delete")
		w.person("Cheat").finish(0, 0)
		w.admin().remove("Cheat")
		synctest.Wait()
		stop()

		w.announce(bot.Options{}, home, away)
		w.announce(bot.Options{}, home, away) // a second process
		time.Sleep(61 * time.Minute)
		w.announce(bot.Options{}, home, away)
		results := w.resultsIn(home, "Sun 00:00 under Sat 23:00")[0]
		w.resultsIn(away)
		w.expect(results, "Results for Saturday 1 January: par 22",
			"3 played and 2 solved it.", "Also played: Cy.", "streak: 1 day.")
		w.tabulates(results, "#  Par  Time  Player", "1  +0   0:00  Ada", "2  +4   0:00  Bo")

		best := w.person("Cy").press(results, "Best solution")
		w.require(best, "a private solution", best.Private && !best.Replace)
		_, moves, _ := strings.Cut(best.Text, "Slide: ")
		w.shows(w.person("Cy").say("check "+w.boardIn(home.posts[0])+": "+moves), "Solved in 22 moves")
	})
}

func TestTheBestSolutionWaitsForTheLastTimeZone(t *testing.T) {
	inBubble(t, func(w *world) {
		lateInTheDay()
		home := &channel{name: "home"}
		w.announce(bot.Options{}, home)
		w.admin().in("west").set("zone Atlantic/Azores")
		ada := w.person("Ada")
		ada.finish(0, 0)
		time.Sleep(70 * time.Minute)
		results := w.resultsIn(home, "Sun 00:00 under Sat 23:00")[0]
		w.expect(ada.press(results, "Best solution"), "The solution is still hidden", "in 50 min")
		time.Sleep(50 * time.Minute)
		w.shows(ada.press(results, "Best solution"), "A best solution for Saturday 1 January: 22 moves")
	})
}

func TestResultsOutlastAnOutageAndARefusal(t *testing.T) {
	inBubble(t, func(w *world) {
		lateInTheDay()
		var tries atomic.Int32
		home := &channel{name: "home", before: func(_ context.Context, key string) error {
			if strings.HasPrefix(key, "results") && tries.Add(1) == 1 {
				return failure(chat.Unreachable)
			}
			return nil
		}}
		stop := w.announce(bot.Options{}, home)
		w.person("Ada").say("daily")
		synctest.Wait()
		stop()
		time.Sleep(2 * aDay)
		w.announce(bot.Options{}, home)
		w.posted(home, "Sat 23:00", "Mon 23:00")
		time.Sleep(time.Minute)
		w.shows(w.resultsIn(home, "Mon 23:00 under Sat 23:00")[0], "1 played, and nobody solved it.\nPlayed: Ada.")
	})
}

func TestResultsStandAloneIfThePostWasNotConfirmed(t *testing.T) {
	inBubble(t, func(w *world) {
		lateInTheDay()
		home := &channel{name: "home", before: func(_ context.Context, key string) error {
			if strings.HasPrefix(key, "results") {
				return nil
			}
			return failure(chat.Unconfirmed)
		}}
		w.announce(bot.Options{}, home)
		for i := range 25 {
			w.person(fmt.Sprint("No. ", i, strings.Repeat("é", 30))).say("daily")
		}
		time.Sleep(61 * time.Minute)
		w.shows(w.resultsIn(home, "Sun 00:00 under ")[0], "25 played", "and 15 more.")
	})
}

func TestThePostsButtonCountsItsSolvers(t *testing.T) {
	inBubble(t, func(w *world) {
		home, away := &channel{name: "home"}, &channel{name: "away"}
		stop := w.announce(bot.Options{}, home, away)
		first, _ := home.latestPost()
		wantPost := func(c *channel, buttons string, edits int) chat.Reply {
			t.Helper()
			time.Sleep(20 * time.Second)
			post, tried := c.latestPost()
			if labels(post) != buttons || tried != edits {
				t.Fatalf("%q after %d edits, want %q after %d", labels(post), tried, buttons, edits)
			}
			return post
		}
		for _, name := range []string{"Ada", "Bo", "Cy"} {
			w.person(name).finish(0, 0)
		}
		w.person("Di").say("daily")
		wantPost(home, "Play (3 solved)", 1)
		wantPost(away, "Play", 0)

		stop()
		w.announce(bot.Options{}, home)
		wantPost(home, "Play (3 solved)", 2)
		w.admin().remove("Cy")
		edited := wantPost(home, "Play (2 solved)", 3)
		w.require(edited, "the first post's words", shown(edited) == shown(first))

		w.admin().set("fmc on")
		w.shows(wantPost(home, "Play (2 solved) Fewest-moves round", 4), "The 4x4 is the fewest-moves round", "15")

		home.mu.Lock()
		home.editFault = failure(chat.MessageGone)
		home.mu.Unlock()
		w.person("Di").finish(0, 0)
		time.Sleep(30 * time.Minute)
		wantPost(home, "Play (2 solved) Fewest-moves round", 5)
		w.posted(home, "Sat 00:00")
	})
}

func TestManyLongSolutionsGoInAFile(t *testing.T) {
	inContest(t, func(c contest) {
		home := &channel{name: "home"}
		c.announce(bot.Options{Now: c.now}, home)
		synctest.Wait()
		name := func(i int) string { return fmt.Sprint("No. ", i, " ", strings.Repeat("x", 15)) }
		for i := range 13 {
			p := c.person(name(i))
			p.say(c.entry(c.longer(20 * i)))
			p.say("daily")
		}
		c.admin().remove(name(0))
		c.wait(aDay)
		time.Sleep(time.Minute)
		results := c.resultsIn(home, "Sat 00:00 under Sat 00:00")[0]
		c.shows(results, "12 players. The optimal length is 44.",
			name(1)+": 64 moves, 20 more than optimal: ", " more\n")
		c.hides(results, name(0))

		all := c.person("Ada").press(results, "Fewest-moves solutions")
		last := strings.TrimPrefix(c.entry(c.longer(240)), "fmc ")
		c.require(all, "every solution in a file", all.File != nil && strings.HasSuffix(all.File.Text, last+"\n"))
	})
}
