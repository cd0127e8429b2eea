package config

import (
	"log/slog"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// isolate starts a test in an empty folder with only the given NAME=value settings.
func isolate(t *testing.T, settings ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for _, name := range names() {
		t.Setenv(name, "")
	}
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, prefix) {
			t.Setenv(name, "") // so that it is put back
			os.Unsetenv(name)
		}
	}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		t.Setenv(name, value)
	}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func mustLoad(t *testing.T, parts Part) Config {
	t.Helper()
	config, err := Load(parts)
	if err != nil {
		t.Fatal(err)
	}
	return config
}

// mustRefuse also checks that no value holding "s3cret" is repeated.
func mustRefuse(t *testing.T, want string) Config {
	t.Helper()
	config, err := Load(All)
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "s3cret") {
		t.Errorf("got the error %v, want one with %q and no secret", err, want)
	}
	return config
}

func checkConfig(t *testing.T, want, got Config) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmp.Transformer("name", (*time.Location).String)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestDefaults(t *testing.T) {
	isolate(t, "DISCORD_TOKEN=d", "SLACK_BOT_TOKEN=xoxb-1", "SLACK_APP_TOKEN=xapp-1",
		"PUZZLEBOT_LOG_LEVEL= ", `PUZZLEBOT_DATA_DIR=""`)
	checkConfig(t, Config{
		SearchLimit: 30 * time.Second, Zone: time.UTC, DataDir: "./data", HTTPAddr: "127.0.0.1:8080",
		Discord: &Discord{"d", "https://discord.com/api/v10"},
		Slack:   &Slack{"xoxb-1", "xapp-1", "https://slack.com/api/"},
	}, mustLoad(t, All))
}

func TestEverySetting(t *testing.T) {
	isolate(t, "DISCORD_TOKEN=d", "DISCORD_API_URL=http://127.0.0.1:1/api/",
		"SLACK_BOT_TOKEN=xoxb-1", "SLACK_APP_TOKEN=xapp-1", "SLACK_API_URL=http://127.0.0.1:2/api",
		"PUZZLEBOT_HTTP_ADDR=:9", "PUZZLEBOT_LOG_LEVEL=Warning", "PUZZLEBOT_LOG_FORMAT=JSON",
		"PUZZLEBOT_SEARCH_LIMIT=90", "PUZZLEBOT_SMALL_TABLES=yes", "PUZZLEBOT_TIMEZONE=Asia/Kolkata",
		"PUZZLEBOT_DAILY_CHANNELS=discord:123, Slack: C456;discord:123,",
		"PUZZLEBOT_DATA_DIR=/var/my data", "PUZZLEBOT_DATABASE_URL=postgres://db/bot")
	checkConfig(t, Config{
		SmallTables: true, SearchLimit: 90 * time.Second, Zone: time.FixedZone("Asia/Kolkata", 0),
		DataDir: "/var/my data", DatabaseURL: "postgres://db/bot",
		LogLevel: slog.LevelWarn, LogJSON: true, HTTPAddr: ":9",
		Discord:       &Discord{"d", "http://127.0.0.1:1/api"},
		Slack:         &Slack{"xoxb-1", "xapp-1", "http://127.0.0.1:2/api/"},
		DailyChannels: []Channel{{"discord", "123"}, {"slack", "C456"}},
	}, mustLoad(t, All))
}

func TestLanguageForms(t *testing.T) {
	for _, text := range []string{"ko", "KO", "ko-KR", "ko_KR", "ko_KR.UTF-8", "kor"} {
		isolate(t, "PUZZLEBOT_LANGUAGE="+text)
		if got := mustLoad(t, Bot).Language; got != "ko" {
			t.Errorf("%q gave %q", text, got)
		}
	}
}

func TestTokensAreForgiven(t *testing.T) {
	for _, text := range []string{
		" a.b-c ", `"a.b-c"`, "'a.b-c'\r\n", "\uFEFFa.b-c", "“a.b-c”\u200b", "a.b-c\u00a0",
		"Bot a.b-c", `"bot  a.b-c"`, `Bot "a.b-c"`,
	} {
		isolate(t, "DISCORD_TOKEN="+text)
		if got := mustLoad(t, Platforms).Discord.Token; got != "a.b-c" {
			t.Errorf("%q gave %q", text, got)
		}
		isolate(t, "DISCORD_TOKEN_FILE=token")
		write(t, "token", text)
		if got := mustLoad(t, Platforms).Discord.Token; got != "a.b-c" {
			t.Errorf("a file of %q gave %q", text, got)
		}
	}
}

func TestMistakesNameTheVariableAndNotItsValue(t *testing.T) {
	for want, settings := range map[string][]string{
		"set DISCORD_TOKEN, or SLACK_BOT_TOKEN and SLACK_APP_TOKEN": {},

		"SLACK_APP_TOKEN is not set":                   {"SLACK_BOT_TOKEN=xoxb-s3cret", "DISCORD_TOKEN=d"},
		"SLACK_BOT_TOKEN is not set":                   {"SLACK_APP_TOKEN=xapp-s3cret"},
		"are swapped":                                  {"SLACK_BOT_TOKEN=xapp-s3cret", "SLACK_APP_TOKEN=xoxb-s3cret"},
		"belongs in SLACK_APP_TOKEN":                   {"SLACK_BOT_TOKEN=xapp-s3cret"},
		"belongs in SLACK_BOT_TOKEN":                   {"SLACK_APP_TOKEN=xoxb-s3cret"},
		"DISCORD_TOKEN holds a Slack token":            {"DISCORD_TOKEN=xoxb-s3cret"},
		"DISCORD_TOKEN must hold one token":            {"DISCORD_TOKEN=s3cret\nmore"},
		"DISCORD_TOKEN_FILE are both set":              {"DISCORD_TOKEN=s3cret", "DISCORD_TOKEN_FILE=token"},
		"DISCORD_TOKEN_FILE must be the path":          {"DISCORD_TOKEN_FILE=s3cret"},
		"DISCORD_TOKEN_FILE names an empty file":       {"DISCORD_TOKEN_FILE=" + os.DevNull},
		"PUZZLEBOT_DATABASE_URL_FILE must be the path": {"PUZZLEBOT_DATABASE_URL_FILE=."},
		"DISCORD_API_URL must":                         {"DISCORD_TOKEN=d", "DISCORD_API_URL=s3cret/api"},
		"PUZZLEBOT_HTTP_ADDR must":                     {"PUZZLEBOT_HTTP_ADDR=s3cret:99999"},
		"PUZZLEBOT_LOG_LEVEL must":                     {"PUZZLEBOT_LOG_LEVEL=s3cret"},
		"PUZZLEBOT_LOG_FORMAT must":                    {"PUZZLEBOT_LOG_FORMAT=s3cret"},
		"PUZZLEBOT_SEARCH_LIMIT must":                  {"PUZZLEBOT_SEARCH_LIMIT=0"},
		"PUZZLEBOT_SMALL_TABLES must":                  {"PUZZLEBOT_SMALL_TABLES=s3cret"},
		"PUZZLEBOT_TIMEZONE must":                      {"PUZZLEBOT_TIMEZONE=s3cret"},
		"PUZZLEBOT_LANGUAGE must":                      {"PUZZLEBOT_LANGUAGE=s3cret"},
		"entry 2 is not one":                           {"PUZZLEBOT_DAILY_CHANNELS=discord:1,slack:#s3cret"},
	} {
		t.Run(want, func(t *testing.T) {
			isolate(t, settings...)
			mustRefuse(t, want)
		})
	}
}

func TestEveryMistakeIsReportedBesideWhatWasRight(t *testing.T) {
	isolate(t, "DISCORD_TOKEN=d", "PUZZLEBOT_LOG_LEVEL=loud", "PUZZLEBOT_DATABASE_URL_FILE=absent")
	mustRefuse(t, "PUZZLEBOT_LOG_LEVEL")
	config := mustRefuse(t, "PUZZLEBOT_DATABASE_URL_FILE")
	if config.Discord == nil || config.DataDir != "" {
		t.Errorf("want Discord and no store, got %+v", config)
	}
}

func TestWrongValuesInOnePartAreAllReportedAndLeftZero(t *testing.T) {
	isolate(t, "PUZZLEBOT_SEARCH_LIMIT=soon", "PUZZLEBOT_TIMEZONE=Mars", "DISCORD_TOKEN=d", "DISCORD_API_URL=proxy")
	mustRefuse(t, "PUZZLEBOT_SEARCH_LIMIT must")
	mustRefuse(t, "PUZZLEBOT_TIMEZONE must")
	config := mustRefuse(t, "DISCORD_API_URL must")
	if config.SearchLimit != 0 || config.Zone != nil || config.Discord != nil {
		t.Errorf("a default stands in for a wrong value: %+v", config)
	}
}

func TestMistakeInAnotherPartIsIgnored(t *testing.T) {
	isolate(t, "PUZZLEBOT_SMALL_TABLES=1", "PUZZLEBOT_TIMEZONE=Mars", "SLACK_BOT_TOKEN_FILE=absent")
	checkConfig(t, Config{SmallTables: true}, mustLoad(t, Solver))
}

func TestWarnings(t *testing.T) {
	isolate(t, "DISCORD_TOKEN=d", "PUZZLEBOT_DAILY_CHANNELS=slack:C1",
		"PUZZLEBOT_TIME_ZONE=UTC", "PUZZLEBOT_SERVICE_HOST=h")
	config := mustLoad(t, All)
	want := []string{
		"PUZZLEBOT_DAILY_CHANNELS names slack:C1, which gets no post because that platform has no token",
		"PUZZLEBOT_TIME_ZONE is not a setting; did you mean PUZZLEBOT_TIMEZONE?",
	}
	if diff := cmp.Diff(want, config.Warnings); diff != "" || len(config.DailyChannels) > 0 {
		t.Errorf("channels %v, warnings (-want +got):\n%s", config.DailyChannels, diff)
	}
}

func TestUnknownNames(t *testing.T) {
	const noIdea = "; docs/operations.md lists them"
	for entry, want := range map[string]string{
		"PUZZLEBOT_LOGLEVEL=s3cret":      "; did you mean PUZZLEBOT_LOG_LEVEL?",
		"PUZZLEBOT_TZ=s3cret":            "; did you mean PUZZLEBOT_TIMEZONE?",
		"PUZZLEBOT_DB_URL=s3cret":        "; did you mean PUZZLEBOT_DATABASE_URL?",
		"PUZZLEBOT_CHANNELS=s3cret":      "; did you mean PUZZLEBOT_DAILY_CHANNELS?",
		"PUZZLEBOT_DISCORD_TOKEN=s3cret": "; did you mean DISCORD_TOKEN?",
		"PUZZLEBOT_DATADIR=":             "; did you mean PUZZLEBOT_DATA_DIR?",
		"PUZZLEBOT_PORT=8080":            noIdea,
		"PUZZLEBOT_DAILY_TIME=09:00":     noIdea,
		"SLACK_BOT_TOKENS=s3cret":        "; did you mean SLACK_BOT_TOKEN?",

		"DISCORD_BOT_TOKEN=beside the right name": "",
		"TIMEZONE=another program's":              "",
		"PUZZLEBOT_PORT=tcp://127.0.0.1:8080":     "",
		"PUZZLEBOT_PORT_8080_TCP_PROTO=tcp":       "",
	} {
		name, _, _ := strings.Cut(entry, "=")
		if want != "" {
			want = name + " is not a setting" + want
		}
		for place, set := range map[string]func(*testing.T){
			"environment": func(t *testing.T) { isolate(t, "DISCORD_TOKEN=d", entry) },
			".env": func(t *testing.T) {
				isolate(t, "DISCORD_TOKEN=d", name+"=")
				os.Unsetenv(name)
				write(t, ".env", entry+"\n"+entry)
			},
		} {
			t.Run(name+" in "+place, func(t *testing.T) {
				set(t)
				if got := strings.Join(mustLoad(t, All).Warnings, "\n"); got != want {
					t.Errorf("got %q, want %q", got, want)
				}
			})
		}
	}
}

func TestEveryVariableIsDocumented(t *testing.T) {
	for _, path := range []string{"../docs/operations.md", "../.env.example"} {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range names() {
			if !strings.Contains(string(text), strings.TrimSuffix(name, "_FILE")) {
				t.Errorf("%s lacks %s", path, name)
			}
		}
	}
}
