package slack

import (
	"errors"
	"fmt"
	"testing"

	"puzzlebot/adapters"
	"puzzlebot/adapters/internal/fakeslack"
	"puzzlebot/bot/chat"
)

type tokenFault struct {
	name    string
	arrange func(*harness)
	words   []string
}

func tokenFaults() []tokenFault {
	faults := []tokenFault{
		{
			"wrong bot token", func(h *harness) { h.settings.BotToken = "xoxb-secret" },
			[]string{"SLACK_BOT_TOKEN", "invalid_auth", "xoxb-"},
		},
		{
			"user token", func(h *harness) { h.settings.BotToken = "xoxp-secret" },
			[]string{"SLACK_BOT_TOKEN", "not a bot token"},
		},
		{
			"app token twice", func(h *harness) { h.settings.BotToken = fakeslack.AppToken },
			[]string{"SLACK_BOT_TOKEN", "xoxb-"},
		},
		{
			"bot token twice", func(h *harness) { h.settings.AppToken = fakeslack.BotToken },
			[]string{"SLACK_APP_TOKEN", "xapp-"},
		},
		{
			"bot scope", func(h *harness) { h.SetScopes("app_mentions:read", "commands", "files:write", "im:history") },
			[]string{"SLACK_BOT_TOKEN", "chat:write", "reinstall"},
		},
	}
	for _, code := range []string{
		"invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive", "missing_scope",
	} {
		arrange := func(h *harness) { h.Inject(fakeslack.Fault{Call: openMethod, Error: code}) }
		words := []string{"SLACK_APP_TOKEN", "connections:write"}
		faults = append(faults, tokenFault{"app token " + code, arrange, words})
	}
	return faults
}

func TestABadTokenStopsThePlatform(t *testing.T) {
	for _, test := range tokenFaults() {
		t.Run(test.name, func(t *testing.T) {
			h := newHarness(t)
			test.arrange(h)
			wantWords(t, fmt.Sprint(h.run(echo).wait()), test.words...)
			if state, tries := h.adapter.State(), h.Calls(openMethod); state != adapters.Stopped || tries > 1 {
				t.Errorf("state = %s after %d attempts", state, tries)
			}
		})
	}
}

func TestATokenThatGoesBadStopsThePlatform(t *testing.T) {
	for code, word := range map[string]string{"token_revoked": "token_revoked", "missing_scope": "chat:write"} {
		t.Run(code, func(t *testing.T) {
			h := newHarness(t).run(echo)
			h.Inject(fakeslack.Fault{Call: "chat.postMessage", Error: code})
			h.check(h.DeliverEvent(h.ctx, mentionEvent("1.1", nil)))
			wantWords(t, fmt.Sprint(h.wait()), "SLACK_BOT_TOKEN", word, "OAuth & Permissions")
		})
	}
}

func TestPostAndCommunityWorkWithoutRun(t *testing.T) {
	h := newHarness(t)
	adapter := h.build(echo)
	if team, err := adapter.Community(h.ctx, "C5"); team != fakeslack.Team || err != nil {
		t.Errorf("Community = %q, %v", team, err)
	}
	_, err := adapter.Post(h.ctx, chat.Destination{Channel: "C5"}, chat.Reply{Headline: "Today", Private: true})
	h.check(err)
	if post := h.must(h.AwaitPost(h.ctx, "C5")); post.Text != "Today" || post.Private {
		t.Errorf("posted %+v", post)
	}
	h.Leave(ada())
	_, refused := adapter.Post(h.ctx, chat.Destination{Channel: "C5"}, chat.Reply{Headline: "Today"})
	wantWords(t, fmt.Sprint(refused), "C5", "not_in_channel", "/invite")
}

func TestAnUnconfirmedPostIsNotOfferedForRepeating(t *testing.T) {
	h := newHarness(t)
	h.Inject(fakeslack.Fault{Call: "chat.postMessage", Status: 502, Landed: true})
	_, err := h.build(echo).Post(h.ctx, chat.Destination{Channel: "C5"}, chat.Reply{Headline: "Today"})
	if chat.CauseOf(err) != chat.Unconfirmed {
		t.Errorf("got %v", err)
	}
	h.wantCalls("chat.postMessage", 1)
	h.wantLoggedOnce("may not have arrived")
}

func TestAFailedPostNamesItsCause(t *testing.T) {
	h := newHarness(t)
	adapter := h.build(echo)
	for _, test := range []struct {
		fault fakeslack.Fault
		cause chat.Cause
	}{
		{fakeslack.Fault{Error: "not_in_channel"}, chat.NotInvited},
		{fakeslack.Fault{Error: "restricted_action_read_only_channel"}, chat.Forbidden},
		{fakeslack.Fault{Error: "channel_not_found"}, chat.ChannelGone},
		{fakeslack.Fault{Error: "is_archived"}, chat.ChannelArchived},
		{fakeslack.Fault{Status: 429}, chat.RateLimited},
		{fakeslack.Fault{Status: 503}, chat.Unreachable},
		{fakeslack.Fault{Status: 403}, chat.Unreachable},
		{fakeslack.Fault{Error: "service_unavailable"}, chat.Unreachable},
		{fakeslack.Fault{Error: "invalid_blocks"}, chat.UnknownCause},
		{fakeslack.Fault{Error: "token_revoked"}, chat.UnknownCause},
	} {
		h.Heal()
		test.fault.Call = postMethod
		h.Inject(test.fault)
		_, err := adapter.Post(h.ctx, chat.Destination{Channel: "C5"}, chat.Reply{Headline: "Today"})
		if failure, ok := errors.AsType[*chat.PostError](err); !ok || failure.Cause != test.cause {
			t.Errorf("%+v: got %#v", test, err)
		}
	}
}

func TestOnlyAnOutageIsUnreachable(t *testing.T) {
	h := newHarness(t)
	adapter := h.build(echo)
	for status, want := range map[int]bool{502: false, 503: false, 429: true} {
		h.Inject(fakeslack.Fault{Call: "auth.test", Status: status, Times: 1})
		if got := adapter.Reachable(h.ctx); got != want || !adapter.Reachable(h.ctx) {
			t.Errorf("reachable is %v at HTTP %d, or false after it", got, status)
		}
	}
}
