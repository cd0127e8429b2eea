package e2e

import (
	"net/http"
	"slices"
	"strings"
	"testing"
)

// wrongTokens are well formed, and unknown to the fakes.
func wrongTokens(name string) []string {
	if name == "discord" {
		return []string{"DISCORD_TOKEN=MTIz.revoked.revoked"}
	}
	return []string{"SLACK_BOT_TOKEN=xoxb-1-revoked"}
}

func TestOneProcessServesBothPlatforms(t *testing.T) {
	discord := newRoom(t, "discord")
	slack := newRoom(t, "slack")
	env := slices.Concat(discord.env, slack.env, []string{"PUZZLEBOT_LOG_LEVEL=debug"})
	s := serve(t, discord.dir, env...)
	for _, r := range []*room{discord, slack} {
		r.server = s
		r.awaitConnected()
		r.expect(r.command("aardvark "+threeMoves), public, "3 moves", "1 0 3", "4 2 5", "7 8 6")
		r.expect(r.mention("1 2 3\n4 5 6\n7 0 8"), public, "1 move\n")
		r.expect(r.must(r.fake.Direct(r.ctx, r.person, "123456780")), public, "0 moves")
	}

	s.wantReady("connected")

	// An answer is counted just after it is seen, so the last may be yet to come.
	if got := s.metric(`puzzlebot_requests_total{outcome="answered",platform="discord",verb="solve"}`); got < 1 || got > 3 {
		t.Errorf("counted %v answers on Discord", got)
	}
	health := command(t, discord.dir, []string{"PUZZLEBOT_HTTP_ADDR=" + s.address}, "health")
	if output, err := health.CombinedOutput(); err != nil {
		t.Errorf("health: %v: %s", err, output)
	}
	output, err := command(t, discord.dir, env, "doctor").CombinedOutput()
	if err != nil || !strings.Contains(string(output), "oauth2/authorize") {
		t.Errorf("doctor: %v: %s", err, output)
	}

	s.stop()
	said := s.logged() + string(output)
	for _, setting := range append(env, "TOKEN=aardvark") {
		name, secret, _ := strings.Cut(setting, "=")
		if strings.HasSuffix(name, "TOKEN") && strings.Contains(said, secret) {
			t.Errorf("%s is in the log", secret)
		}
	}
}

func TestABadTokenStopsOnlyItsPlatform(t *testing.T) {
	for broken, working := range map[string]string{"discord": "slack", "slack": "discord"} {
		t.Run(broken, func(t *testing.T) {
			settings := slices.Concat(startFake(t, broken).Env(), wrongTokens(broken))
			variable, _, _ := strings.Cut(wrongTokens(broken)[0], "=")
			r := newRoom(t, working, settings...)
			r.start()
			line := r.server.awaitLog("platform stopped")
			if !strings.Contains(line, variable) || strings.Contains(line, "-revoked") {
				t.Errorf("logged %s", line)
			}
			r.expect(r.command(threeMoves), public, "3 moves")
			status, body := r.server.get("/readyz")
			if status != http.StatusServiceUnavailable || !strings.Contains(body, broken+`":"stopped`) {
				t.Errorf("/readyz: %d %s", status, body)
			}
			r.server.stop()

			if status := serve(t, r.dir, settings...).awaitExit(); status != 1 {
				t.Errorf("with no platform left, the status is %d", status)
			}
			output, err := command(t, r.dir, settings, "doctor").CombinedOutput()
			if err == nil || !strings.Contains(string(output), variable) {
				t.Errorf("doctor: %v: %s", err, output)
			}
		})
	}
}
