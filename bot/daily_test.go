package bot_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"
	_ "time/tzdata"

	"puzzlebot/bot"
	"puzzlebot/bot/chat"
	"puzzlebot/bot/store"
	"puzzlebot/solver"
)

func TestDailyIsOneBoardForAllAndGrowsHarderEachWeek(t *testing.T) {
	w := newWorld(t)
	for _, par := range []int{12, 14, 16, 18, 20, 22, 24, 12} {
		view := w.person("Ada").say("daily")
		w.shows(view, w.now().UTC().Format("Monday 2 January"), fmt.Sprint("par ", par), "Moves: 0")
		w.require(view, "par to be the optimum", len(w.bestMoves(view)) == par)
		w.require(view, "a private grid without Undo", view.Private && !view.Replace && len(view.Buttons) == 3)

		w.restart(bot.Options{Now: w.now})
		other := w.person("Bo").in("elsewhere").say("daily")
		w.require(other, labels(view), labels(other) == labels(view) && other.Block == "")
		w.wait(aDay)
	}
}

func TestDailyIsResumedAnywhereAndPlayedOnce(t *testing.T) {
	w := newWorld(t)
	ada := w.person("Ada")
	view := ada.say("daily")
	tiles := w.bestMoves(view)
	view = ada.slide(view, tiles[0], tiles[0], tiles[0])
	w.require(view, "an edit in place", view.Replace)

	w.restart(bot.Options{Now: w.now})
	w.wait(83 * time.Second)
	resumed := ada.in("").say("daily")
	w.shows(resumed, "Moves: 3")
	w.require(resumed, labels(view), labels(resumed) == labels(view))
	finish := ada.slide(view, tiles[1:]...)
	w.shows(finish, "Solved in 14 moves", "par 12", "2 over par", "1:23", "Streak: 1 day", "in 11 h 59 min")

	w.shows(ada.in("elsewhere").say("daily"), shown(finish))
	w.shows(ada.slide(resumed, tiles[1]), shown(finish))
}

func TestDailyPressCountsOnce(t *testing.T) {
	w := newWorld(t)
	ada := w.person("Ada")
	phone, laptop := ada.say("daily"), ada.say("daily")
	tiles := w.bestMoves(phone)

	var presses sync.WaitGroup
	for range 8 {
		presses.Go(func() { w.shows(ada.slide(phone, tiles[0]), "Moves: 1\n") })
	}
	presses.Wait()

	// Sliding back makes the board the stale one again, but not the attempt.
	back := ada.slide(ada.say("daily"), tiles[0])
	w.shows(back, "Moves: 2\n")
	w.require(back, labels(laptop), labels(back) == labels(laptop))
	stale := ada.slide(laptop, tiles[0])
	w.shows(stale, shown(back))
	w.require(stale, "the stale view to be brought up to date", stale.Replace)
}

func TestDailyTileThatCannotMoveIsSilent(t *testing.T) {
	w := newWorld(t)
	ada := w.person("Ada")
	view := ada.say("daily")
	board := w.puzzleIn(view).Board
	for tile := solver.Tile(1); tile <= 8; tile++ {
		if _, free := board.Direction(tile); !free {
			reply := ada.slide(view, tile)
			w.require(reply, "silence", reply.Silent())
		}
	}
	blank := ada.press(view, "·")
	w.require(blank, "silence", blank.Silent())
	w.shows(ada.say("daily"), "Moves: 0")
}

func TestDailyButtonOfAnotherMovesNobody(t *testing.T) {
	w := newWorld(t)
	ada, bo, namesake := w.person("Ada"), w.person("Bo"), w.person("Ada")
	namesake.Platform = "slack"
	view := ada.say("daily")
	bo.say("daily")
	for _, other := range []person{bo, namesake} {
		reply := other.slide(view, w.bestMoves(view)[0])
		w.require(reply, "a private refusal", reply.Private && !reply.Replace && reply.Outcome == chat.Refused)
		w.shows(other.press(reply, "Play"), "Moves: 0")
	}
	w.shows(ada.say("daily"), "Moves: 0")
}

func TestDailyClosesAtMidnightInTheZone(t *testing.T) {
	w := newWorld(t)
	tokyo, err := time.LoadLocation("Asia/Tokyo")
	if err != nil {
		t.Fatal(err)
	}
	w.restart(bot.Options{Now: w.now, Zone: tokyo})
	ada := w.person("Ada")
	view := ada.say("daily")
	tiles := w.bestMoves(view)
	w.wait(3*time.Hour - time.Millisecond)
	view = ada.slide(view, tiles[:11]...)
	w.shows(view, "Moves: 11")

	w.wait(time.Millisecond)
	closed := ada.slide(view, tiles[11])
	w.shows(closed, "Monday 5 January is closed")
	w.shows(ada.press(closed, "Play"), "Tuesday 6 January", "Moves: 0")
	w.shows(ada.say("stats"), "Solved: 0 of 2")
}

func TestDailyEndsAtTheMoveLimit(t *testing.T) {
	w := newWorld(t)
	ada := w.person("Ada")
	tile := w.bestMoves(ada.say("daily"))[0]
	player := store.Player{Platform: ada.Platform, User: ada.User}
	_, err := w.store.UpdateAttempt(t.Context(), player, store.Daily.On(firstDay), func(a *store.Attempt) bool {
		a.Tiles = slices.Repeat([]solver.Tile{tile}, 4999)
		return true
	})
	if err != nil {
		t.Fatal(err)
	}
	last := ada.slide(ada.say("daily"), tile)
	w.shows(last, "Moves: 5000", "attempt is over")
	w.require(last, "no keypad", labels(last) == "Review")
}

func TestDailyTimeIsNeverNegative(t *testing.T) {
	w := newWorld(t)
	w.shows(w.person("Ada").finish(0, -time.Minute), "on par", "Time: 0:00")
}

func TestShareTellsTheScoreAndNoSpoiler(t *testing.T) {
	w := newWorld(t)
	ada := w.person("Ada")
	ada.finish(0, time.Minute)
	w.wait(aDay)
	finish := ada.finish(2, 65*time.Second)
	w.wait(aDay)

	shared := ada.press(finish, "Share")
	const want = "Ada solved the daily puzzle for Tuesday 6 January: 16 moves, par 14, time 1:05, streak 2\n\n" +
		"🟩🟥🟩🟩🟩🟩🟩🟩🟩🟩🟩🟩🟩🟩🟩🟩\n"
	w.require(shared, want, shown(shared) == want && !shared.Private && !shared.Replace)
	w.shows(w.person("Bo").press(finish, "Share"), "You have no result")
	w.shows(w.person("Bo").press(shared, "Play"), "is closed")
}

func TestPersonalVerbsHideBehindAButtonWhenExposed(t *testing.T) {
	w := newWorld(t)
	ada := w.person("Ada")
	ada.finish(0, time.Minute)
	ada.Exposed = true
	for _, c := range []struct{ verb, label, secret string }{
		{"daily", "Play", "Solved in"},
		{"stats", "Stats", "streak"},
		{"forget me", "Continue", "Delete all"},
	} {
		offer := ada.say(c.verb)
		w.hides(offer, c.secret)
		opened := ada.press(offer, c.label)
		w.shows(opened, c.secret)
		w.require(opened, "a new private message", opened.Private && !opened.Replace)
	}
}

func TestDailyAsALabelStartsNoAttempt(t *testing.T) {
	w := newWorld(t)
	ada := w.person("Ada")
	w.shows(ada.say("daily puzzle: 1 0 3 / 4 2 5 / 7 8 6"), "3 moves")
	w.shows(ada.say("stats"), "not played")
}

func TestNoVerbActsOnWordsThatItDoesNotUnderstand(t *testing.T) {
	skipIfShort(t)
	w := newWorld(t)
	ada := w.person("Ada")
	for _, text := range []string{
		"daily 2", "daily 2026-02-30", "review Bo",
		"stats Bo", "forget me not ever", "cancel daily", "leaderboard year", "scramble salty", "play chess",
	} {
		reply := ada.say(text)
		w.require(reply, "a refusal of "+text, reply.Outcome == chat.Refused && reply.Buttons == nil)
	}
	// A sentence may get a button for what it seems to ask, but starts nothing.
	for _, text := range []string{"데일리 꺼줘", "daily off", "daily here", "I walk daily", "let me play the daily"} {
		ada.say(text)
	}
	w.shows(ada.say("stats"), "not played")
}

func TestDailyVerbsAreUnavailableWithoutTheStore(t *testing.T) {
	w := newWorld(t)
	ada := w.person("Ada")
	view := ada.say("daily")
	question := ada.say("forget me")
	finish := w.person("Bo").finish(0, time.Second)
	tile := w.bestMoves(view)[0]

	closed := w.store.Store.(interface{ Close() error })
	if err := closed.Close(); err != nil {
		t.Fatal(err)
	}
	for _, storeless := range []*bot.Bot{w.bot, bot.New(w.solver, bot.Options{})} {
		w.bot = storeless
		for _, reply := range []chat.Reply{
			ada.say("daily"), ada.say("stats"), ada.say("leaderboard"),
			ada.slide(view, tile), ada.press(question, "Delete"), ada.press(finish, "Share"),
		} {
			w.shows(reply, "unavailable")
			leavesButtons := reply.Private && !reply.Replace
			w.require(reply, "the buttons to be left", reply.Outcome == chat.Unavailable && leavesButtons)
		}
		w.shows(ada.say("path 1 0 3 / 4 2 5 / 7 8 6"), "3 moves")
	}
	w.restart(bot.Options{Now: w.now})
	w.shows(ada.slide(view, tile), "Moves: 1")
}
