package notation

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"puzzlebot/solver"
)

// walk returns boards that are each a move from the next, and end at the goal.
func walk(random *rand.Rand, goal solver.Board, moves int) []solver.Board {
	boards := []solver.Board{goal}
	for len(boards) <= moves {
		last := len(boards) - 1
		tile, _ := boards[last].Mover(solver.Direction(random.IntN(4)))
		if next, ok := boards[last].Slide(tile); ok && next != boards[max(last-1, 0)] && (next != goal || moves > 20) {
			boards = append(boards, next)
		}
	}
	slices.Reverse(boards)
	return boards
}

// stepFormats put a step's number and its board into a log.
var stepFormats = []string{
	"%.0s%s\n\n", "%.0s%s\n", "Step %s:\n%s\n", "%s\n%s\n\n", "g=%s h=5 f=12\n%s\n\n",
	"%[2]s\nMove %[1]s: up, time 0.000123456, 1.52846 s\n-----\n",
	"Expanding the node of depth %s...\n%s\n", "%.0s%s\n   |\n   v\n",
}

func writeTrace(boards []solver.Board, format string, s style, random *rand.Rand) string {
	var log strings.Builder
	s.blanks = []string{pick(random, s.blanks)}
	for i, board := range boards {
		fmt.Fprintf(&log, format, fmt.Sprint(i+1), s.write(board, random))
	}
	return log.String()
}

func TestTraceInAnyFormReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for range 250 {
		side := pick(random, []int{3, 3, 4, 5})
		size := solver.Size{Rows: side, Cols: side}
		s := pick(random, styles())
		if !s.suits(size) {
			continue
		}
		goal := pick(random, []solver.Board{solver.Standard(size), solver.Snail(size), solver.BlankFirst(size)})
		boards := walk(random, goal, 2+random.IntN(10))
		text := "\n" + writeTrace(boards, pick(random, stepFormats), s, random)
		got, err := Read(text, Hints{})
		want := solver.Puzzle{Board: boards[0], Goal: goal}
		if err != nil || !slices.Equal(got.Trace, boards) || got.Readings[0].Puzzle != want {
			t.Errorf("ReadAll(%q)\n got %v, %v\nwant %v", text, got.Trace, err, boards)
		}
	}
}

func TestListInAnyFormReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	for range 150 {
		var text strings.Builder
		var want, got []solver.Board
		format := pick(random, []string{"Example %d:\n%s\nOutput: 12\n\n", "%[2]s\n\n", "Test %d\n%s\n"})
		for i := range 3 + 2*random.IntN(3) {
			side := 3 + random.IntN(2)
			want = append(want, randomBoard(t, random, solver.Size{Rows: side, Cols: side}))
			fmt.Fprintf(&text, format, i+1, writeAnyhow(want[i], random))
		}
		contents, err := Read("\n"+text.String(), Hints{})
		for _, reading := range contents.Readings {
			got = append(got, reading.Puzzle.Board)
		}
		if !slices.Equal(got, want) {
			t.Errorf("ReadAll(%q)\n got %v, %v\nwant %v", text.String(), got, err, want)
		}
	}
}
