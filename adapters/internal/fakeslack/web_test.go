package fakeslack

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"puzzlebot/adapters/internal/fakechat"
)

func TestRefusesTheWrongTokenScopeOrChannel(t *testing.T) {
	c := newClient(t)
	post := func(token, channel string) result {
		return c.api("chat.postMessage", token, "channel", channel, "text", "a")
	}
	c.wantError(post(BotToken, "C5"), "")
	c.wantError(post("", "C5"), "not_authed")
	c.wantError(post("xoxb-other", "C5"), "invalid_auth")
	c.wantError(post(AppToken, "C5"), "not_allowed_token_type")
	c.wantError(c.api("apps.connections.open", BotToken), "not_allowed_token_type")
	c.wantError(post(BotToken, "5"), "channel_not_found")
	c.wantError(c.api("conversations.replies", BotToken, "channel", "C5"), "missing_scope")
	c.Leave(fakechat.Person{Channel: "5"})
	c.wantError(post(BotToken, "C5"), "not_in_channel")
	c.SetScopes("commands")
	c.wantError(post(BotToken, "C6"), "missing_scope")
}

func TestRejectsInvalidMessages(t *testing.T) {
	long := func(n int) string { return strings.Repeat("x", n) }
	section := func(text string) string {
		return fmt.Sprintf(`{"type":"section","text":{"type":"mrkdwn","text":%q}}`, text)
	}
	button := func(label, value string) string {
		return fmt.Sprintf(`{"type":"button","action_id":"a","value":%q,"text":{"type":"plain_text","text":%q}}`, value, label)
	}
	actions := func(elements string) string { return `{"type":"actions","block_id":"b","elements":[` + elements + `]}` }
	for _, test := range []struct{ violation, text, blocks string }{
		{"text has 0", "", section("a")},
		{"text has 4001", long(4001), section("a")},
		{"pings", "<!here>", section("a")},
		{"pings", "a", section("<@U1>")},
		{"pings", "a", section("@channel")},
		{"section has 0", "a", section("")},
		{"section has 3001", "a", section(long(3001))},
		{"more than 50", "a", strings.Repeat(section("a")+",", 50) + section("a")},
		{"label has 0", "a", actions(button("", "v"))},
		{"label has 76", "a", actions(button(long(76), "v"))},
		{"value has 2001", "a", actions(button("1", long(2001)))},
		{`action_id "a" is repeated`, "a", actions(button("1", "v") + "," + button("2", "w"))},
		{`block_id "b" is repeated`, "a", actions(button("1", "v")) + "," + actions(button("2", "w"))},
		{"0 elements", "a", actions("")},
		{"26 elements", "a", actions(strings.Repeat(button("1", "v")+",", 25) + button("1", "v"))},
		{"alt_text has 0", "a", `{"type":"image","slack_file":{"id":"F1"}}`},
		{"no url", "a", `{"type":"image","alt_text":"a","slack_file":{"id":"F1","url":"u"}}`},
		{
			"not a run of text", "a",
			`{"type":"rich_text","elements":[{"type":"rich_text_section","elements":[{"type":"broadcast"}]}]}`,
		},
		{"unknown block", "a", `{"type":"hologram"}`},
	} {
		t.Run(test.violation, func(t *testing.T) {
			c := newClient(t)
			blocks := "[" + test.blocks + "]"
			posted := c.api("chat.postMessage", BotToken, "channel", "C5", "text", test.text, "blocks", blocks)
			c.wantError(posted, "invalid_blocks")
			c.wantViolation(test.violation)
		})
	}
}

func TestNoticesADuplicatePost(t *testing.T) {
	c := newClient(t)
	for range 2 {
		c.api("chat.postMessage", BotToken, "channel", "C5", "text", "a",
			"blocks", `[{"type":"section","block_id":"b","text":{"type":"plain_text","text":"a"}}]`)
	}
	c.wantViolation("posted twice")
}

func TestAnEphemeralMessageCannotBeUpdated(t *testing.T) {
	c := newClient(t)
	ts := c.api("chat.postEphemeral", BotToken, "channel", "C5", "user", "U1", "text", "a").MessageTS
	c.wantError(c.api("chat.update", BotToken, "channel", "C5", "ts", ts, "text", "b"), "message_not_found")
}

func TestAnUploadTakesThreeStepsAndSomeTime(t *testing.T) {
	const gif = "GIF89a"
	c := newClient(t)
	f := c.api("files.getUploadURLExternal", BotToken, "filename", "a.gif", "length", "6")
	complete := func() result {
		return c.api("files.completeUploadExternal", BotToken, "files", `[{"id":"`+f.FileID+`"}]`)
	}
	show := func() result {
		return c.api("chat.postMessage", BotToken, "channel", "C5", "text", "a",
			"blocks", `[{"type":"image","alt_text":"a","slack_file":{"id":"`+f.FileID+`"}}]`)
	}
	c.post(f.UploadURL, "image/gif", gif+"too much")
	c.wantViolation("not been announced")
	c.wantError(c.post(f.UploadURL, "image/gif", gif), "")
	show()
	c.wantViolation("not a completed upload")
	c.wantError(complete(), "")
	complete()
	c.wantViolation("completed twice")
	c.wantError(show(), "invalid_blocks")
	c.wantError(show(), "")
}

func TestOnlyRichTextReplacesRichText(t *testing.T) {
	const rich = `[{"type":"rich_text","elements":[{"type":"rich_text_section","elements":[{"type":"text","text":"a"}]}]}]`
	c := newClient(t)
	ts := c.api("chat.postMessage", BotToken, "channel", "C5", "text", "a", "blocks", rich).TS
	c.wantError(c.api("chat.update", BotToken, "channel", "C5", "ts", ts, "text", "b"), "block_mismatch")
	c.wantError(c.api("chat.update", BotToken, "channel", "C5", "ts", ts, "text", "b", "blocks", rich), "")
}

func TestAViewMustBeValidAndUseItsTriggerOnceAndInTime(t *testing.T) {
	const valid = `{"type":"modal","title":{"type":"plain_text","text":"T"},
		"submit":{"type":"plain_text","text":"S"},"private_metadata":"M",
		"blocks":[{"type":"input","block_id":"b","label":{"type":"plain_text","text":"L"},
			"element":{"type":"plain_text_input","action_id":"a"}}]}`
	c := newClient(t).connect()
	trigger := func(life time.Duration) string {
		c.SetTriggerLife(life)
		f, _ := c.hearCommand("")
		c.ack(f, nil)
		return f.Payload.Trigger
	}
	open := func(trigger, view string) result {
		return c.api("views.open", BotToken, "trigger_id", trigger, "view", view)
	}
	c.wantError(open("1.2.3", valid), "invalid_trigger_id")
	c.wantError(open(trigger(0), valid), "expired_trigger_id")

	fresh := trigger(time.Minute)
	for violation, change := range map[string][2]string{
		"title has 25":              {`"T"`, `"` + strings.Repeat("판", 25) + `"`},
		"private_metadata has 3001": {`"M"`, `"` + strings.Repeat("x", 3001) + `"`},
		"submit must be":            {`"submit"`, `"close"`},
		"label must be plain_text":  {`"plain_text","text":"L"`, `"mrkdwn","text":"L"`},
	} {
		c.wantError(open(fresh, strings.Replace(valid, change[0], change[1], 1)), "invalid_arguments")
		c.wantViolation(violation)
	}
	c.wantError(open(fresh, valid), "")
	c.wantError(open(fresh, valid), "exchanged_trigger_id")
	c.wantViolation("used twice")
}

func TestADownloadWithoutTheTokenOrTheScopeIsASignInPage(t *testing.T) {
	c := newClient(t)
	var address string
	c.mu.Update(func() { address, _ = c.share(File{Data: []byte("pixels")})["url_private"].(string) })
	want := func(token, start string) {
		t.Helper()
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
		c.check(err)
		request.Header.Set("Authorization", "Bearer "+token)
		response, err := c.http.Client().Do(request)
		c.check(err)
		defer response.Body.Close()
		body, _ := io.ReadAll(response.Body)
		if response.StatusCode != http.StatusOK || !strings.HasPrefix(string(body), start) {
			t.Errorf("got %d %q, want 200 %q", response.StatusCode, body, start)
		}
	}
	want(BotToken, "pixels")
	want(AppToken, "<!DOCTYPE html>")
	c.SetScopes("commands")
	want(BotToken, "<!DOCTYPE html>")
}
