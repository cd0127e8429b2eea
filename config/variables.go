package config

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kelseyhightower/envconfig"
)

// These structs are the one list of names and defaults.
type (
	solverEnv struct {
		SmallTables boolean `envconfig:"PUZZLEBOT_SMALL_TABLES" default:"false"`
	}
	botEnv struct {
		SearchLimit duration    `envconfig:"PUZZLEBOT_SEARCH_LIMIT" default:"30s"`
		Zone        timeZone    `envconfig:"PUZZLEBOT_TIMEZONE" default:"UTC"`
		Language    languageTag `envconfig:"PUZZLEBOT_LANGUAGE"`
	}
	storeEnv struct {
		URL     string     `envconfig:"PUZZLEBOT_DATABASE_URL"`
		URLFile secretFile `envconfig:"PUZZLEBOT_DATABASE_URL_FILE"`
		DataDir string     `envconfig:"PUZZLEBOT_DATA_DIR" default:"./data"`
	}
	logEnv struct {
		Level  logLevel  `envconfig:"PUZZLEBOT_LOG_LEVEL" default:"info"`
		Format logFormat `envconfig:"PUZZLEBOT_LOG_FORMAT" default:"text"`
	}
	httpEnv struct {
		Addr address `envconfig:"PUZZLEBOT_HTTP_ADDR" default:"127.0.0.1:8080"`
	}
	discordEnv struct {
		Token     token     `envconfig:"DISCORD_TOKEN"`
		TokenFile tokenFile `envconfig:"DISCORD_TOKEN_FILE"`
		APIURL    baseURL   `envconfig:"DISCORD_API_URL" default:"https://discord.com/api/v10"`
	}
	slackEnv struct {
		BotToken     token     `envconfig:"SLACK_BOT_TOKEN"`
		BotTokenFile tokenFile `envconfig:"SLACK_BOT_TOKEN_FILE"`
		AppToken     token     `envconfig:"SLACK_APP_TOKEN"`
		AppTokenFile tokenFile `envconfig:"SLACK_APP_TOKEN_FILE"`
		APIURL       baseURL   `envconfig:"SLACK_API_URL" default:"https://slack.com/api/"`
	}
	dailyEnv struct {
		Channels channelList `envconfig:"PUZZLEBOT_DAILY_CHANNELS"`
	}
)

func names() (all []string) {
	groups := []any{discordEnv{}, slackEnv{}, dailyEnv{}, solverEnv{}, botEnv{}, storeEnv{}, logEnv{}, httpEnv{}}
	for _, env := range groups {
		for field := range reflect.TypeOf(env).Fields() {
			all = append(all, field.Tag.Get("envconfig"))
		}
	}
	return all
}

// decode reads one of the structs above. envconfig stops at the first wrong
// value, so that one is set aside while the rest are read.
func decode[Env any](l *loader) (env Env) {
	err := envconfig.Process("", &env)
	if wrong, ok := errors.AsType[*envconfig.ParseError](err); ok {
		l.invalid[wrong.KeyName] = fmt.Errorf("%s %w", wrong.KeyName, wrong.Err) // the ParseError quotes the value
		_ = os.Unsetenv(wrong.KeyName)
		defer os.Setenv(wrong.KeyName, wrong.Value)
		return decode[Env](l)
	}
	for field, value := range reflect.ValueOf(&env).Elem().Fields() {
		if err := l.invalid[field.Tag.Get("envconfig")]; err != nil {
			l.errs = append(l.errs, err)
			value.SetZero() // its default is not what the operator asked for
		}
	}
	return env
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
		first, firstSize := utf8.DecodeRuneInString(text)
		last, lastSize := utf8.DecodeLastRuneInString(text[firstSize:])
		if !strings.ContainsRune(quotes, first) || !strings.ContainsRune(quotes, last) {
			return text
		}
		text = text[firstSize : len(text)-lastSize]
	}
}

func invisible(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

// isSet reports whether the environment has a value for the variable or, if it
// is a secret, for its twin with or without _FILE.
func isSet(name string) bool {
	plain := strings.TrimSuffix(name, "_FILE")
	if slices.Contains(names(), plain+"_FILE") {
		return os.Getenv(plain) != "" || os.Getenv(plain+"_FILE") != ""
	}
	return os.Getenv(name) != ""
}
