package bot_test

import (
	"strings"
	"testing"
	"time"

	"puzzlebot/bot"
	"puzzlebot/bot/chat"
	"puzzlebot/bot/store"
)

func TestReviewNamesTheMovesThatLostGround(t *testing.T) {
	w := newWorld(t)
	w.fixBoard()
	ada := w.person("Ada")
	w.expect(ada.say("review"), "You have no attempt to review yet")
	view := ada.slide(ada.say("daily"), 2, 4)
	w.expect(ada.say("review"), "A review would give away the rest of the solution")
	end := ada.slide(view, 4, 5, 6)
	w.hides(end, "assisted")

	const lost = "• Move 2: 4→, better 5←"
	w.shows(ada.say("check "+threeMoves+": 2↑ 4→ 4← 5← 6↑"), lost)
	offer := ada.mention("review")
	w.hides(offer, "Move", "1 0 3")
	for _, review := range []chat.Reply{ada.press(end, "Review"), ada.say("review"), ada.press(offer, "Review")} {
		w.expect(review, "Review of the daily puzzle for Monday 5 January", "You took 5 moves, and 3 are enough", lost)
		w.require(review, "a new private message", review.Private && !review.Replace)
	}
	w.expect(w.person("Bo").press(offer, "Review"), "You have no attempt to review yet")
	w.expect(w.person("Bo").press(end, "Review"), "You have no moves to review for Monday 5 January")

	w.wait(aDay)
	ada.finish(0, time.Second)
	w.shows(ada.say("review"), "Tuesday", "every one was a best move")
	for _, text := range []string{"review yesterday", "review 2026-01-05", "review my daily from Monday", "복기 어제"} {
		w.shows(ada.say(text), "4→", "5←")
	}
}

func TestAnUnfinishedAttemptIsReviewedOnceItsDayHasClosedEverywhere(t *testing.T) {
	w := newSplitWorld(t)
	w.fixBoard()
	ada := w.person("Ada")
	ada.slide(ada.say("daily"), 1)
	w.expect(ada.in("east").say("review yesterday"), "A review would give away the rest of the solution", "in 12 h")
	w.wait(12 * time.Hour)
	w.shows(ada.say("review"), "You stopped after 1 move, 4 from the goal", "• Move 1: 1→, better 2↑")
}

func TestShareHasASquareForEachMove(t *testing.T) {
	w := newWorld(t)
	w.fixBoard()
	ada, bo := w.person("Ada"), w.person("Bo")
	if got := ada.press(ada.slide(ada.say("daily"), 2, 4, 4, 5, 6), "Share").Text; got != "🟩🟥🟩🟩🟩" {
		t.Errorf("got %q", got)
	}
	long := bo.press(bo.finish(130, time.Second), "Share").Text
	if long != strings.Repeat("🟩🟥", 60)+" and 13 more" {
		t.Errorf("got %q", long)
	}
}

func TestAPastBoardIsPlayedUnscored(t *testing.T) {
	w := newWorld(t)
	monday := w.boardIn(w.person("Early").say("daily"))
	w.wait(aDay)
	ada := w.person("Ada")
	view := ada.press(ada.mention("daily yesterday"), "Practise")
	w.require(view, "Monday's board, in private", w.boardIn(view) == monday && view.Private)
	best := w.bestMoves(view)
	view = ada.press(ada.slide(view, best[0]), "Undo")
	w.restart(bot.Options{Now: w.now})
	for _, tile := range append(best[:1:1], append(best[:1:1], best...)...) {
		w.expect(view, "Practice on the puzzle for Monday 5 January: par 12", "not scored")
		view = ada.slide(view, tile)
		w.require(view, "a move in place", view.Replace)
	}
	w.expect(view, "Solved in 14 moves (practice)", "2 over par", "not scored")
	w.shows(ada.press(view, "Review game"), "• Move 2:")
	w.shows(ada.press(view, "Restart"), "Moves: 0")
	w.shows(ada.say("stats"), "not played")
	w.hides(ada.say("leaderboard all"), "Ada")
}

func TestAPastDateThatNobodyOpenedGetsItsBoard(t *testing.T) {
	w := newWorld(t)
	first := w.person("Ada").say("daily 2025-12-28")
	w.expect(first, "Practice on the puzzle for Sunday 28 December 2025: par 24")
	w.restart(bot.Options{Now: w.now})
	for _, text := range []string{"daily 28 Dec", "daily 8 days ago", "오늘의 퍼즐 12월 28일"} {
		if again := w.person("Bo").in("away").say(text); w.boardIn(again) != w.boardIn(first) {
			t.Errorf("%q has another board", text)
		}
	}
	w.shows(w.person("Cy").say("can i play the daily from last Sunday?"), "Sunday 4 January")
	w.expect(w.person("Cy").say("daily 5 January"), "Daily puzzle for Monday 5 January: par 12", "clock is running")
}

func TestNoDateIsPractisedWhileItIsOpenOrToCome(t *testing.T) {
	w := newSplitWorld(t)
	west, east := w.person("Ada"), w.person("Ada").in("east")
	for _, ask := range []func(person, string) chat.Reply{person.say, person.mention} {
		w.expect(ask(east, "daily yesterday"),
			"The puzzle for Monday 5 January is still open in another time zone", "12 h")
		w.expect(ask(west, "daily tomorrow"), "The puzzle for Tuesday 6 January is not open here yet")
		w.expect(ask(west, "daily 2030-01-01"), "The puzzle for Tuesday 1 January 2030 is not open here yet")
		w.expect(ask(west, "daily 1970-01-01"), "The daily puzzle goes back only to Saturday 1 January 2000")
		w.expect(ask(west, "daily 2/1"), "I can't tell which day you mean")
	}
	for _, day := range []store.Day{firstDay, firstDay + 1} {
		if board, err := w.store.Board(t.Context(), store.Daily.On(day)); err != nil || board.Par != 0 {
			t.Errorf("day %d has %v (%v)", day, board, err)
		}
	}
	w.wait(12 * time.Hour)
	w.shows(east.say("daily Monday"), "Practice on the puzzle for Monday")
}
