package e2e

import (
	"encoding/json"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"puzzlebot/adapters/internal/fakechat"
	"puzzlebot/adapters/internal/fakediscord"
	"puzzlebot/adapters/internal/fakeslack"
	"puzzlebot/adapters/sqlstore"
	"puzzlebot/bot/store"
)

func TestAnAdminSetsTheBotUpUntilItIsRemoved(t *testing.T) {
	const nearlySnail = "1 2 3 / 0 8 4 / 7 6 5"
	onEachPlatform(t, func(r *room) {
		admin := r.as("1002", "second")
		admin.person.Admin = true
		r.expect(r.command("settings goal snail"), private, "I changed nothing")
		offer := r.mention("settings goal snail")
		r.expect(r.press(offer, "Apply"), private, "I changed nothing")
		r.expect(admin.press(offer, "Apply"), private, "Settings saved", "snail")
		r.expect(r.command(nearlySnail), public, "1 move", "snail")

		if err := r.fake.Remove(r.ctx, r.person.Community); err != nil {
			r.Fatal(err)
		}
		// Nothing tells of the deletion, so ask, within one person's allowance.
		for strings.HasPrefix(r.command(nearlySnail).Text, "1 move") {
			time.Sleep(time.Second / 4)
		}
		r.expect(r.command(threeMoves), public, "3 moves")
	})
}

func TestAnAdminNamesOrPicksTheDailyChannel(t *testing.T) {
	const notice = "The daily puzzle will be posted in this channel"
	onEachPlatform(t, func(r *room) {
		r.person.Admin = true
		switch fake := r.fake.(type) {
		case *fakediscord.Server:
			fake.Place("3002", r.person.Community)
			fake.Place("3003", r.person.Community)
			fake.Place("3009", "2")
		case *fakeslack.Server:
			fake.SetChannel(fakechat.Person{Channel: "3009"}, fakeslack.Object{"context_team_id": "T2"})
		}
		r.expect(r.command("settings daily #room-3002 09:00"), private, "Settings saved", "at 09:00 in <#", "3002>")
		r.expect(r.must(r.fake.AwaitPost(r.ctx, "3002")), public, notice)

		r.expect(r.command("settings daily #room-3009 10:00"), private, "I changed nothing", "in this server")
		elsewhere := r.mention("settings daily #room-3009 10:00")
		r.expect(r.press(elsewhere, "Apply"), private, "I changed nothing", "in this server")
		question := r.expect(r.command("settings daily #general 11:00 America/New_York"), private, "Which channel")
		r.expect(r.command("settings"), private, "Settings", "at 09:00 in <#", "3002>")

		saved := r.must(r.fake.Pick(r.ctx, r.person, question, "3003"))
		r.expect(saved, private, "Settings saved", "at 11:00 in <#", "3003>", "New_York")
		r.expect(r.must(r.fake.AwaitPost(r.ctx, "3003")), public, notice)
	})
}

func TestASlackAppWithTheFirstManifestGetsAPicker(t *testing.T) {
	t.Parallel()
	r := newRoom(t, "slack")
	fake := r.fake.(*fakeslack.Server)
	fake.LeaveCommandsUnescaped()
	fake.SetScopes("app_mentions:read", "chat:write", "commands", "files:write", "im:history", "users:read")
	r.person.Admin = true
	r.start()
	question := r.expect(r.command("settings daily #room-3002 09:00"), private, "Which channel")
	r.expect(r.must(fake.Pick(r.ctx, r.person, question, "3002")), private, "Settings saved", "at 09:00 in <#C3002>")
	r.server.stop()
}

func TestAServerThatRemovedTheBotWhileItWasOfflineIsClearedUp(t *testing.T) {
	t.Parallel()
	r := newRoom(t, "discord")
	r.person.Admin = true
	staying := r.as("1002", "second")
	staying.person.Community = "2"
	staying.person.Channel = "3002"
	r.start()
	r.expect(r.command("settings goal snail"), private, "Settings saved")
	r.expect(staying.command("settings goal snail"), private, "Settings saved")
	r.server.stop()

	r.fake.(*fakediscord.Server).RemoveOffline(r.person.Community)
	r.start()
	r.server.awaitLog("deleted the settings of a community")
	r.expect(r.command("settings"), private, "Settings", "names none: standard")
	r.expect(staying.command("settings"), private, "Settings", "names none: snail")
	r.server.stop()
}

func TestUninstallingFromSlackStopsItAloneAndSaysWhy(t *testing.T) {
	t.Parallel()
	discord := newRoom(t, "discord")
	slack := newRoom(t, "slack")
	s := serve(t, discord.dir, slices.Concat(discord.env, slack.env)...)
	for _, r := range []*room{discord, slack} {
		r.server = s
		r.person.Admin = true
		r.awaitConnected()
		r.expect(r.command("settings goal blank-first"), private, "Settings saved")
	}
	workspace := slack.fake.(*fakeslack.Server)
	if err := workspace.Revoke(slack.ctx, fakeslack.TokensRevoked, fakeslack.AppUninstalled); err != nil {
		t.Fatal(err)
	}

	const cause = "Slack rejects SLACK_BOT_TOKEN (account_inactive)"
	if line := s.awaitLog("platform stopped"); !strings.Contains(line, cause) {
		t.Errorf("logged %s", line)
	}
	var states map[string]string
	status, body := s.get("/readyz")
	if err := json.Unmarshal([]byte(body), &states); err != nil {
		t.Fatalf("/readyz: %v in %s", err, body)
	}
	onlySlackStopped := states["discord"] == "connected" && states["slack"] == "stopped"
	explained := strings.Contains(states["slack_cause"], cause) && !strings.Contains(body, fakeslack.Secret)
	if status != http.StatusServiceUnavailable || !onlySlackStopped || !explained {
		t.Errorf("/readyz: %d %s", status, body)
	}
	discord.expect(discord.command(threeMoves), public, "21 moves")
	s.stop()

	db := sqlstore.New(sqlstore.Settings{DataDir: filepath.Join(discord.dir, "data")}, nil)
	defer db.Close()
	all, err := db.AllSettings(t.Context())
	if _, kept := all[store.Community{Platform: "discord", ID: "1"}]; err != nil || !kept || len(all) != 1 {
		t.Errorf("the settings are %v (%v), want only Discord's", all, err)
	}
}
