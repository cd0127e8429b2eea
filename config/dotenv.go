package config

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/joho/godotenv"
)

const dotenvName = ".env"

// A flaw is a line of .env that could not be read.
type flaw struct {
	variable string // the setting that the line is about, if any
	err      error
}

// loadDotenv sets the file's variables that the environment lacks. It reads
// each line by itself, so that a broken one can be named and costs no other.
func loadDotenv(path string) (flaws []flaw) {
	// A folder of this name is usually a Python environment.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	text, err := readText(path)
	if err != nil {
		return []flaw{{err: fmt.Errorf("%s cannot be read: %w", path, err)}}
	}
	overridden := slices.DeleteFunc(names(), func(name string) bool { return !isSet(name) })
	for _, entry := range os.Environ() {
		if name, value, _ := strings.Cut(entry, "="); value != "" {
			overridden = append(overridden, name)
		}
	}
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		name, value, err := parseLine(line)
		if err != nil {
			name = settingIn(line)
		}
		switch {
		case slices.Contains(overridden, name):
		case err != nil:
			flaws = append(flaws, newFlaw(path, i+1, name, err))
		case value != "":
			_ = os.Setenv(name, value) // parseLine lets through nothing that Setenv refuses
		}
	}
	return flaws
}

func newFlaw(path string, line int, setting string, cause error) flaw {
	place := fmt.Sprintf("%s line %d", path, line)
	if setting != "" {
		place += " (" + setting + ")"
	}
	return flaw{setting, fmt.Errorf("%s %w", place, cause)}
}

var (
	assignment = regexp.MustCompile(`^(?:export\s+)?([A-Za-z_][\w.]*)[\s\pZ]*(?:=|:\s|:$)[\s\pZ]*(.*)$`)
	reference  = regexp.MustCompile(`\$\w+|\$\{\w+\}`)
	word       = regexp.MustCompile(`\w+`)
)

// parseLine returns no name for an empty line or a comment. It words its own
// errors, because godotenv's quote the line.
func parseLine(line string) (name, value string, err error) {
	line = strings.TrimFunc(line, invisible)
	if line == "" || line[0] == '#' {
		return "", "", nil
	}
	parts := assignment.FindStringSubmatch(line)
	if parts == nil || strings.ContainsAny(line, "\x00\x01") {
		return "", "", errors.New("is not NAME=value or a comment that starts with #")
	}
	name, value = parts[1], parts[2]
	if strings.HasPrefix(value, "#") {
		return name, "", nil
	}
	// Left to godotenv, "C:\new" would gain a line break and pa$WORD would lose its end.
	hide, reveal := strings.NewReplacer(`\`, "\x00", "$", "\x01"), strings.NewReplacer("\x00", `\`, "\x01", "$")
	parsed, err := godotenv.Unmarshal("value=" + hide.Replace(value))
	if err != nil || len(parsed) != 1 {
		return "", "", errors.New("has a quote that is not closed, or text after the closing one")
	}
	literal := strings.HasPrefix(value, "'")
	if value = reveal.Replace(parsed["value"]); !literal {
		value = reference.ReplaceAllStringFunc(value, expand)
	}
	return name, tidy(value), nil
}

// expand leaves a reference to an unset variable as it was typed.
func expand(reference string) string {
	if value, ok := os.LookupEnv(strings.Trim(reference, "${}")); ok {
		return value
	}
	return reference
}

func settingIn(line string) string {
	known := names()
	for _, name := range word.FindAllString(line, -1) {
		if slices.Contains(known, name) {
			return name
		}
	}
	return ""
}
