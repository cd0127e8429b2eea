package slack

import (
	"fmt"
	"strings"
	"testing"

	"puzzlebot/adapters"
	"puzzlebot/adapters/internal/fakeslack"
	"puzzlebot/bot"
)

type tokenFault struct {
	name  string
	spoil func(*rig)
	words []string
}

func tokenFaults() []tokenFault {
	faults := []tokenFault{
		{"wrong bot token", func(r *rig) { r.settings.BotToken = "xoxb-secret" }, []string{"SLACK_BOT_TOKEN", "invalid_auth", "xoxb-"}},
		{"user token", func(r *rig) { r.settings.BotToken = "xoxp-secret" }, []string{"SLACK_BOT_TOKEN", "not a bot token"}},
		{"app token twice", func(r *rig) { r.settings.BotToken = fakeslack.AppToken }, []string{"SLACK_BOT_TOKEN", "xoxb-"}},
		{"bot token twice", func(r *rig) { r.settings.AppToken = fakeslack.BotToken }, []string{"SLACK_APP_TOKEN", "xapp-"}},
		{
			"bot scope", func(r *rig) { r.SetScopes("app_mentions:read", "commands", "files:write", "im:history") },
			[]string{"SLACK_BOT_TOKEN", "chat:write", "reinstall"},
		},
	}
	for _, code := range []string{"invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive", "missing_scope"} {
		spoil := func(r *rig) { r.Inject(fakeslack.Fault{Call: openMethod, Error: code}) }
		faults = append(faults, tokenFault{"app token " + code, spoil, []string{"SLACK_APP_TOKEN", "connections:write"}})
	}
	return faults
}

func TestABadTokenStopsThePlatform(t *testing.T) {
	for _, test := range tokenFaults() {
		t.Run(test.name, func(t *testing.T) {
			r := newRig(t)
			test.spoil(r)
			wantWords(t, fmt.Sprint(r.run(echo).wait()), test.words...)
			if state, tries := r.adapter.State(), r.Calls(openMethod); state != adapters.Stopped || tries > 1 {
				t.Errorf("state = %s after %d attempts", state, tries)
			}
		})
	}
}

func TestATokenThatGoesBadStopsThePlatform(t *testing.T) {
	for code, word := range map[string]string{"token_revoked": "token_revoked", "missing_scope": "chat:write"} {
		t.Run(code, func(t *testing.T) {
			r := newRig(t).run(echo)
			r.Inject(fakeslack.Fault{Call: "chat.postMessage", Error: code})
			r.check(r.DeliverEvent(r.ctx, mentionEvent("1.1", nil)))
			wantWords(t, fmt.Sprint(r.wait()), "SLACK_BOT_TOKEN", word, "OAuth & Permissions")
		})
	}
}

// diagnose returns the findings that have a remedy.
func (r *rig) diagnose() (problems []string) {
	r.t.Helper()
	findings := r.build(echo).Diagnose(r.ctx)
	r.wantNoLeak(fmt.Sprint(findings))
	r.wantCalls(fakeslack.Upgrade, 0)
	for _, f := range findings {
		if f.Remedy != "" {
			problems = append(problems, f.Fact+": "+f.Remedy)
		}
	}
	return problems
}

func TestDiagnoseFindsTheOneThingWrong(t *testing.T) {
	tests := append(tokenFaults(),
		tokenFault{"no uploads", func(r *rig) { r.SetScopes(requiredScopes()...) }, []string{"files:write"}},
		tokenFault{"hang", func(r *rig) { r.impatient().Inject(fakeslack.Fault{Call: openMethod, Hang: true}) }, []string{"SLACK_API_URL"}},
	)
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			r := newRig(t)
			test.spoil(r)
			problems := r.diagnose()
			if len(problems) != 1 {
				t.Fatalf("problems = %q, want one", problems)
			}
			wantWords(t, problems[0], test.words...)
		})
	}
}

func TestDiagnosePassesASoundApp(t *testing.T) {
	for name, spoil := range map[string]func(*rig){
		"as installed":      func(*rig) {},
		"scopes not listed": func(r *rig) { r.SetScopes() },
		"no trailing slash": func(r *rig) { r.settings.APIURL = strings.TrimSuffix(r.settings.APIURL, "/") },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			spoil(r)
			if problems := r.diagnose(); len(problems) > 0 {
				t.Errorf("problems = %q", problems)
			}
		})
	}
}

func TestPostAndCommunityWorkWithoutRun(t *testing.T) {
	r := newRig(t)
	adapter := r.build(echo)
	if team, err := adapter.Community(r.ctx, "C5"); team != fakeslack.Team || err != nil {
		t.Errorf("Community = %q, %v", team, err)
	}
	r.check(adapter.Post(r.ctx, "C5", "day", bot.Reply{Headline: "Today", Private: true}))
	if post := r.must(r.AwaitPost(r.ctx, "C5")); post.Text != "Today" || post.Private {
		t.Errorf("posted %+v", post)
	}
	r.Leave(ada())
	wantWords(t, fmt.Sprint(adapter.Post(r.ctx, "C5", "day", bot.Reply{Headline: "Today"})), "C5", "not_in_channel", "/invite")
}

func TestAPostInDoubtIsNotOfferedForRepeating(t *testing.T) {
	r := newRig(t)
	r.Inject(fakeslack.Fault{Call: "chat.postMessage", Status: 502, Landed: true})
	r.check(r.build(echo).Post(r.ctx, "C5", "day", bot.Reply{Headline: "Today"}))
	r.wantCalls("chat.postMessage", 1)
	r.wantLoggedOnce("may not have arrived")
}
