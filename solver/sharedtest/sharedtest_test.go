package sharedtest

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func TestReadsOrSkips(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, fstest.MapFS{
		"checkout/go.mod":     {},
		"checkout/a/b/b.go":   {},
		"shared/data/one.txt": {Data: []byte("one")},
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Join(dir, "checkout/a/b"))

	test := &skipRecorder{TB: t}
	if got := Read(test, "data/one.txt"); string(got) != "one" || test.skipped {
		t.Errorf("read %q, skipped %t; want the file", got, test.skipped)
	}
	Path(test, "data/two.txt")
	if !test.skipped {
		t.Error("a missing file did not skip the test")
	}
}

// A skipRecorder notes a skip, and ignores the failures that follow it.
type skipRecorder struct {
	testing.TB
	skipped bool
}

func (r *skipRecorder) Skip(...any) { r.skipped = true }

func (r *skipRecorder) Fatal(args ...any) {
	if !r.skipped {
		r.TB.Fatal(args...)
	}
}
