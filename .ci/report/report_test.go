package main

import (
	"encoding/json"
	"io"
	"strings"
	"testing"
)

// stream turns lines of "action test output" into the events of a package p. A test of - is none.
func stream(t *testing.T, lines ...string) io.Reader {
	var text strings.Builder
	for _, line := range lines {
		action, rest, _ := strings.Cut(line, " ")
		test, output, _ := strings.Cut(rest, " ")
		e := event{testID{"p", strings.TrimPrefix(test, "-")}, action, output + "\n"}
		if err := json.NewEncoder(&text).Encode(e); err != nil {
			t.Fatal(err)
		}
	}
	return strings.NewReader(text.String())
}

func wantPrinted(t *testing.T, command func(io.Reader, io.Writer) error, in io.Reader, want string) {
	t.Helper()
	var out strings.Builder
	if err := command(in, &out); err != nil || out.String() != want {
		t.Errorf("printed %q, %v; want %q", out.String(), err, want)
	}
}

func TestAPassingPackageTakesOneLine(t *testing.T) {
	in := stream(t, "run TestA", "output TestA noise", "pass TestA", "output - PASS", "output - ok p", "pass -")
	wantPrinted(t, printResults, in, "ok p\n")
}

func TestFailedAndUnfinishedTestsAreShown(t *testing.T) {
	in := stream(t,
		"run TestA", "output TestA noise", "pass TestA",
		"run TestB", "output TestB === RUN TestB", "output TestB wrong", "fail TestB",
		"run TestC", "output TestC panic: test timed out",
		"output - FAIL p", "fail -")
	wantPrinted(t, printResults, in, "wrong\npanic: test timed out\nFAIL p\n")
}

func TestCompilerErrorsAndPlainTextAreShown(t *testing.T) {
	in := strings.NewReader(`{"ImportPath":"p","Action":"build-output","Output":"undefined: x\n"}` + "\nplain\n")
	wantPrinted(t, printResults, in, "undefined: x\nplain\n")
}

func TestOnlyTestsThatNeverRanAreSkips(t *testing.T) {
	in := stream(t,
		"run TestB", "output TestB  b_test.go:1: a detail", "output TestB  b_test.go:2: no folder", "skip TestB",
		"run TestA/x", "output TestA/x  a_test.go:9: no folder", "skip TestA/x",
		"run TestC", "skip TestC",
		"run TestSlow", "pass TestSlow",
		"run FuzzD/seed#0", "skip FuzzD/seed#0",
		"skip -",
		// The second run.
		"run TestB", "output TestB  b_test.go:1: left out by -short", "skip TestB",
		"run TestSlow", "output TestSlow  s_test.go:1: left out by -short", "skip TestSlow")
	wantPrinted(t, printSkips, in, "no folder\n    p TestA/x\n    p TestB\nno reason was given\n    p TestC\n")
}
