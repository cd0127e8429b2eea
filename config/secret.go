package config

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// secret returns the value of the variable name, or that of name_FILE.
func secret[Direct, File ~string](l *loader, name string, direct Direct, file File) string {
	if l.given(name) && l.given(name+"_FILE") {
		l.failf("%s and %[1]s_FILE are both set; keep one", name)
		return ""
	}
	return cmp.Or(string(direct), string(file))
}

// hasSecret reports whether a secret was given in either form, right or wrong.
func (l *loader) hasSecret(name string) bool { return l.given(name) || l.given(name+"_FILE") }

func (l *loader) given(name string) bool { return os.Getenv(name) != "" || l.invalid[name] != nil }

type token string

var scheme = regexp.MustCompile(`^(?i:bot|bearer)[\s\pZ]+`)

// Decode drops the scheme of an Authorization header that was copied along.
func (t *token) Decode(text string) error {
	text = tidy(scheme.ReplaceAllString(text, ""))
	stray := func(r rune) bool { return r <= ' ' || r > '~' || r == '"' || r == '\'' }
	if text == "" || strings.ContainsFunc(text, stray) {
		return errors.New("must hold one token and nothing else: look for a space, a quote or a line break in it")
	}
	*t = token(text)
	return nil
}

// A secretFile is the text of the file that a variable names.
type secretFile string

func (f *secretFile) Decode(path string) error {
	text, err := readText(path)
	if err != nil {
		return fmt.Errorf("must be the path of a readable file: %w", err)
	}
	*f = secretFile(tidy(text))
	if *f == "" {
		return errors.New("names an empty file")
	}
	return nil
}

type tokenFile token

func (t *tokenFile) Decode(path string) error {
	var text secretFile
	if err := text.Decode(path); err != nil {
		return err
	}
	return (*token)(t).Decode(string(text))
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
	decoded := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	content, err := io.ReadAll(io.LimitReader(decoded, limit+1))
	if len(content) > limit {
		return "", errors.New("it is larger than 1 MiB")
	}
	return string(content), err
}
