package main

import (
	"bytes"
	"encoding/json"
	"io"
	"log/slog"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"puzzlebot/adapters"
	"puzzlebot/adapters/terminal"
	"puzzlebot/bot"
	"puzzlebot/cmd/puzzlebot/internal/judge"
	"puzzlebot/solver"
)

// A form is a board as people write it, with its right reading. Its last four
// fields are also those of solve --json.
type form struct {
	Name, Text, Expect string
	Cols               int
	Board, Goal        []int
	Moves              *int
}

// loadForms leaves out the boards that are too hard to have a count.
func loadForms(t *testing.T) (forms []form) {
	t.Helper()
	data, err := os.ReadFile("../../../shared/data/forms.jsonl")
	if err != nil {
		t.Skipf("the sample forms are absent: %v", err)
	}
	for line := range bytes.Lines(data) {
		var f form
		if err := json.Unmarshal(line, &f); err != nil {
			t.Fatal(err)
		}
		if f.Moves != nil || f.Expect == "refuse" {
			forms = append(forms, f)
		}
	}
	return forms
}

func (f form) allows(refused bool, isRight func() bool) bool {
	if refused {
		return f.Expect != "read"
	}
	return f.Expect != "refuse" && isRight()
}

func TestFormsThroughSolve(t *testing.T) {
	var out bytes.Buffer
	j := judge.New(judge.Options{JSON: true, Out: &out, Err: io.Discard})
	defer j.Close()
	for _, want := range loadForms(t) {
		out.Reset()
		verdict, err := j.One(t.Context(), strings.NewReader(want.Text))
		var got form
		if err != nil || json.Unmarshal(out.Bytes(), &got) != nil {
			t.Fatalf("%s: got %q, %v", want.Name, out.String(), err)
		}
		if !want.allows(verdict == judge.Unreadable, func() bool {
			return got.Cols == want.Cols && slices.Equal(got.Board, want.Board) && slices.Equal(got.Goal, want.Goal) && *got.Moves == *want.Moves
		}) {
			t.Errorf("%s: got %s", want.Name, out.String())
		}
	}
}

func TestFormsThroughChat(t *testing.T) {
	s := solver.New(solver.Options{})
	defer s.Close()
	host := adapters.Host{Handle: bot.New(s, bot.Options{}).Handle, Log: slog.New(slog.DiscardHandler)}
	for _, want := range loadForms(t) {
		var out strings.Builder
		reply, err := terminal.New(terminal.Settings{Out: &out}, host).Ask(t.Context(), want.Text)
		refused := reply.Outcome == bot.Refused || reply.Verb == "help"
		if err != nil || !want.allows(refused, func() bool { return strings.HasPrefix(out.String(), strconv.Itoa(*want.Moves)+" ") }) {
			t.Errorf("%s: got %q, %v", want.Name, out.String(), err)
		}
	}
}
