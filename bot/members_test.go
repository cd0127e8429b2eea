package bot_test

import (
	"fmt"
	"testing"

	"puzzlebot/bot/chat"
)

// naming returns the person as they mention another.
func (p person) naming(name string) person {
	p.Mentions = []chat.Mention{{Kind: chat.MentionsPerson, ID: p.person(name).User}}
	return p
}

func (p person) remove(name string) chat.Reply {
	p.Helper()
	done := p.press(p.naming(name).say("settings remove"), "Remove")
	p.expect(done, name+" is off this server's tables")
	return done
}

func TestAnAdminTakesSomebodyOffTheTablesAndUndoesIt(t *testing.T) {
	w := newWorld(t)
	admin, bo := w.admin(), w.person("Bo")
	bo.finish(0, 0)
	bo.in("away").say("daily")

	asked := admin.naming("Bo").say("settings remove")
	w.require(asked, "a private question", asked.Private && asked.Headline == "Take Bo off this server's tables?")
	w.expect(admin.press(asked, "Cancel"), "I changed nothing")
	w.shows(bo.say("leaderboard"), "Bo")

	done := admin.remove("Bo")
	bo.say("daily")
	for _, period := range []string{"today", "week", "month", "all"} {
		w.hides(bo.say("leaderboard "+period), "Bo")
	}
	w.shows(bo.in("away").say("leaderboard"), "Bo")
	w.shows(bo.say("daily"), "Solved in", "Streak: 1 day")
	admin.set("reset")
	w.hides(bo.say("leaderboard"), "Bo")

	for _, undo := range []func() chat.Reply{
		func() chat.Reply { return admin.press(done, "Undo") },
		func() chat.Reply { return admin.naming("Bo").say("settings restore") },
		func() chat.Reply { return admin.press(admin.say("settings restore"), "Bo") },
	} {
		w.shows(undo(), "Bo is on this server's tables")
		w.shows(bo.say("leaderboard"), "Bo")
		admin.remove("Bo")
	}
}

func TestOnlyAnAdminRemovesOrRestores(t *testing.T) {
	w := newWorld(t)
	admin, bo := w.admin(), w.person("Bo")
	bo.finish(0, 0)
	mention := bo.naming("Bo")
	mention.Exposed = true
	offered := mention.say("settings remove")
	w.hides(offered, "Bo")
	asked := admin.press(offered, "Continue")
	w.require(asked, "a new private question", asked.Private && !asked.Replace)

	bo.Authority = authority(false, nil)
	for _, reply := range []chat.Reply{
		bo.naming("Bo").say("settings remove"), bo.press(offered, "Continue"), bo.press(asked, "Remove"),
	} {
		w.expect(reply, "I changed nothing", "Manage Server")
	}
	w.shows(admin.in("away").press(asked, "Remove"), "not on this server's tables")
	w.shows(bo.say("leaderboard"), "Bo")

	done := admin.press(asked, "Remove")
	w.expect(bo.press(done, "Undo"), "I changed nothing")
	w.expect(bo.naming("Bo").say("settings restore"), "I changed nothing")
	w.hides(bo.say("leaderboard"), "Bo")
}

func TestANameIsNeverEnoughToRemoveSomebody(t *testing.T) {
	w := newWorld(t)
	admin := w.admin()
	w.shows(admin.say("settings remove @ada"), "Nobody is on")
	twin := w.person("Twin")
	twin.UserName = "Ada Lovelace"
	for _, p := range []person{w.person("Ada Lovelace"), twin, w.person("Bo")} {
		p.say("daily")
	}
	both := admin.say("settings remove @ada.lovelace")
	w.require(both, "both Adas", labels(both) == "Ada Lovelace (id of Ada Lovelace) Ada Lovelace (id of Twin)")
	w.shows(admin.press(admin.say("settings remove Zed"), "Bo"), "Take Bo off")
	w.shows(admin.naming("Bo").say("settings remove and Ada"), "Mention one person")
	w.shows(admin.naming("Zed").say("settings remove"), "not on this server's tables")
	for i := range 20 {
		w.person(fmt.Sprint("No. ", i)).say("daily")
	}
	w.shows(admin.say("settings remove"), "first 20 of 23")
}
