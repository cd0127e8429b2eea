package sqlstore

import (
	"testing"
	"time"

	"puzzlebot/bot/store"
	"puzzlebot/solver"
)

func TestTheTablesLeaveOutWhoeverIsRemoved(t *testing.T) {
	onEach(t, func(t *testing.T, settings Settings) {
		s, ctx := newStore(t, settings), t.Context()
		onSlack := store.Player{Platform: "slack", User: "ada"}
		for _, who := range []store.Player{player("ada"), player("bo"), onSlack} {
			check(t, s.Join(ctx, who, "here", who.User))
		}
		check(t, s.Join(ctx, player("ada"), "there", "Countess"))
		for _, d := range []store.Day{day - 4, day - 2, day} {
			finish(t, s, player("ada"), d, 3, time.Second, false)
		}
		finish(t, s, player("bo"), day-1, 3, time.Second, true)
		finish(t, s, onSlack, day-3, 3, time.Second, false)
		slideTo(t, s, player("bo"), 1)

		wantTables := func(entries, standings, streak int, solvers map[string]int) {
			t.Helper()
			found, err := s.Entries(ctx, here(), store.Daily.On(day))
			check(t, err)
			same(t, "entries", len(found), entries)
			for _, days := range []store.Days{{}, {First: day - 1, Last: day}} {
				ranked, err := s.Standings(ctx, "discord", "here", days)
				check(t, err)
				same(t, "standings", len(ranked), standings)
			}
			length, err := s.Streak(ctx, here(), day)
			check(t, err)
			same(t, "streak", length, streak)
			counts, err := s.Solvers(ctx, "discord", day)
			check(t, err)
			same(t, "solvers", counts, solvers)
		}
		wantTables(2, 2, 3, map[string]int{"here": 1, "there": 1})

		check(t, s.SetRemoved(ctx, here(), "ada", true))
		check(t, s.Join(ctx, player("ada"), "here", "Back again"))
		wantTables(1, 1, 0, map[string]int{"there": 1})
		members, err := s.Members(ctx, store.Community{Platform: "slack", ID: "here"})
		check(t, err)
		same(t, "Slack's members", members, []store.Member{{User: "ada", Name: "ada"}})
		entries, err := s.Entries(ctx, here(), store.Daily.On(day))
		check(t, err)
		begun := store.Attempt{Started: noon(), Tiles: []solver.Tile{2}}
		same(t, "the entry", entries, []store.Entry{{User: "bo", Name: "bo", Attempt: begun}})

		check(t, s.SetRemoved(ctx, here(), "ada", false))
		wantTables(2, 2, 3, map[string]int{"here": 1, "there": 1})
	})
}

func TestAClaimKeepsItsHoldersMessage(t *testing.T) {
	onEach(t, func(t *testing.T, settings Settings) {
		s := newStore(t, settings)
		posted := store.Claim{Holder: "a", Until: noon().Add(time.Hour), Message: "4001"}
		for _, claim := range []store.Claim{
			{Holder: "a", Until: noon().Add(time.Minute)},
			posted,
			{Holder: "b", Until: noon().Add(time.Hour), Message: "2"},
		} {
			_, err := s.Claim(t.Context(), "post", claim, noon())
			check(t, err)
		}
		for at, want := range map[time.Time]store.Claim{noon(): posted, posted.Until: {}} {
			got, err := s.Claimed(t.Context(), "post", at)
			check(t, err)
			same(t, "the claim", got, want)
		}
	})
}
