package bot_test

import (
	"testing"
	"time"
)

func TestStreakLastsUntilADayIsMissed(t *testing.T) {
	w := newWorld(t)
	ada := w.person("Ada")
	w.shows(ada.say("stats"), "not played")
	ada.finish(0, time.Minute)
	w.wait(aDay)
	ada.say("hint " + w.boardIn(ada.say("daily")))
	w.shows(ada.finish(0, 30*time.Second), "Streak: 2 days")

	w.wait(aDay)
	w.shows(ada.say("stats"), "streak: 2 days", "Today: not played yet")
	ada.say("daily")
	w.shows(ada.say("stats"), "Your streak: 2 days", "Today: 0 moves so far")
	w.wait(aDay)
	w.shows(ada.say("stats"), "Your streak: 0 days")

	ada.finish(4, 3*time.Minute)
	stats := ada.in("elsewhere").say("stats")
	const want = `Your streak: 1 day

Solved: 3 of 4 played (1 assisted)
On par without help: 1
Average: 1.3 over par, in 1:30
Fastest: 0:30
Longest streak: 2 days
Today: 22 moves, 4 over par, in 3:00
`
	w.require(stats, want, shown(stats) == want && stats.Private)
}
