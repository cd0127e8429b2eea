package slack

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"
	slackapi "github.com/slack-go/slack"

	"puzzlebot/adapters/internal/fakeslack"
	"puzzlebot/adapters/internal/lenient"
	"puzzlebot/bot/chat"
	"puzzlebot/solver/sharedtest"
)

func TestManifestFitsTheOfficialSchema(t *testing.T) {
	text := sharedtest.Read(t, "platforms/slack-manifest.schema.json")
	// Go's regexp has no lookahead. The schema uses it for domains, of which we have none.
	text = []byte(strings.ReplaceAll(string(text), `(?![\\.\\-])`, ""))
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("manifest.schema.json", lenient.Decode[any](text)); err != nil {
		t.Fatal(err)
	}
	schema, err := compiler.Compile("manifest.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := schema.Validate(lenient.Decode[any]([]byte(Manifest()))); err != nil {
		t.Error(err)
	}
	invalid := strings.Replace(Manifest(), "Solve puzzle", strings.Repeat("long ", 9), 1)
	if schema.Validate(lenient.Decode[any]([]byte(invalid))) == nil {
		t.Error("the schema accepts a shortcut's name that is too long")
	}
}

// The schema accepts misspelt scopes and events, so these are checked by use.
func TestManifestGrantsWhatTheBotUsesAndNoMore(t *testing.T) {
	scopes := lenient.Decode[slackapi.Manifest]([]byte(Manifest())).OAuthConfig.Scopes
	granted := scopes.Bot
	h := newHarness(t)
	h.SetScopes(granted...)
	h.run(func(ctx context.Context, request chat.Request) (chat.Reply, error) {
		if len(request.Attachments) > 0 {
			return describe(ctx, request)
		}
		return picture(), nil
	})
	h.wantText(h.send(draft{Files: []fakeslack.File{gif("1")}}), "heard +GIF89a1")
	for name, way := range entries() {
		if h.ask(way, userText).Image == nil {
			t.Errorf("no picture for a %s", name)
		}
	}
	h.SetChannel(bob(), fakeslack.Object{"is_private": true})
	h.adapter.DiagnoseChannel(h.ctx, "C5")
	h.adapter.DiagnoseChannel(h.ctx, "C6")
	if diff := cmp.Diff(granted, h.ScopesUsed()); diff != "" {
		t.Errorf("scopes (-granted +used):\n%s", diff)
	}
	var optional []string
	for _, scope := range optionalScopes() {
		optional = append(optional, scope.name)
	}
	if diff := cmp.Diff(scopes.BotOptional, slices.Sorted(slices.Values(optional))); diff != "" {
		t.Errorf("optional scopes (-listed +checked):\n%s", diff)
	}
	if diff := cmp.Diff(granted, slices.Sorted(slices.Values(append(firstScopes(), optional...)))); diff != "" {
		t.Errorf("scopes (-granted +checked):\n%s", diff)
	}
}

func TestAnInstallWithTheFirstScopesKeepsWorking(t *testing.T) {
	h := newHarness(t)
	h.SetScopes(firstScopes()...)
	h.run(describe)
	for _, way := range entries() {
		h.wantText(h.ask(way, userText), "heard "+userText)
	}
	h.wantText(h.must(h.Form(h.ctx, ada(), userText)), "heard "+userText)
	wantWords(t, h.must(h.Upload(h.ctx, ada(), "", gif("1").Data)).Text, "files:read")
	answer := h.ask((*server).Mention, "one")
	h.wantText(h.must(h.Edit(h.ctx, ada(), answer, "two")), "heard two")
	h.wantText(h.must(h.Reply(h.ctx, ada(), answer, "hint")), "heard hint []")
	h.wantCalls(usersMethod, 0)
	h.stop()
	h.wantLoggedOnce("level=WARN")
	h.wantLoggedOnce("lacks the scope files:read")
}

func TestManifestOpensEveryEntry(t *testing.T) {
	m := lenient.Decode[slackapi.Manifest]([]byte(Manifest()))
	events := m.Settings.EventSubscriptions.BotEvents
	if !slices.Equal(events, []string{"app_mention", "app_uninstalled", "message.im", "tokens_revoked"}) {
		t.Errorf("events = %q", events)
	}
	commands := m.Features.SlashCommands
	if len(commands) != 1 || commands[0].Command != fakeslack.CommandName || !commands[0].ShouldEscape {
		t.Errorf("commands = %+v", commands)
	}
	shortcuts := m.Features.Shortcuts
	if len(shortcuts) != 1 {
		t.Fatalf("shortcuts = %+v", shortcuts)
	}
	if s := shortcuts[0]; s.CallbackID != fakeslack.ShortcutID || s.Type != slackapi.MessageShortcut {
		t.Errorf("shortcut = %+v", s)
	}
	if !m.Settings.SocketModeEnabled || !m.Settings.Interactivity.IsEnabled {
		t.Error("Socket Mode or interactivity is off")
	}
	// Left out, the second would keep people from writing to the bot.
	wantWords(t, Manifest(), `"messages_tab_enabled": true`, `"messages_tab_read_only_enabled": false`)
}
