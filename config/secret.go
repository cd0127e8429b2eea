package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"puzzlebot/solver/notation"
)

// secret checks a value that is given either directly or as the path of a file.
// It also reports whether one was given at all, right or wrong.
func secret(l *loader, direct, file variable, parse func(string) (string, error)) (value string, given bool) {
	switch {
	case direct.given() && file.given():
		l.failf("%s and %s are both set; keep one", direct.name, file.name)
		return "", true
	case file.given():
		return check(l, file, func(path string) (string, error) {
			text, err := readText(path)
			if err != nil {
				return "", fmt.Errorf("must be the path of a readable file: %w", err)
			}
			if text = tidy(text); text == "" {
				return "", errors.New("names an empty file")
			}
			return parse(text)
		}), true
	default:
		return check(l, direct, parse), direct.given()
	}
}

// readText reads a small file as any editor saves it. Its error leaves out the
// path, which is the secret itself when that was put in a _FILE variable.
func readText(path string) (text string, err error) {
	const limit = 1 << 20
	defer func() {
		if failed, ok := errors.AsType[*fs.PathError](err); ok {
			err = failed.Err
		}
	}()
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(notation.Decode(file), limit+1))
	if len(content) > limit {
		return "", errors.New("it is larger than 1 MiB")
	}
	return string(content), err
}
