package config

import (
	"os"
	"strings"
	"testing"
)

// utf16 encodes ASCII text, with no byte-order mark.
func utf16(text string) string { return strings.Join(strings.Split(text, ""), "\x00") + "\x00" }

func TestDotenvForms(t *testing.T) {
	for content, want := range map[string]string{
		"PUZZLEBOT_DATA_DIR=a b":                     "a b",
		"\uFEFFPUZZLEBOT_DATA_DIR=a\r\n":             "a",
		"# comment\rPUZZLEBOT_DATA_DIR=a\r":          "a",
		"  export PUZZLEBOT_DATA_DIR = \"a\"  # why": "a",
		"PUZZLEBOT_DATA_DIR: a":                      "a",
		"PUZZLEBOT_DATA_DIR=“a”":                     "a",
		"PUZZLEBOT_DATA_DIR=a#b":                     "a#b",
		"PUZZLEBOT_DATA_DIR= # none":                 "./data",
		"PUZZLEBOT_DATA_DIR=a\nPUZZLEBOT_DATA_DIR=b": "b",
		"PUZZLEBOT_DATA_DIR=a\nPUZZLEBOT_DATA_DIR=":  "a",
		`PUZZLEBOT_DATA_DIR="C:\new\tables\"`:        `C:\new\tables\`,
		"PUZZLEBOT_DATA_DIR=pa$UNSET_WORD$$":         "pa$UNSET_WORD$$",
		"PUZZLEBOT_DATA_DIR=${ROOT}/a":               "/root/a",
		"PUZZLEBOT_DATA_DIR='$ROOT/a'":               "$ROOT/a",
		"not ours\nKEY=\"open\nPUZZLEBOT_DATA_DIR=a": "a",
		"\xff\xfe" + utf16("PUZZLEBOT_DATA_DIR=a"):   "a",
		`PUZZLEBOT_DATA_DIR="$ROOT/a"`:               "/root/a",
		`PUZZLEBOT_DATA_DIR=C:\new\`:                 `C:\new\`,
		"PUZZLEBOT_DATA_DIR=a # see #2":              "a",
		`PUZZLEBOT_DATA_DIR="a # b"# it's "c"`:       "a # b",
		"PUZZLEBOT_DATA_DIR=Bo's=\"a\"b":             `Bo's="a"b`,
	} {
		isolate(t, "ROOT=/root")
		write(t, ".env", content)
		if got := mustLoad(t, Store).DataDir; got != want {
			t.Errorf("%q gave %q, want %q", content, got, want)
		}
	}
}

func TestRealVariablesWin(t *testing.T) {
	isolate(t, "PUZZLEBOT_DATA_DIR=real", "DISCORD_TOKEN_FILE=token",
		"PUZZLEBOT_HTTP_ADDR=:1", "PUZZLEBOT_LOG_FORMAT=")
	write(t, "token", "real")
	write(t, ".env", `PUZZLEBOT_DATA_DIR=file
DISCORD_TOKEN=file
PUZZLEBOT_HTTP_ADDR='broken
PUZZLEBOT_LOG_FORMAT=json`)
	got := mustLoad(t, All)
	if got.DataDir != "real" || got.Discord.Token != "real" || got.HTTPAddr != ":1" || !got.LogJSON {
		t.Errorf("got %+v", got)
	}
}

func TestBrokenLineIsNamedAndStopsOnlyThoseItConcerns(t *testing.T) {
	for line, want := range map[string]string{
		"s3cret":                      ".env line 2 is not NAME=value",
		"DISCORD_TOKEN s3cret":        ".env line 2 (DISCORD_TOKEN) is not NAME=value",
		`DISCORD_TOKEN="s3cret`:       ".env line 2 (DISCORD_TOKEN) has a quote",
		`DISCORD_TOKEN="s3cret" ab`:   ".env line 2 (DISCORD_TOKEN) has a quote",
		"DISCORD_TOKEN=s3cret\x01":    "DISCORD_TOKEN must hold one token",
		utf16("DISCORD_TOKEN=s3cret"): ".env line 2 (DISCORD_TOKEN) holds zero bytes",
	} {
		isolate(t)
		write(t, ".env", "PUZZLEBOT_SMALL_TABLES=true\n"+line+"\n")
		mustRefuse(t, want)
		if !mustLoad(t, Solver|Store).SmallTables {
			t.Errorf("%q cost the line before it", line)
		}
	}
}

func TestDotenvFolderIsIgnored(t *testing.T) {
	isolate(t, "DISCORD_TOKEN=d")
	if err := os.Mkdir(".env", 0o700); err != nil {
		t.Fatal(err)
	}
	if mustLoad(t, All).Discord == nil {
		t.Error("Discord is missing")
	}
}

func TestExampleNeedsOnlyAToken(t *testing.T) {
	example, err := os.ReadFile("../.env.example")
	if err != nil {
		t.Fatal(err)
	}
	isolate(t, "DISCORD_TOKEN=d")
	defaults := mustLoad(t, All)
	defaults.Language = "en" // which is the bot's own default
	// With the defaults that it shows switched on, it must change nothing.
	uncomment := strings.NewReplacer("#PUZZLEBOT", "PUZZLEBOT", "#DISCORD", "DISCORD", "#SLACK", "SLACK")
	write(t, ".env", uncomment.Replace(string(example)))
	checkConfig(t, defaults, mustLoad(t, All))
}

func FuzzParseLine(f *testing.F) {
	for _, seed := range []string{`A="b" # c`, "export A='$B'", `A="\`, "A: b", "# c", `A="b" c`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, line string) {
		name, value, err := parseLine(line + "s3cret")
		if err != nil && strings.Contains(err.Error(), "s3cret") {
			t.Errorf("the error quotes the line: %v", err)
		}
		if strings.ContainsAny(name, "=\x00") || strings.Contains(value, "\x00") || name == "" && value != "" {
			t.Errorf("%q=%q cannot be set", name, value)
		}
	})
}
