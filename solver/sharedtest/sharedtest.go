// Package sharedtest gives tests the files of ../shared, the folder of
// third-party reference data that may lie beside the checkout. Files are named
// from that folder, with slashes, as in "data/forms.jsonl".
package sharedtest

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

// Reason is why a test is skipped when its file is missing.
const Reason = "needs a file of the reference folder ../shared"

// Path returns the path of a file or folder, and skips the test if it is missing.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	path, err := Find(name)
	if errors.Is(err, fs.ErrNotExist) {
		tb.Log(err)
		tb.Skip(Reason)
	}
	if err != nil {
		tb.Fatal(err)
	}
	return path
}

// Read returns the contents of a file, and skips the test if it is missing.
func Read(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(Path(tb, name))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// Find is Path for a test that can go on without the file. Its error is then fs.ErrNotExist.
func Find(name string) (string, error) {
	root, err := moduleRoot()
	if err != nil {
		return "", err
	}
	path := filepath.Join(root, "..", "shared", name)
	if _, err := os.Stat(path); err != nil {
		return "", err
	}
	return path, nil
}

func moduleRoot() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir, nil
		}
	}
	return "", errors.New("the working directory is outside the module")
}
