// Package config turns the environment and a .env file into checked settings.
// Its errors name the variable and what it needs. They never quote a value,
// because a secret can be pasted into any variable.
package config

import (
	"errors"
	"fmt"
	"log/slog"
	"time"
)

// A Part is a group of settings. Parts combine with |.
type Part uint

// A command loads only the parts it uses, so that a mistake in another does not stop it.
const (
	Solver    Part = 1 << iota // SmallTables
	Bot                        // SearchLimit, Zone and Language
	Store                      // DataDir and DatabaseURL
	Log                        // LogLevel and LogJSON
	HTTP                       // HTTPAddr
	Platforms                  // Discord, Slack and DailyChannels

	// All is every part. It also objects to any line of .env that cannot be read.
	All = ^Part(0)
)

// Config holds the settings. A field is zero if its part was not loaded or its
// variable is wrong.
type Config struct {
	SmallTables bool
	SearchLimit time.Duration
	Zone        *time.Location
	// Language is a tag without a region, such as "ko", or empty if none is set.
	Language string

	DataDir, DatabaseURL string

	LogLevel slog.Level
	LogJSON  bool
	HTTPAddr string

	// A platform without tokens is nil.
	Discord       *Discord
	Slack         *Slack
	DailyChannels []Channel

	// Warnings are likely mistakes that do not stop the program.
	Warnings []string
}

// Load adds the file .env in the working directory to the process's environment
// and reads the given parts. The error joins one error for each mistake, and the
// Config holds whatever was right.
func Load(parts Part) (Config, error) {
	tidyEnvironment()
	l := loader{invalid: map[string]error{}}
	otherErrors := l.loadDotenv(dotenvName)
	if parts&Solver != 0 {
		l.SmallTables = bool(decode[solverEnv](&l).SmallTables)
	}
	if parts&Bot != 0 {
		env := decode[botEnv](&l)
		l.SearchLimit = time.Duration(env.SearchLimit)
		l.Zone = env.Zone.location
		l.Language = string(env.Language)
	}
	if parts&Store != 0 {
		l.loadStore()
	}
	if parts&Log != 0 {
		env := decode[logEnv](&l)
		l.LogLevel = slog.Level(env.Level)
		l.LogJSON = env.Format == "json"
	}
	if parts&HTTP != 0 {
		l.HTTPAddr = string(decode[httpEnv](&l).Addr)
	}
	if parts&Platforms != 0 {
		l.loadPlatforms()
	}
	if parts == All {
		l.Warnings = append(l.Warnings, unknownNames(l.dotenvNames)...)
		l.errs = append(l.errs, otherErrors...)
	}
	return l.Config, errors.Join(l.errs...)
}

// A loader gathers every error, so that they can all be fixed in one go.
type loader struct {
	Config
	errs []error
	// invalid says what is wrong with a variable, by its name. That becomes an
	// error only if the variable's part is loaded.
	invalid map[string]error
	// dotenvNames are all that .env assigns to, even nothing.
	dotenvNames []string
}

func (l *loader) failf(format string, args ...any) {
	l.errs = append(l.errs, fmt.Errorf(format, args...))
}

// loadStore leaves both settings empty if the database's URL is wrong, so that
// SQLite is not taken for the database that was meant.
func (l *loader) loadStore() {
	const name = "PUZZLEBOT_DATABASE_URL"
	env := decode[storeEnv](l)
	url := secret(l, name, env.URL, env.URLFile)
	if url == "" && l.hasSecret(name) {
		return
	}
	l.DatabaseURL = url
	l.DataDir = env.DataDir
}
