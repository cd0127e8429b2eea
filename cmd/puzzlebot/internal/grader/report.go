package grader

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"puzzlebot/cmd/puzzlebot/internal/solve"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
	"puzzlebot/solver/study"
)

// A Report is how a program did. Its last three fields are nil if it passed.
type Report struct {
	Passed int `json:"passed"`
	Cases  int `json:"cases"`
	// Skipped counts the cases that were not run because easier ones timed out.
	Skipped int `json:"skipped"`
	// LeftChildren counts the runs that left processes behind.
	LeftChildren   int             `json:"left_children"`
	Diagnosis      *string         `json:"diagnosis"`
	Advice         *string         `json:"advice"`
	Counterexample *Counterexample `json:"counterexample"`

	goal   solver.Board
	format Format
}

// A Counterexample is a case that the program fails.
type Counterexample struct {
	Board    []int `json:"board"`
	Expected int   `json:"expected"`
	// Got is nil if the program gave no count. Then Error says what came instead.
	Got    *int   `json:"got"`
	Error  string `json:"error,omitempty"`
	Stderr string `json:"stderr,omitempty"`
	Tiles  []int  `json:"tiles"`

	board solver.Board
	path  []solver.Tile
}

// setFailure takes a nil bug if no one model fits.
func (r *Report) setFailure(failure result, path []solver.Tile, bug *study.Bug) {
	code := cmp.Or(failure.fault, "unknown")
	advice := adviceOn(code)
	if bug != nil {
		code = bug.Code
		advice = bug.Advice.String()
	}
	if goal, found := strings.CutSuffix(code, "-goal"); found {
		advice += fmt.Sprintf(" If that goal is your problem's, add --goal %s.", goal)
	}
	r.Diagnosis = &code
	r.Advice = &advice
	r.Counterexample = &Counterexample{
		Board:    solve.Numbers(failure.Board.Tiles()),
		Expected: failure.Moves,
		Tiles:    solve.Numbers(path),
		board:    failure.Board,
		path:     path,
	}
	if failure.Missing {
		r.Counterexample.Error = failure.instead
		r.Counterexample.Stderr = failure.stderr
	} else {
		r.Counterexample.Got = &failure.Got
	}
}

func adviceOn(code string) string {
	switch code {
	case timeout:
		return "The program is too slow, or never ends. Keep the boards that it has seen in a hash set, mark them when they are queued, and check that it does not wait for more input."
	case crash:
		return "The program ended with an error. Look for an index outside the board, recursion that is too deep, or input that is not read as --format writes it."
	case badOutput:
		return "Standard output must hold one whole number and nothing else. Send prompts and debugging to standard error."
	default:
		return "No one known bug accounts for all of the answers, and there may be several. Step through the program on this board."
	}
}

// String words the report for a terminal.
func (r Report) String() string {
	var text strings.Builder
	goal := cmp.Or(notation.GoalName(r.goal), r.goal.String())
	fmt.Fprintf(&text, "Passed %d of %d cases (%s, goal: %s).\n", r.Passed, r.Cases, r.goal.Size(), goal)
	if r.Skipped > 0 {
		fmt.Fprintf(&text, "Skipped %d, since boards no harder had timed out.\n", r.Skipped)
	}
	if r.LeftChildren > 0 {
		fmt.Fprintf(&text, "The program left child processes running in %d of them. Those still in its process group were stopped.\n", r.LeftChildren)
	}
	c := r.Counterexample
	if c == nil {
		return text.String()
	}
	got := c.Error
	if c.Got != nil {
		got = strconv.Itoa(*c.Got)
	}
	fmt.Fprintf(&text, "\nThe smallest failing input found:\n%s\n", r.format.Input(c.board))
	fmt.Fprintf(&text, "Expected: %d\nGot:      %s\n", c.Expected, got)
	if len(c.path) > 0 {
		fmt.Fprintf(&text, "A shortest path: %s\n", notation.Arrows(c.board, c.path))
	}
	if stderr := strings.TrimSpace(strings.Map(printable, c.Stderr)); stderr != "" {
		fmt.Fprintf(&text, "Its standard error ended:\n  %s\n", strings.ReplaceAll(stderr, "\n", "\n  "))
	}
	fmt.Fprintf(&text, "\nDiagnosis: %s\n%s\n", *r.Diagnosis, strings.ReplaceAll(*r.Advice, ". ", ".\n"))
	return text.String()
}

// printable keeps a program's escape sequences from the terminal.
func printable(r rune) rune {
	if unicode.IsControl(r) && r != '\n' && r != '\t' {
		return -1
	}
	return r
}
