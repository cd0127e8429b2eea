//go:build unix

package main

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"puzzlebot/cmd/puzzlebot/internal/grader"
)

// A student is a folder that holds testdata/student as a.out.
type student string

func newStudent(t *testing.T) student {
	dir := t.TempDir()
	// Without the race detector it starts in a millisecond, which it does thousands of times.
	build := exec.CommandContext(t.Context(), "go", "build", "-o", filepath.Join(dir, "a.out"), "./testdata/student")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return student(dir)
}

// run gives a command line to the shell there, and returns all of its output.
func (s student) run(t *testing.T, line string, env ...string) (out string, status int) {
	command := exec.CommandContext(t.Context(), "sh", "-c", line)
	command.Dir = string(s)
	command.Env = slices.Concat(os.Environ(), env, []string{"GORACE=atexit_sleep_ms=0", "LC_ALL=C"})
	output, _ := command.CombinedOutput()
	return string(output), command.ProcessState.ExitCode()
}

func TestJudge(t *testing.T) {
	t.Parallel()
	s := newStudent(t)
	t.Run("bugs", s.namesEachBug)
	t.Run("problems", s.followsEachProblem)
	t.Run("children", s.stopsChildren)
	t.Run("docs", s.runsAsTheDocsShow)
}

func (s student) namesEachBug(t *testing.T) {
	tests := []struct {
		bug, flags, diagnosis string
		expected              int // of the smallest failure
	}{
		{bug: "none"}, {bug: "none", flags: "--format luogu"}, {bug: "debugs", flags: "--format poj --cases 3"},
		{bug: "snail", flags: "--goal snail"}, {bug: "throws-if-none", flags: "--solvable"},
		{"blank-first", "", "blank-first-goal", 0},
		{"snail", "", "snail-goal", 0},
		{"wraps", "", "row-wrap", 7},
		{"counts-boards", "--cases 1", "off-by-one", 0},
		{"tests-successors", "", "solved-board", 0},
		{"zero-if-none", "", "unsolvable-board", -1},
		{"throws-if-none", "", "unsolvable-board", -1},
		{"gives-up", "", "depth-limit", 13},
		{"depth-first", "", "not-shortest", 2},
		{"overruns", "", "crash", 1},
		{"floods", "", "bad-output", 0},
		{"chatters", "--problem baekjoon-1525", "bad-output", 0},
		{"keeps-integers", "", "leading-zero", 3},
		{"odd-one", "", "unknown", 9},
		{"none", "--goal blank-first", "unknown", 0},
	}
	for _, test := range tests {
		t.Run(test.bug+test.flags, func(t *testing.T) {
			t.Parallel()
			line := "puzzlebot judge --json --size 2x3 --cases 30 --limit 1m --format rows " + test.flags + " -- ./a.out"
			out, status := s.run(t, line, "BUG="+test.bug)
			var got grader.Report
			if err := json.Unmarshal([]byte(out), &got); err != nil {
				t.Fatalf("got status %d and %s", status, out)
			}
			right := status == 0 && got.Passed == got.Cases && got.Diagnosis == nil
			if test.diagnosis != "" {
				diagnosed := status == statusWrong && *got.Diagnosis == test.diagnosis
				right = diagnosed && got.Counterexample.Expected == test.expected
			}
			if !right {
				t.Errorf("got status %d and %s", status, out)
			}
		})
	}
}

func (s student) followsEachProblem(t *testing.T) {
	const passes = "Passed 15 of 15"
	tests := []struct{ env, flags, want string }{
		{"PRINTS=path BUG=dithers", "--problem poj-1077", passes},
		{"PRINTS=path BUG=dithers", "--problem acwing-179", "Diagnosis: not-shortest"},
		{"PRINTS=path BUG=cut-short", "--problem poj-1077", "Diagnosis: illegal-path\nThe last move is missing"},
		{"PRINTS=path", "--problem hdu-1043", passes},
		{"PRINTS=path BUG=keeps-visited", "--problem hdu-1043", `found:\n(.* x.*\n){2}\n(?s:.*): leftover-state`},
		{"PRINTS=path BUG=reads-one", "--problem hdu-1043", "Diagnosis: bad-output\nEach of these boards passes alone"},
		{"PRINTS=path READS=spaced", "--problem uva-652", passes + `.*\n.*\n$`},
		{"PRINTS=path READS=counted", "--problem uva-652", passes + `.*\n.*\n.* blank line`},
		{"PRINTS=capitals READS=counted BUG=dithers", "--problem uva-10181", passes},
		{"PRINTS=capitals READS=counted BUG=wanders", "--problem uva-10181", "not-shortest\nA path .* at most 50"},
		{"PRINTS=labelled READS=file", "--problem princeton", passes},
		{"READS=digits BUG=snail", "--problem luogu-p1379", passes},
		{"READS=digits", "--problem luogu-p1379", "Diagnosis: unknown\nThe answers are right for the standard goal"},
		{"READS=digits", "--problem luogu-p1379 --goal standard", passes},
		{"READS=x", "--problem baekjoon-1525", `Diagnosis: unknown\n.* another form of input.\n.*\(poj\)`},

		{"READS=x", "", passes + "(?s:.*)by trying: poj,"},
		{"READS=digits BUG=snail", "", "by trying: luogu,(?s:.*)Diagnosis: snail-goal"},
		{"READS=counted PRINTS=path", "", passes + "(?s:.*)rows, after a count.*\n.*read as a path"},
		{"READS=file PRINTS=labelled", "-- ./a.out {input} #", passes},
		{"PRINTS=sentence", "", passes},
		{"BUG=reopens", "", `luogu: sent "\d+\\n", got no output(?s:.*)freopen`},

		{"BUG=sleeps", "--format rows --cases 1 --limit 200ms", "Passed 1 of 1"},
		{"BUG=spins", "--problem baekjoon-1525 --limit 40ms", "Skipped(?s:.*)Diagnosis: timeout"},
	}
	if runtime.GOOS == "linux" {
		tests = append(tests, []struct{ env, flags, want string }{
			{"BUG=hoards", "--problem baekjoon-1525 --cases 1", "Diagnosis: memory"},
			{"BUG=hoards", "--problem baekjoon-1525 --cases 1 -- ./a.out main.py #", `Passed(?s:.*)limit 96 MB`},
			// This is far less than the test's own peak, which a child's ru_maxrss inherits.
			{"", "--problem baekjoon-1525 --memory 12MB", passes},
		}...)
	}
	for _, test := range tests {
		t.Run(test.env+test.flags, func(t *testing.T) {
			t.Parallel()
			line := "puzzlebot judge --size 2x3 --cases 15 " + test.flags + " -- ./a.out"
			out, status := s.run(t, line, strings.Fields(test.env)...)
			wrong := strings.Contains(test.want, "Passed") != (status == 0)
			if wrong || !regexp.MustCompile(test.want).MatchString(out) {
				t.Errorf("got status %d and %s", status, out)
			}
		})
	}
}

func (s student) stopsChildren(t *testing.T) {
	for _, test := range []struct{ bug, limit, want string }{
		{"leaves-child", "30s", "left child processes running in 2"},
		{"hangs-with-child", "300ms", "Diagnosis: timeout"},
	} {
		t.Run(test.bug, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "lifeline")
			if err := syscall.Mkfifo(path, 0o600); err != nil {
				t.Fatal(err)
			}
			lifeline, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
			if err != nil {
				t.Fatal(err)
			}
			defer lifeline.Close()
			line := "puzzlebot judge --size 2x3 --cases 2 --limit " + test.limit + " -- ./a.out"
			out, _ := s.run(t, line, "BUG="+test.bug, "LIFELINE="+path)
			if !strings.Contains(out, test.want) {
				t.Errorf("got %q, want %q", out, test.want)
			}
			_ = lifeline.SetReadDeadline(time.Now().Add(20 * time.Second)) // macOS has none for a named pipe
			if _, err := io.ReadAll(lifeline); os.IsTimeout(err) {
				t.Error("a child is still running")
			}
		})
	}
}

// The docs' a.out lets the blank wrap round.
func (s student) runsAsTheDocsShow(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for the race detector")
	}
	if runtime.GOOS != "linux" {
		t.Skip("the docs show memory, which only Linux measures")
	}
	measured := regexp.MustCompile(`[\d.]+ (s of CPU time|MB of memory)`)
	var blocks [][]string
	for _, name := range []string{"../../README.md", "../../docs/students.md"} {
		page, err := os.ReadFile(name)
		found := regexp.MustCompile("(?s)```console(\n.*?)\n```").FindAllStringSubmatch(string(page), -1)
		if len(found) == 0 {
			t.Fatalf("no examples in %s: %v", name, err)
		}
		blocks = append(blocks, found...)
	}
	for _, block := range blocks {
		for _, example := range strings.Split(block[1], "\n$ ")[1:] {
			line, want, _ := strings.Cut(example, "\n")
			got, _ := s.run(t, line, "BUG=wraps")
			if measured.ReplaceAllString(strings.TrimSpace(got), "") != measured.ReplaceAllString(want, "") {
				t.Errorf("%s gives\n%s", line, got)
			}
		}
	}
}
