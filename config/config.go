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
	Bot                        // SearchLimit and Zone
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
	flaws := loadDotenv(dotenvName)
	v, err := readVariables(flaws)
	if err != nil {
		return Config{}, err
	}
	var l loader
	if parts&Solver != 0 {
		l.SmallTables = check(&l, v.SmallTables, parseSwitch)
	}
	if parts&Bot != 0 {
		l.SearchLimit = check(&l, v.SearchLimit, parseLimit)
		l.Zone = check(&l, v.Timezone, parseZone)
	}
	if parts&Store != 0 {
		l.loadStore(v)
	}
	if parts&Log != 0 {
		l.LogLevel = check(&l, v.LogLevel, parseLevel)
		l.LogJSON = check(&l, v.LogFormat, parseFormat)
	}
	if parts&HTTP != 0 {
		l.HTTPAddr = check(&l, v.HTTPAddr, parseAddress)
	}
	if parts&Platforms != 0 {
		l.loadPlatforms(v)
	}
	if parts == All {
		l.Warnings = append(l.Warnings, misspellings()...)
		for _, flaw := range flaws {
			if flaw.variable == "" {
				l.mistakes = append(l.mistakes, flaw.err)
			}
		}
	}
	return l.Config, errors.Join(l.mistakes...)
}

// A loader gathers every mistake, so that they can all be mended in one go.
type loader struct {
	Config
	mistakes []error
}

func (l *loader) failf(format string, args ...any) {
	l.mistakes = append(l.mistakes, fmt.Errorf(format, args...))
}

// check parses a variable that is set. The error of parse completes a sentence
// that begins with the variable's name.
func check[T any](l *loader, v variable, parse func(string) (T, error)) (value T) {
	if v.flaw != nil {
		l.mistakes = append(l.mistakes, v.flaw)
		return value
	}
	if v.text == "" {
		return value
	}
	parsed, err := parse(v.text)
	if err != nil {
		l.failf("%s %w", v.name, err)
		return value
	}
	return parsed
}

// loadStore leaves both settings empty after a mistake in the database's
// address, lest SQLite be taken for the database that was meant.
func (l *loader) loadStore(v variables) {
	url, given := secret(l, v.DatabaseURL, v.DatabaseURLFile, verbatim)
	dir := check(l, v.DataDir, verbatim)
	if url != "" || !given {
		l.DatabaseURL, l.DataDir = url, dir
	}
}
