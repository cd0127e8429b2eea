package bot_test

import (
	"slices"
	"testing"

	"puzzlebot/bot"
	"puzzlebot/bot/store"
)

func TestReconcilingDeletesOnlyWhatThisAccountHasLeft(t *testing.T) {
	for shared, want := range map[bool][]string{
		false: {"adopted", "another bot's", "another platform's", "another shard's", "stayed"},
		true:  {"adopted", "another bot's", "another platform's", "another shard's", "nobody's", "stayed"},
	} {
		w := newWorld(t)
		settings := &memorySettings{all: map[store.Community]store.Settings{}}
		for id, account := range map[string]string{
			"stayed":          "ours",
			"left":            "ours",
			"another shard's": "ours",
			"another bot's":   "theirs",
			"nobody's":        "",
			"adopted":         "",
		} {
			settings.all[store.Community{Platform: "discord", ID: id}] = store.Settings{Goal: "snail", Account: account}
		}
		settings.all[store.Community{Platform: "slack", ID: "another platform's"}] = store.Settings{Goal: "snail"}
		w.settings = settings
		w.restart(bot.Options{SharedStore: shared})
		roster := bot.Roster{
			Platform: "discord", Account: "ours",
			Covers: func(id string) bool { return id != "another shard's" },
			Has:    func(id string) bool { return id == "stayed" || id == "adopted" },
		}

		settings.faults.down.Store(true)
		if w.bot.Reconcile(t.Context(), roster) == nil {
			t.Error("no error while the store is down")
		}
		settings.faults.down.Store(false)
		if err := w.bot.Reconcile(t.Context(), roster); err != nil {
			t.Fatal(err)
		}
		var kept []string
		for community, s := range settings.all {
			if !s.Default() {
				kept = append(kept, community.ID)
			}
		}
		slices.Sort(kept)
		if !slices.Equal(kept, want) {
			t.Errorf("shared %t: kept %q, want %q", shared, kept, want)
		}
		if adopted := settings.all[store.Community{Platform: "discord", ID: "adopted"}]; adopted.Account != "ours" {
			t.Errorf("a server that the bot is in has %+v", adopted)
		}
	}
}

func TestAnotherBotsTokenLosesNoSettings(t *testing.T) {
	for _, markedFor := range []string{"ours", ""} {
		p := newWorld(t).admin()
		p.Authority.Account = markedFor
		p.set("goal snail")
		connect := func(account string, member bool, goal string) {
			p.restart(bot.Options{Now: p.now})
			err := p.bot.Reconcile(t.Context(), bot.Roster{
				Platform: "discord", Account: account,
				Covers: func(string) bool { return true },
				Has:    func(string) bool { return member },
			})
			if err != nil {
				t.Fatal(err)
			}
			p.expect(p.say("settings"), "Settings", "names none: "+goal)
		}
		connect("theirs", false, "snail")
		connect("ours", true, "snail")
		connect("theirs", true, "snail")
		connect("theirs", false, "snail")
		connect("ours", false, "standard")
	}
}
