package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
)

// The libraries for this file take $ and \ for escapes, and so would cut a
// password such as pa$WORD short and put a line break in "C:\new".

const dotenvName = ".env"

var (
	lineEnd    = regexp.MustCompile(`\r\n?|\n`)
	assignment = regexp.MustCompile(`^(?:export\s+)?([A-Za-z_][\w.]*)[\s\pZ]*(?:=|:\s|:$)[\s\pZ]*(.*)$`)
	comment    = regexp.MustCompile(`(?:^|[\s\pZ]+)#.*`)
	reference  = regexp.MustCompile(`\$\w+|\$\{\w+\}`)
	word       = regexp.MustCompile(`\w+`)
)

// loadDotenv sets the file's variables that the environment lacks. It reads
// each line by itself, so that a broken one can be named and costs no other.
// It returns the errors that concern no particular setting.
func (l *loader) loadDotenv(path string) (errs []error) {
	// A folder of this name is usually a Python environment.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	text, err := readText(path)
	if err != nil {
		return []error{fmt.Errorf("%s cannot be read: %w", path, err)}
	}
	overridden := namesInUse()
	for i, line := range lineEnd.Split(text, -1) {
		name, value, err := parseLine(line)
		if err != nil {
			name = settingIn(line)
		}
		l.dotenvNames = append(l.dotenvNames, name)
		switch {
		case slices.Contains(overridden, name):
		case err != nil && name == "":
			errs = append(errs, fmt.Errorf("%s line %d %w", path, i+1, err))
		case err != nil:
			l.invalid[name] = cmp.Or(l.invalid[name], fmt.Errorf("%s line %d (%s) %w", path, i+1, name, err))
		case value != "":
			_ = os.Setenv(name, value) // parseLine lets through nothing that Setenv refuses
		}
	}
	return errs
}

// namesInUse lists the variables that have a value, and both forms of a secret that has one.
func namesInUse() []string {
	inUse := slices.DeleteFunc(names(), func(name string) bool { return !isSet(name) })
	for _, entry := range os.Environ() {
		if name, value, _ := strings.Cut(entry, "="); value != "" {
			inUse = append(inUse, name)
		}
	}
	return inUse
}

// parseLine returns no name for an empty line or a comment. Its errors never quote the line.
func parseLine(line string) (name, value string, err error) {
	line = strings.TrimFunc(line, invisible)
	if line == "" || line[0] == '#' {
		return "", "", nil
	}
	if strings.Contains(line, "\x00") {
		return "", "", errors.New("holds zero bytes: save the file as UTF-8")
	}
	parts := assignment.FindStringSubmatch(line)
	if parts == nil {
		return "", "", errors.New("is not NAME=value or a comment that starts with #")
	}
	value, err = parseValue(parts[2])
	return parts[1], tidy(value), err
}

// parseValue drops one pair of quotes and a comment, and expands variables outside single quotes.
func parseValue(text string) (string, error) {
	if !strings.HasPrefix(text, `'`) && !strings.HasPrefix(text, `"`) {
		return expand(withoutComment(text)), nil
	}
	quote := text[:1]
	value, rest, closed := strings.Cut(text[1:], quote)
	if !closed || withoutComment(rest) != "" {
		return "", errors.New("has a quote that is not closed, or text after the closing one")
	}
	if quote == `'` {
		return value, nil
	}
	return expand(value), nil
}

func withoutComment(text string) string { return comment.ReplaceAllString(text, "") }

// expand leaves a reference to an unset variable as it was typed.
func expand(text string) string {
	return reference.ReplaceAllStringFunc(text, func(typed string) string {
		if value, ok := os.LookupEnv(strings.Trim(typed, "${}")); ok {
			return value
		}
		return typed
	})
}

// settingIn returns the first setting that a broken line names, if any.
func settingIn(line string) string {
	known := names()
	for _, name := range word.FindAllString(strings.ReplaceAll(line, "\x00", ""), -1) {
		if slices.Contains(known, name) {
			return name
		}
	}
	return ""
}
