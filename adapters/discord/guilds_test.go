package discord

import (
	"fmt"
	"testing"

	"puzzlebot/adapters/internal/fakediscord"
)

func TestOnlyARemovalIsReported(t *testing.T) {
	r := newFixture(t).start()
	admin := ann()
	admin.Community = "8"
	admin.Admin = true
	r.check(r.MakeUnavailable(r.ctx, fakediscord.Guild))
	r.check(r.Remove(r.ctx, admin.Community))

	r.shown(r.Command(r.ctx, admin, "settings"))
	_, err := (<-r.requests).Authority.Check(r.ctx)
	wantIn(t, fmt.Sprint(err), "not been added")
	r.finish()
	want(t, "removals", r.log.Count("left discord"), 1)
	wantIn(t, r.log.String(), "left discord 8")
}

func TestAServerThatHasNotArrivedIsNotTakenForRemoved(t *testing.T) {
	r := newFixture(t)
	r.Place("31", "8")
	r.Place("32", "9")
	r.start().check(r.MakeUnavailable(r.ctx, "8"))
	r.finish()
	r.start().check(r.Dispatch(r.ctx, "GUILD_DELETE", `{"id":"8"}`))
	r.check(r.Remove(r.ctx, "9"))
	r.finish()
	want(t, "removals", r.log.Count("left discord"), 1)
	wantIn(t, r.log.String(), "left discord 9")
}

func TestEachShardsRosterSpeaksOnlyOfItsOwnServers(t *testing.T) {
	const stayed, left, joined = 0, 2, 4
	// The bits above the lowest 22 choose the shard.
	server := func(kind, shard int) string { return fmt.Sprint((10 + kind + shard) << 22) }
	r := newFixture(t)
	r.Configure(func(app *fakediscord.App) { app.Shards = 2 })
	for shard := range 2 {
		r.Place(fmt.Sprint("3", shard), server(stayed, shard))
		r.Place(fmt.Sprint("4", shard), server(left, shard))
		r.RemoveOffline(server(left, shard))
	}
	r.start()
	first := <-r.rosters
	second := <-r.rosters
	if first.Covers(server(stayed, 1)) {
		first, second = second, first
	}
	r.check(r.Dispatch(r.ctx, "GUILD_CREATE", `{"id":"`+server(joined, 0)+`"}`))
	r.wantAnswer(r.say(annAlone(), fakediscord.Chat{Text: "a"}), "got a") // on shard 0 too, and after it

	want(t, "the account", first.Account, fakediscord.BotID)
	want(t, "covers its own", first.Covers(server(left, 0)), true)
	want(t, "covers the other's", first.Covers(server(left, 1)), false)
	want(t, "the other covers its own", second.Covers(server(left, 1)), true)
	want(t, "has one that stayed", first.Has(server(stayed, 0)), true)
	want(t, "has one that left", first.Has(server(left, 0)), false)
	want(t, "has one that joined", first.Has(server(joined, 0)), true)
	want(t, "the other has one that stayed", second.Has(server(stayed, 1)), true)
	want(t, "the other has one that left", second.Has(server(left, 1)), false)
}

func TestAReadyWithoutItsListOfServersDeletesNothing(t *testing.T) {
	r := newFixture(t).start()
	<-r.rosters
	for _, guilds := range []string{`null`, `"of a newer shape"`} {
		r.check(r.Dispatch(r.ctx, "READY", `{"user":{"id":"`+fakediscord.BotID+`"},"guilds":`+guilds+`}`))
	}
	r.finish()
	want(t, "rosters", len(r.rosters), 0)
}
