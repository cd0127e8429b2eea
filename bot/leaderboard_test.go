package bot_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"puzzlebot/bot/chat"
)

func (w *world) tabulates(reply chat.Reply, rows ...string) {
	w.Helper()
	if want := strings.Join(rows, "\n"); reply.Block != want || reply.Private {
		w.Errorf("want, for all to see:\n%s\ngot:\n%s", want, shown(reply))
	}
}

func TestLeaderboardRanksByHelpThenMovesThenTime(t *testing.T) {
	w := newWorld(t)
	helped := w.person("Helped")
	w.shows(helped.say("leaderboard"), "Nobody here")
	helped.say("hint " + w.boardIn(helped.say("daily")))
	helped.finish(0, time.Second)
	w.person("Wasteful").finish(2, 2*time.Second)
	w.person("Slow").finish(0, 61*time.Minute)
	w.person("Quick").finish(0, time.Minute)
	w.person("Twin").finish(0, time.Minute)
	w.person("Unfinished").say("daily")

	reply := helped.say("leaderboard")
	w.tabulates(reply,
		"#  Par  Time     Player",
		"1  +0   1:00     Quick",
		"1  +0   1:00     Twin",
		"3  +0   1:01:00  Slow",
		"4  +2   0:02     Wasteful",
		"5  +0*  0:01     Helped")
	w.shows(reply, "Monday 5 January", "* is assisted")
}

func TestLeaderboardOfSeveralDaysRewardsPlaying(t *testing.T) {
	w := newWorld(t)
	keen, perfect, helped := w.person("Keen"), w.person("Perfect"), w.person("Helped")
	w.wait(-aDay) // Sunday belongs to the week before
	perfect.finish(0, time.Second)
	w.wait(aDay)
	for _, p := range []person{keen, perfect, helped} {
		p.finish(0, time.Second)
	}
	w.wait(6 * aDay)
	keen.finish(4, time.Minute)
	helped.say("path " + w.boardIn(helped.say("daily")))
	helped.finish(2, time.Second)

	w.tabulates(keen.say("leaderboard week"),
		"#  Days  Par  Time  Player",
		"1  2     +4   1:01  Keen",
		"2  1+1*  +2   0:02  Helped",
		"3  1     +0   0:01  Perfect")
	w.tabulates(keen.say("Leaderboard all-time!"),
		"#  Score  Played  Player",
		"1  40.0   2       Perfect",
		"2  37.0   2       Keen",
		"3  20.0   2       Helped")
	w.wait(aDay)
	w.shows(keen.say("leaderboard week"), "week of Monday 12 January", "Nobody here")
	w.shows(keen.say("leaderboard last week"), "week of Monday 5 January", "1  2     +4   1:01  Keen")
	w.shows(keen.say("leaderboard year"), "I don't have that", "last week")
}

func TestLeaderboardPeriodsAsPeopleAskForThem(t *testing.T) {
	ada := newWorld(t).person("Ada")
	for headline, texts := range map[string][]string{
		"for Sunday 4 January": {
			"leaderboard yesterday", "rankings for yesterday please", "who won yesterday?",
		},
		"the week of Monday 29 December": {"leaderboard last week", "Leaderboard: last-week", "last week's rankings"},
		"month of January":               {"leaderboard month", "leaderboard this month", "monthly leaderboard"},
		"month of December":              {"leaderboard last month"},
		"Fewest-moves leaderboard for M": {"leaderboard fmc", "leaderboard FMC today"},
		"Fewest-moves leaderboard for S": {"leaderboard fmc yesterday", "leaderboard yesterday fmc"},
		"I don't have that": {
			"leaderboard fmc week", "leaderboard last year", "leaderboard 2 weeks ago", "leaderboard last 3 months",
			"leaderboard day before yesterday",
		},
		"그런 순위는 없습니다": {"지지난주 순위"},
		"1월 4일":       {"순위 어제", "어제 순위 보여줘"},
		"대회 순위":       {"순위 최소 이동 대회", "순위 fmc 어제"},
		"12월 29일":     {"순위 지난주", "지난 주 순위"},
		"월간 순위 (1월)":  {"순위 월간", "이번 달 순위"},
	} {
		for _, text := range texts {
			if reply := ada.person(text).say(text); !strings.Contains(reply.Headline, headline) {
				t.Errorf("%q: want %q, got:\n%s", text, headline, shown(reply))
			}
		}
	}
}

func TestANewcomerWhoPlaysBetterTopsTheAllTimeTable(t *testing.T) {
	w := newWorld(t)
	old, fresh, choosy := w.person("Old"), w.person("New"), w.person("Choosy")
	for day := range 8 {
		old.finish(2, 0)
		if choosy.say("daily"); day%2 == 0 { // who gives up a bad start gains nothing by it
			choosy.finish(0, 0)
		}
		if day == 4 {
			w.shows(old.say("leaderboard all"), "3  20.0   1       New")
		}
		if day >= 3 {
			fresh.finish(0, 0)
		}
		w.wait(aDay)
	}
	w.tabulates(old.say("leaderboard all"),
		"#  Score  Played  Player",
		"1  100.0  5       New",
		"2  88.5   8       Old",
		"3  50.0   8       Choosy")
}

func TestLeaderboardKeepsToItsCommunity(t *testing.T) {
	w := newWorld(t)
	w.person("Local").finish(0, time.Second)
	w.person("Stranger").in("away").finish(0, time.Second)
	onSlack := w.person("Slacker")
	onSlack.Platform = "slack"
	onSlack.finish(0, time.Second)
	hermit := w.person("Hermit")
	hermit.in("").finish(0, time.Second)

	for _, period := range []string{"today", "week", "all"} {
		reply := hermit.say("leaderboard " + period)
		w.shows(reply, "Local", "1 player,")
		w.hides(reply, "Stranger", "Slacker", "Hermit")
	}
	w.shows(hermit.in("").say("leaderboard"), "belong to a server")

	// Opening the puzzle in a server brings one's record there, under the name used there.
	hermit.say("daily")
	hermit.UserName = "Alias"
	hermit.in("away").say("daily")
	w.shows(hermit.say("leaderboard"), "Hermit")
	w.hides(hermit.say("leaderboard"), "Alias")
	w.shows(hermit.in("away").say("leaderboard"), "Alias", "Stranger")
}

func TestLeaderboardShowsTheTopTenAndTheAsker(t *testing.T) {
	w := newWorld(t)
	name := func(n int) string { return fmt.Sprintf("No. %d %s", n, strings.Repeat("🧩", 500)) }
	for n := 1; n <= 12; n++ {
		w.person(name(n)).finish(0, time.Duration(n)*time.Second)
	}
	reply := w.person(name(12)).say("leaderboard all")
	w.shows(reply, "No. 10 ", "\n12  ", "No. 12 ", "12 players")
	w.hides(reply, "No. 11 ")
}

func TestAPressSuppliesTheNameThatAMessageLacked(t *testing.T) {
	w := newWorld(t)
	ada := w.person("Ada")
	typing := ada
	typing.UserName = ""
	view := typing.say("daily")
	ada.slide(view, w.bestMoves(view)...)
	typing.say("daily")
	w.shows(typing.say("leaderboard"), "Ada")
}

func TestNamesStayOneShortLine(t *testing.T) {
	w := newWorld(t)
	for name, want := range map[string]string{
		"":                        "A player",
		" Ada\n1\t+0\x00\u202e ":  "Ada 1 +0",
		"bad\xffbyte":             "bad\ufffdbyte",
		"👩\u200d💻 %s <@1>":        "👩\u200d💻 %s <@1>",
		strings.Repeat("é", 1000): strings.Repeat("é", 23) + "…",
	} {
		p := w.person(name).in(want)
		w.shows(p.press(p.finish(0, time.Second), "Share"), want+" solved")
		w.tabulates(p.say("leaderboard"), "#  Par  Time  Player", "1  +0   0:01  "+want)
	}
}
