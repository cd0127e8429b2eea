package config

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
	"github.com/kelseyhightower/envconfig"
)

// variables is the one list of names and defaults.
type variables struct {
	DiscordToken      variable `envconfig:"DISCORD_TOKEN"`
	DiscordTokenFile  variable `envconfig:"DISCORD_TOKEN_FILE"`
	DiscordAPIURL     variable `envconfig:"DISCORD_API_URL" default:"https://discord.com/api/v10"`
	SlackBotToken     variable `envconfig:"SLACK_BOT_TOKEN"`
	SlackBotTokenFile variable `envconfig:"SLACK_BOT_TOKEN_FILE"`
	SlackAppToken     variable `envconfig:"SLACK_APP_TOKEN"`
	SlackAppTokenFile variable `envconfig:"SLACK_APP_TOKEN_FILE"`
	SlackAPIURL       variable `envconfig:"SLACK_API_URL" default:"https://slack.com/api/"`
	HTTPAddr          variable `envconfig:"PUZZLEBOT_HTTP_ADDR" default:"127.0.0.1:8080"`
	LogLevel          variable `envconfig:"PUZZLEBOT_LOG_LEVEL" default:"info"`
	LogFormat         variable `envconfig:"PUZZLEBOT_LOG_FORMAT" default:"text"`
	SearchLimit       variable `envconfig:"PUZZLEBOT_SEARCH_LIMIT" default:"30s"`
	SmallTables       variable `envconfig:"PUZZLEBOT_SMALL_TABLES" default:"false"`
	Timezone          variable `envconfig:"PUZZLEBOT_TIMEZONE" default:"UTC"`
	DailyChannels     variable `envconfig:"PUZZLEBOT_DAILY_CHANNELS"`
	DataDir           variable `envconfig:"PUZZLEBOT_DATA_DIR" default:"./data"`
	DatabaseURL       variable `envconfig:"PUZZLEBOT_DATABASE_URL"`
	DatabaseURLFile   variable `envconfig:"PUZZLEBOT_DATABASE_URL_FILE"`
}

// A variable is one setting before it is checked.
type variable struct {
	name, text string
	// flaw is set if the variable's line in .env could not be read.
	flaw error
}

// Decode implements envconfig.Decoder.
func (v *variable) Decode(text string) error {
	v.text = text
	return nil
}

func (v variable) given() bool { return v.text != "" || v.flaw != nil }

func names() (all []string) {
	for field := range reflect.TypeFor[variables]().Fields() {
		all = append(all, field.Tag.Get("envconfig"))
	}
	return all
}

func readVariables(flaws []flaw) (variables, error) {
	var all variables
	for i, name := range names() {
		v := variable{name: name}
		if at := slices.IndexFunc(flaws, func(f flaw) bool { return f.variable == name }); at >= 0 {
			v.flaw = flaws[at].err
		}
		reflect.ValueOf(&all).Elem().Field(i).Set(reflect.ValueOf(v))
	}
	return all, envconfig.Process("", &all)
}

// tidyEnvironment cleans the real variables, which `docker run --env-file`
// passes with their quotes, and unsets the empty ones.
func tidyEnvironment() {
	for _, name := range names() {
		// Neither call can fail on a name of ours and a value from the environment.
		if text := tidy(os.Getenv(name)); text != "" {
			_ = os.Setenv(name, text)
		} else {
			_ = os.Unsetenv(name)
		}
	}
}

// tidy removes what copying and pasting leaves around a value: spaces, line
// ends, invisible marks and pairs of quotes.
func tidy(text string) string {
	const quotes = "\"'`“”‘’„«»"
	for {
		text = strings.TrimFunc(text, invisible)
		runes := []rune(text)
		last := len(runes) - 1
		if last < 1 || !strings.ContainsRune(quotes, runes[0]) || !strings.ContainsRune(quotes, runes[last]) {
			return text
		}
		text = text[len(string(runes[0])) : len(text)-len(string(runes[last]))]
	}
}

func invisible(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

// misspellings finds variables such as DISCORD_BOT_TOKEN, whose names are near
// that of a setting that is not set.
func misspellings() (warnings []string) {
	const nearEnough = len("_BOT")
	known := names()
	for _, entry := range os.Environ() {
		name, text, _ := strings.Cut(entry, "=")
		if text == "" || slices.Contains(known, name) {
			continue
		}
		distance := func(setting string) int { return levenshtein.ComputeDistance(strings.ToUpper(name), setting) }
		nearest := slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) })
		if distance(nearest) <= nearEnough && !isSet(nearest) {
			warnings = append(warnings, fmt.Sprintf("%s is not a setting; did you mean %s?", name, nearest))
		}
	}
	return warnings
}

// isSet reports whether the environment has a value for the variable or, if it
// is a secret, for its twin with or without _FILE.
func isSet(name string) bool {
	plain := strings.TrimSuffix(name, "_FILE")
	if slices.Contains(names(), plain+"_FILE") {
		return os.Getenv(plain) != "" || os.Getenv(plain+"_FILE") != ""
	}
	return os.Getenv(name) != ""
}
