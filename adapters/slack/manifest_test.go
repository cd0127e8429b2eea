package slack

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"
	slackapi "github.com/slack-go/slack"

	"puzzlebot/adapters/internal/fakeslack"
)

func TestManifestFitsTheOfficialSchema(t *testing.T) {
	text, err := os.ReadFile("../../../shared/platforms/slack-manifest.schema.json")
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("Slack's manifest schema is not beside the checkout")
	}
	if err != nil {
		t.Fatal(err)
	}
	// Go's regexp has no lookahead. The schema uses it for domains, of which we have none.
	text = []byte(strings.ReplaceAll(string(text), `(?![\\.\\-])`, ""))
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("manifest.schema.json", decode[any](text)); err != nil {
		t.Fatal(err)
	}
	schema, err := compiler.Compile("manifest.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := schema.Validate(decode[any]([]byte(Manifest()))); err != nil {
		t.Error(err)
	}
	spoiled := strings.Replace(Manifest(), "Solve puzzle", strings.Repeat("long ", 9), 1)
	if schema.Validate(decode[any]([]byte(spoiled))) == nil {
		t.Error("the schema accepts a shortcut's name that is too long")
	}
}

// The schema accepts misspelt scopes and events, so these are checked by use.
func TestManifestGrantsWhatTheBotUsesAndNoMore(t *testing.T) {
	granted := decode[slackapi.Manifest]([]byte(Manifest())).OAuthConfig.Scopes.Bot
	r := newRig(t)
	r.SetScopes(granted...)
	r.run(always(picture()))
	for name, way := range entries() {
		if r.ask(way, said).Image == nil {
			t.Errorf("no picture for a %s", name)
		}
	}
	if diff := cmp.Diff(granted, r.ScopesUsed()); diff != "" {
		t.Errorf("scopes (-granted +used):\n%s", diff)
	}
	if diff := cmp.Diff(granted, slices.Sorted(slices.Values(append(requiredScopes(), uploadScope)))); diff != "" {
		t.Errorf("scopes (-granted +checked):\n%s", diff)
	}
}

func TestManifestOpensEveryEntry(t *testing.T) {
	m := decode[slackapi.Manifest]([]byte(Manifest()))
	if events := m.Settings.EventSubscriptions.BotEvents; !slices.Equal(events, []string{"app_mention", "message.im"}) {
		t.Errorf("events = %q", events)
	}
	if commands := m.Features.SlashCommands; len(commands) != 1 || commands[0].Command != fakeslack.CommandName {
		t.Errorf("commands = %+v", commands)
	}
	if s := m.Features.Shortcuts; len(s) != 1 || s[0].CallbackID != fakeslack.ShortcutID || s[0].Type != slackapi.MessageShortcut {
		t.Errorf("shortcuts = %+v", s)
	}
	if !m.Settings.SocketModeEnabled || !m.Settings.Interactivity.IsEnabled {
		t.Error("Socket Mode or interactivity is off")
	}
	// Left out, the second would keep people from writing to the bot.
	wantWords(t, Manifest(), `"messages_tab_enabled": true`, `"messages_tab_read_only_enabled": false`)
}
