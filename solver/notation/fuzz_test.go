package notation

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"puzzlebot/solver/phrase"
)

func FuzzRead(f *testing.F) {
	for _, s := range samples(f) {
		f.Add(s.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := readOne(text, Goal{})
		checkWording(t, got.Notes, err)
		if err != nil {
			return
		}
		checkShortCut(t, text, Goal{})
		again, err := readOne(Draw(got.Puzzle), Goal{})
		// A 2x8 could be a 4x4 that was wrapped, so it is rightly remarked on.
		size := got.Puzzle.Board.Size()
		if passesForSquare(size) {
			remark := fmt.Sprintf("I read the %d cells as %d rows of %d.", size.Cells(), size.Rows, size.Cols)
			again.Notes = slices.DeleteFunc(again.Notes, func(note phrase.Phrase) bool { return note.String() == remark })
		}
		if err != nil || again.Puzzle != got.Puzzle || len(again.Notes) > 0 {
			t.Errorf("%v is drawn so that it reads back as %v, %v", got.Puzzle, again, err)
		}
	})
}

func FuzzReadAll(f *testing.F) {
	for _, s := range samples(f) {
		if strings.HasPrefix(s.want, "all: not for solve") || strings.HasPrefix(s.want, "all: trace") {
			f.Add(s.text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		contents, err := Read(text, Hints{})
		if checkWording(t, nil, err); len(contents.Readings) == 0 {
			return
		}
		first := contents.Readings[0]
		if one, err := readOne(text, Goal{}); err == nil && (one.Puzzle != first.Puzzle || len(contents.Readings) > 1) {
			t.Errorf("Read(%q) = %v, but ReadAll gives %v", text, one.Puzzle, contents.Readings)
		}
		if contents.Trace != nil && contents.Trace[0] != first.Puzzle.Board {
			t.Errorf("ReadAll(%q) = %+v", text, contents)
		}
	})
}

func FuzzReadGoal(f *testing.F) {
	for _, seed := range []string{"snail", "the Blank First goal", "goal: 1 2 3/8 _ 4/7 6 5", "2x3 012345", "snial"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		goal, err := ReadGoal(text)
		checkWording(t, nil, err)
		if _, literal := goal.Size(); (err == nil) != (literal || goal.name != "") {
			t.Errorf("ReadGoal(%q) = %v, %v", text, goal, err)
		}
	})
}
