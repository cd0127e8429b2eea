package solve

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"

	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

const (
	easy4x4 = "1 2 3 4 6 7 8 0 5 10 11 12 9 13 14 15"
	// No search ends on this one.
	hard5x5 = "0 24 23 22 21 20 19 18 17 16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1"
)

func runLines(t *testing.T, options Options, input io.Reader) (answers, remarks string, verdict Verdict) {
	t.Helper()
	var out, errs strings.Builder
	options.Out, options.Err = &out, &errs
	r := New(options)
	defer r.Close()
	verdict, err := r.Lines(t.Context(), input)
	if err != nil {
		t.Fatal(err)
	}
	return out.String(), errs.String(), verdict
}

func TestLinesKeepInStep(t *testing.T) {
	overlong := "103425786" + strings.Repeat(" ", 3*notation.MaxText)
	for name, test := range map[string]struct {
		input, answers, remark string
		verdict                Verdict
	}{
		"nothing":     {"", "", "", Answered},
		"blank lines": {"103425786\n\n \t\n360812745\n\n", "3\n\n\n-1\n\n", "", Answered},
		"line ends":   {"103425786\r\n123456780\r360812745", "3\n0\n-1\n", "", Answered},
		"UTF-16":      {"\xff\xfe1\x00 \x002\x00/\x000\x00 \x003\x00\n\x00", "1\n", "", Answered},
		"a mark":      {"\uFEFF103425786\n", "3\n", "", Answered},
		"one byte":    {"\n", "\n", "", Answered},
		"searches":    {easy4x4 + "\n103425786\n" + easy4x4, "8\n3\n8\n", "", Answered},
		"bad line": {
			"103425786\n1 2 3 4 5 6 7 7 0\n123456780\n", "3\nerror\n0\n", "line 2: 7 appears twice", Unreadable,
		},
		"over-long": {overlong + "\n123456780\n", "error\n0\n", "line 1: ", Unreadable},
	} {
		t.Run(name, func(t *testing.T) {
			byteByByte := iotest.DataErrReader(iotest.OneByteReader(strings.NewReader(test.input)))
			for _, input := range []io.Reader{strings.NewReader(test.input), byteByByte} {
				answers, remarks, verdict := runLines(t, Options{}, input)
				remarked := strings.Contains(remarks, test.remark) && (remarks == "") == (test.remark == "")
				if answers != test.answers || verdict != test.verdict || !remarked {
					t.Errorf("got %q, %q and verdict %d", answers, remarks, verdict)
				}
			}
		})
	}
}

func TestAllOfALineIsAccountedFor(t *testing.T) {
	for line, want := range map[string]struct{ answer, remark string }{
		"867254301 with diagonal moves allowed": {"error\n", "changes how tiles move"},
		"867254301 to snail to blank-first":     {"error\n", "another goal"},
		"867254301 blindfolded":                 {"31\n", `note: I did not understand "blindfolded"`},
		"103425786: ULU":                        {"3\n", "note: I did not check the moves"},
	} {
		answers, remarks, verdict := runLines(t, Options{}, strings.NewReader(line+"\n103425786"))
		onlyFirst := strings.Contains(remarks, want.remark) && !strings.Contains(remarks, "line 2")
		if answers != want.answer+"3\n" || !onlyFirst || (verdict == Unreadable) != (want.answer == "error\n") {
			t.Errorf("%q gives %q, %q and verdict %d", line, answers, remarks, verdict)
		}
	}
}

func TestAGoalOfAnotherSizeIsRefused(t *testing.T) {
	goal, err := notation.ReadGoal("1 2/3 0")
	if err != nil {
		t.Fatal(err)
	}
	input := strings.NewReader("103425786\n[103425786]\n103425786 to standard")
	answers, remarks, _ := runLines(t, Options{Goal: goal}, input)
	if answers != "error\nerror\n3\n" || strings.Count(remarks, "the board is 3x3 but the goal is 2x2") != 2 {
		t.Errorf("got %q and %q", answers, remarks)
	}
}

func TestTimeoutIsNeverANumber(t *testing.T) {
	options := Options{Timeout: 10 * time.Millisecond}
	answers, remarks, verdict := runLines(t, options, strings.NewReader(hard5x5+"\n103425786"))
	const cause = "line 1: the time limit ended the search: solvable, at least"
	if answers != "timeout\n3\n" || verdict != Unfinished || !strings.Contains(remarks, cause) {
		t.Errorf("got %q, %q and verdict %d", answers, remarks, verdict)
	}
	options.JSON = true
	answers, _, verdict = runLines(t, options, strings.NewReader("x\n"+hard5x5))
	if !strings.Contains(answers, `"at_least":`) || strings.Contains(answers, `"moves":`) || verdict != Unreadable {
		t.Errorf("got %q and verdict %d", answers, verdict)
	}
}

func TestOrderHoldsOverManySheets(t *testing.T) {
	var input, want strings.Builder
	rng := rand.New(rand.NewPCG(1, 2))
	for range 3 * window {
		// Moves of the blank along the last row never undo each other.
		size := solver.Size{Rows: 3 + 2*rng.IntN(2), Cols: 3}
		board, moves := solver.Standard(size), rng.IntN(size.Cols)
		for range moves {
			tile, _ := board.Mover(solver.Right)
			board, _ = board.Slide(tile)
		}
		fmt.Fprintln(&input, board)
		fmt.Fprintln(&want, moves)
	}
	if got, _, _ := runLines(t, Options{}, strings.NewReader(input.String())); got != want.String() {
		t.Error("the answers are wrong or out of order")
	}
}

func TestEachAnswerComesBeforeMoreInput(t *testing.T) {
	in, feed := io.Pipe()
	results, out := io.Pipe()
	r := New(Options{Out: out, Err: io.Discard})
	defer r.Close()
	finished := make(chan error)
	go func() {
		_, err := r.Lines(t.Context(), in)
		finished <- err
	}()
	answers := bufio.NewScanner(results)
	for _, step := range [][2]string{{"103425786\n", "3"}, {easy4x4 + "\n1234", "8"}, {"56780\n", "0"}, {"\n", ""}} {
		fmt.Fprint(feed, step[0])
		if !answers.Scan() || answers.Text() != step[1] {
			t.Errorf("%q gave %q, want %q", step[0], answers.Text(), step[1])
		}
	}
	feed.Close()
	if err := <-finished; err != nil {
		t.Error(err)
	}
}

func TestFailuresToReadAndWriteAreErrors(t *testing.T) {
	var out strings.Builder
	r := New(Options{Out: &out, Err: io.Discard})
	defer r.Close()
	cut := io.MultiReader(strings.NewReader("103425786\n1 2 3 0"), iotest.ErrReader(io.ErrUnexpectedEOF))
	if _, err := r.Lines(t.Context(), cut); !errors.Is(err, io.ErrUnexpectedEOF) || out.String() != "3\n" {
		t.Errorf("got %q and %v; half a line must get no answer", out.String(), err)
	}

	closed, broken := io.Pipe()
	closed.Close()
	r = New(Options{Out: broken, Err: io.Discard})
	defer r.Close()
	if _, err := r.Lines(t.Context(), strings.NewReader("103425786\n"+hard5x5)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestTabledLinesAllocateNextToNothing(t *testing.T) {
	const lines = 20_000
	input := strings.Repeat("1 0 3 4 2 5 7 8 6\n", lines)
	allocations := testing.AllocsPerRun(1, func() { runLines(t, Options{}, strings.NewReader(input)) })
	if allocations > lines/20 {
		t.Errorf("%v allocations for %d lines", allocations, lines)
	}
}

func TestProgressIsOnlyForLongWorkOnATerminal(t *testing.T) {
	for _, test := range []struct {
		terminal bool
		work     time.Duration
		shown    bool
	}{{true, longWork / 2, false}, {false, 3 * longWork, false}, {true, 3 * longWork, true}} {
		synctest.Test(t, func(t *testing.T) {
			var screen bytes.Buffer
			p := progress{out: &screen, enabled: test.terminal}
			p.update(solver.Progress{AtLeast: 62, Building: true})
			ready := make(chan struct{})
			time.AfterFunc(test.work, func() { close(ready) })
			p.await(ready, 0)
			p.clear()
			got := screen.String()
			shown := strings.Contains(got, "at least 62 moves, building") && strings.HasSuffix(got, " \r")
			if shown != test.shown || !shown && got != "" {
				t.Errorf("%+v showed %q", test, got)
			}
		})
	}
}

func FuzzSplitter(f *testing.F) {
	f.Add("a\r\nb\rc\n\nd", uint8(1))
	f.Add("\r\r\n\n", uint8(0))
	f.Fuzz(func(t *testing.T, text string, step uint8) {
		var want, got []string
		for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)) {
			line = strings.TrimSuffix(line, "\n")
			want = append(want, line[:min(len(line), notation.MaxText+1)])
		}
		s := splitter{take: func(line string) { got = append(got, line) }}
		for block := range slices.Chunk([]byte(text), int(step)+1) {
			_, _ = s.Write(block) // it cannot fail
		}
		s.finish()
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
