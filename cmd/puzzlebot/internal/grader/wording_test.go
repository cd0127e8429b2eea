package grader

import (
	"fmt"
	"strings"
	"testing"

	"puzzlebot/solver"
	"puzzlebot/solver/study"
)

func eightPuzzle(tb testing.TB) (study.Suite, []study.Case) {
	tb.Helper()
	s := solver.New(solver.Options{SmallTables: true})
	tb.Cleanup(s.Close)
	suite := study.Suite{Solver: s, Goal: solver.Standard(solver.Size{Rows: 3, Cols: 3}), Seed: 1}
	cases, err := suite.Cases(tb.Context(), 15)
	if err != nil {
		tb.Fatal(err)
	}
	return suite, cases
}

// A style is a program's output for a board that takes moves, an unsolvable one, and the solved one.
type style struct{ usual, unsolvable, solved string }

func (s style) print(t *testing.T, suite study.Suite, c study.Case, wrongBy int) string {
	puzzle := solver.Puzzle{Board: c.Board, Goal: suite.Goal}
	solution, err := suite.Solver.Solve(t.Context(), puzzle)
	if err != nil {
		t.Fatal(err)
	}
	text := s.usual
	if c.Moves == solver.Unsolvable {
		text = s.unsolvable
	} else if c.Moves == 0 && s.solved != "" {
		text = s.solved
	}
	var trace, numbered, steps strings.Builder
	board := c.Board
	for i, tile := range solution.Tiles {
		board, _ = board.Slide(tile)
		fmt.Fprintf(&trace, "Step %d:\n%s\n", i+1, formatNamed("rows").write(board))
		fmt.Fprintf(&numbered, "Step %d:\n%s", i+2, strings.ReplaceAll(formatNamed("rows").write(board), "0", " "))
	}
	for i, letter := range pathOf(c.Board, solution.Tiles) {
		fmt.Fprintf(&steps, "Move %d: %c\n", i+1, letter)
	}
	words := strings.NewReplacer("u", "'Up', ", "d", "'Down', ", "l", "'Left', ", "r", "'Right', ")
	way := pathOf(c.Board, solution.Tiles)
	return strings.NewReplacer(
		"COUNT", fmt.Sprint(c.Moves+wrongBy), "NODES", fmt.Sprint(7*c.Moves*c.Moves+2),
		"ESTIMATE", fmt.Sprint(puzzle.Manhattan()), "BOARD", formatNamed("rows").write(c.Board),
		"NUMBERED", numbered.String(), "STEPS", steps.String(),
		"TRACE", trace.String(), "PATH", string(way), "TILES", string(way.opposite()),
		"WORDS", words.Replace(string(way)),
	).Replace(text)
}

func TestTheAnswerIsFoundAndAWrongCountIsSeen(t *testing.T) {
	suite, cases := eightPuzzle(t)
	for _, s := range []style{
		{"COUNT", "-1", ""},
		{"Enter the board: COUNT", "Enter the board: -1", ""},
		{"Row 1: Row 2: Row 3: COUNT", "Row 1: Row 2: Row 3: impossible", ""},
		{"Solved the 8-puzzle in COUNT moves (NODES nodes).", "The 8-puzzle is not solvable (181440 nodes).", ""},
		{"Gives -1 if unsolvable.\nMoves: COUNT", "Gives -1 if unsolvable.\nMoves: -1", ""},
		{"BOARDh = ESTIMATE\nexpanded NODES\ncost COUNT\n0.25 s", "BOARDNo solution", "BOARDAlready solved!"},
		{"TRACETotal moves: COUNT", "Keine Lösung", ""},
		{"Minimum number of moves = COUNT\nTRACE", "No solution possible", ""},
		{"\x1b[32mCOUNT\x1b[0m steps", "Solvable: False\n0 steps", ""},
		{"최소 이동 횟수: COUNT번", "불가능", ""},
		{"COUNT NODES", "-1 0", ""},
		{"Bound 0 failed\nPATH\ndepth: COUNT", "unsolvable", ""},
		{"PATH", "unsolvable", ""},
		{"A board, such as 012345678: Start:\nBOARDNUMBERED", "A board, such as 012345678: No solution.", ""},
		{"STEPSDone", "No solution", ""},
		{"The blank goes (U = up, D = down):\nPATH", "No solution", ""},
		{"TILES", "unsolvable", ""},
		{"Solution: [WORDS]\nNodes: NODES", "No solution found.", ""},
	} {
		for wrongBy := range 3 {
			if wrongBy > 0 && !strings.Contains(s.usual, "COUNT") {
				break
			}
			var outputs []string
			for _, c := range suite.Telling() {
				outputs = append(outputs, s.print(t, suite, c, wrongBy))
			}
			w := learnWording(outputs, suite.Goal, suite.Telling())
			for _, c := range cases {
				want := c.Moves
				if c.Moves > 0 || c.Moves == 0 && s.solved == "" {
					want += wrongBy
				}
				output := s.print(t, suite, c, wrongBy)
				if got := w.read(NoProblem(), output, suite.Goal, c); got.Missing || got.Got != want {
					t.Errorf("%q was read as %d (%s), want %d", output, got.Got, got.instead, want)
					break
				}
			}
		}
	}
}

func TestWrongWordsAreNotTakenForTheAnswer(t *testing.T) {
	suite, cases := eightPuzzle(t)
	var outputs []string
	for _, c := range suite.Telling() {
		outputs = append(outputs, fmt.Sprintf("Cost: %d\nAnswer: %d", c.Moves, c.Moves+c.Moves/7*4))
	}
	w := learnWording(outputs, suite.Goal, suite.Telling())
	for output, c := range map[string]study.Case{
		"Solved! Congratulations": cases[10], "Error: index out of range": cases[0], "Cost: 31\nAnswer: 35": cases[14],
	} {
		if w.read(NoProblem(), output, suite.Goal, c).Right() {
			t.Errorf("%q passes for %d moves", output, c.Moves)
		}
	}
}

func FuzzReadingOutput(f *testing.F) {
	suite, cases := eightPuzzle(f)
	f.Add("Moves: 2\n3\n1 2 3\n4 5 6\n7 8 0\n")
	f.Add("\nd\nr\nunsolvable\n")
	f.Fuzz(func(t *testing.T, output string) {
		telling := suite.Telling()[:1]
		w := learnWording([]string{output}, suite.Goal, telling)
		for _, p := range problems() {
			answers := append(p.read(output, suite.Goal, cases[:3]), w.read(p, output, suite.Goal, telling[0]))
			for _, a := range answers {
				if a.Missing != (a.code != "") || a.Right() && a.path != "" && !a.path.leads(a.Board, suite.Goal) {
					t.Errorf("%s read %+v", p.Name, a)
				}
			}
		}
	})
}
