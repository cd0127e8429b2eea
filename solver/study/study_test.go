package study

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"puzzlebot/solver"
)

func suiteOf(t *testing.T, goal solver.Board) Suite {
	s := solver.New(solver.Options{SmallTables: true})
	t.Cleanup(s.Close)
	return Suite{Solver: s, Goal: goal, Seed: 1}
}

func size(rows, cols int) solver.Size { return solver.Size{Rows: rows, Cols: cols} }

func must[T any](t *testing.T) func(T, error) T {
	return func(value T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func TestCasesComeInOrderAndCoverEveryDistance(t *testing.T) {
	suite := suiteOf(t, solver.Standard(size(3, 3)))
	cases := must[[]Case](t)(suite.Cases(t.Context(), 200))
	var moves []int
	boards := map[solver.Board]bool{}
	blanks := map[int]bool{}
	for i, c := range cases {
		moves = append(moves, c.Moves)
		boards[c.Board] = true
		if i < 8 {
			blanks[c.Board.Find(solver.Blank)] = true
		}
	}
	if len(boards) != 200 || len(blanks) != 8 || blanks[4] {
		t.Errorf("%d distinct boards, and the first have the blank at %v", len(boards), blanks)
	}
	if !slices.Equal(moves[:3], []int{0, 1, 1}) || !slices.Equal(moves[10:15], []int{-1, -1, -1, 31, 31}) {
		t.Errorf("the answers begin %v", moves[:15])
	}
	slices.Sort(moves)
	if len(slices.Compact(moves)) != 33 {
		t.Errorf("the answers are %v, want all from -1 to 31", moves)
	}
	if fewer := must[[]Case](t)(suite.Cases(t.Context(), 60)); !slices.Equal(fewer, cases[:60]) {
		t.Errorf("60 cases are not the first of 200: %v", fewer)
	}
}

func TestEverySizeHasTenCasesAndASmallOneRunsOut(t *testing.T) {
	goals := []solver.Board{solver.Standard(size(2, 2)), solver.BlankFirst(size(2, 3)), solver.Snail(size(5, 5))}
	for _, goal := range goals {
		ten := must[[]Case](t)(suiteOf(t, goal).Ten(t.Context()))
		unsolvable := func(c Case) bool { return c.Moves == solver.Unsolvable }
		if len(ten) != 10 || ten[0].Moves != 0 || !slices.ContainsFunc(ten, unsolvable) {
			t.Errorf("for %v: %v", goal, ten)
		}
	}
	suite := suiteOf(t, solver.Standard(size(2, 2)))
	suite.Solvable = true
	if all := must[[]Case](t)(suite.Cases(t.Context(), 200)); len(all) != 12 {
		t.Errorf("got %v, want the 12 solvable boards", all)
	}
}

func TestEasierCasesTakeInEveryBoardNearTheGoal(t *testing.T) {
	suite := suiteOf(t, solver.Standard(size(3, 3)))
	easier := must[[]Case](t)(suite.Easier(t.Context(), Case{suite.newGenerator(t.Context()).draw(13), 13}))
	tooDeep := func(c Case) bool { return c.Moves > 12 }
	if len(easier) != 1850 || easier[0].Moves != 0 || slices.ContainsFunc(easier, tooDeep) {
		t.Errorf("got %d cases, want the 1850 within 12 moves; they begin %v", len(easier), easier[:5])
	}
}

// A program is a solver with bugs to order.
type program struct {
	goal       func(solver.Size) solver.Board
	wraps      []int // the steps whose column is not checked
	depthLimit int
	weight     int // of the Manhattan distance; 0 is breadth-first search
	careless   bool
	report     func(c Case, moves int) int
}

func (p program) answer(goal solver.Board, c Case) int {
	if p.goal != nil {
		goal = p.goal(goal.Size())
	}
	s := newSpace(goal)
	for cell := range s.moves {
		for _, step := range p.wraps {
			if to := cell + step; to >= 0 && to < len(s.moves) && to/s.shape.Cols != cell/s.shape.Cols {
				s.moves[cell] = append(s.moves[cell], uint8(to))
			}
		}
	}
	moves := solver.Unsolvable
	if (solver.Puzzle{Board: c.Board, Goal: goal}).Solvable() {
		estimate := func(b state) int { return p.weight * s.manhattan(b) }
		search := bestFirst{s, estimate, cheapest(lowestBoard), p.careless}
		moves = search.run(context.Background(), stateOf(c.Board)).Moves
	}
	if p.depthLimit > 0 && moves > p.depthLimit {
		moves = solver.Unsolvable
	}
	if p.report != nil {
		return p.report(c, moves)
	}
	return moves
}

func when(holds func(Case) bool, answer func(moves int) int) program {
	return program{report: func(c Case, moves int) int {
		if holds(c) {
			return answer(moves)
		}
		return moves
	}}
}

// lastBoundWithBlank runs IDA* with the blank in its Manhattan distance.
func lastBoundWithBlank(c Case, moves int) (bound int) {
	s := newSpace(solver.Standard(c.Board.Size()))
	var reaches func(board, previous state, left int) bool
	reaches = func(board, previous state, left int) bool {
		if s.manhattan(board)+s.shape.Steps(board.blank(), s.goal.blank()) > left {
			return false
		}
		return board == s.goal || slices.ContainsFunc(s.moves[board.blank()], func(to uint8) bool {
			next := board.swap(board.blank(), to)
			return next != previous && reaches(next, board, left-1)
		})
	}
	for bound = moves; moves > 0 && !reaches(stateOf(c.Board), "", bound); {
		bound++
	}
	return bound
}

func TestEachBugIsNamedAndNoOther(t *testing.T) {
	solvable := func(c Case) bool { return c.Moves >= 0 }
	gives := func(n int) func(int) int { return func(int) int { return n } }
	adds := func(n int) func(int) int { return func(moves int) int { return moves + n } }
	programs := map[string][]program{
		"blank-first-goal": {{goal: solver.BlankFirst}},
		"snail-goal":       {{goal: solver.Snail}},
		"row-wrap": {
			{wraps: []int{-1, 1}}, {wraps: []int{1}}, {wraps: []int{-1}},
			{wraps: []int{-1, 1}, weight: 1},
		},
		"off-by-one": {when(solvable, adds(1)), when(func(c Case) bool { return c.Moves > 0 }, adds(-1))},
		"solved-board": {
			when(func(c Case) bool { return c.Moves == 0 }, gives(2)),
			when(func(c Case) bool { return c.Moves == 0 }, gives(-1)),
		},
		"unsolvable-board": {
			when(func(c Case) bool { return !solvable(c) }, gives(0)),
			when(func(c Case) bool { return c.Board.Find(solver.Blank)%2 == 0 }, gives(-1)),
		},
		"depth-limit": {
			{depthLimit: 20}, {depthLimit: 8}, when(func(c Case) bool { return c.Moves > 15 }, gives(15)),
		},
		"goal-never-matched": {when(solvable, gives(-1)), when(func(c Case) bool { return c.Moves > 0 }, gives(-1))},
		"leading-zero":       {when(func(c Case) bool { return c.Board.At(0) == solver.Blank }, gives(-1))},
		"not-shortest":       {{weight: 5}, {report: lastBoundWithBlank}},
		"": {
			{}, {goal: solver.BlankFirst, depthLimit: 12},
			when(solvable, gives(0)), when(solvable, adds(2)),
			when(func(c Case) bool { return c.Moves > 9 }, adds(-2)),
			when(func(c Case) bool { return c.Moves%5 == 4 }, adds(1)),
			when(func(c Case) bool { return c.Moves == 7 }, gives(-1)),
			{report: func(c Case, _ int) int {
				return solver.Puzzle{Board: c.Board, Goal: solver.Standard(c.Board.Size())}.Manhattan()
			}},
		},
	}
	suite := suiteOf(t, solver.Standard(size(2, 3)))
	cases := must[[]Case](t)(suite.Cases(t.Context(), 80))
	for code, variants := range programs {
		for i, p := range variants {
			if got := diagnose(t, suite, cases, p); got != code {
				t.Errorf("program %d of %q was diagnosed as %q", i, code, got)
			}
		}
	}
}

func diagnose(t *testing.T, suite Suite, cases []Case, p program) (codes string) {
	var answers []Answer
	for _, c := range cases {
		answers = append(answers, Answer{Case: c, Got: p.answer(suite.Goal, c)})
	}
	for _, bug := range must[[]Bug](t)(suite.Diagnose(t.Context(), answers)) {
		codes += bug.Code
	}
	return codes
}

func TestTenCasesCatchAStarThatClosesOnPush(t *testing.T) {
	suite := suiteOf(t, solver.Standard(size(3, 3)))
	got := diagnose(t, suite, must[[]Case](t)(suite.Ten(t.Context())), program{weight: 1, careless: true})
	if got != "not-shortest" {
		t.Errorf("diagnosed as %q", got)
	}
}

func TestCompareCountsAsWorkedByHand(t *testing.T) {
	// The blank goes down, right and down.
	board := must[solver.Board](t)(solver.NewBoard(size(3, 3), []int{1, 0, 3, 4, 2, 5, 7, 8, 6}))
	got := must[Comparison](t)(Compare(t.Context(), solver.Puzzle{Board: board, Goal: solver.Standard(size(3, 3))}))
	direct := Run{Moves: 3, Expanded: 3, Generated: 8, Frontier: 6}
	want := Comparison{
		BreadthFirst:   Run{Moves: 3, Expanded: 16, Generated: 29, Frontier: 14},
		Misplaced:      direct,
		Manhattan:      direct,
		LinearConflict: direct,
		IDA:            Run{Moves: 3, Expanded: 3, Generated: 7, Frontier: 4},
		Greedy:         direct,
		DepthFirst:     got.DepthFirst, // too long to work by hand
	}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	// Russell and Norvig's example.
	if b := (Run{Moves: 5, Generated: 52}).Branching(); math.Abs(b-1.92) > 0.005 {
		t.Errorf("the branching factor is %v, want 1.92", b)
	}
}

func TestDepthFirstAndGreedyMayGoTheLongWay(t *testing.T) {
	// The counts are from a separate program, with a plain stack and a heap.
	board := must[solver.Board](t)(solver.NewBoard(size(3, 3), []int{8, 1, 3, 4, 0, 2, 7, 6, 5}))
	c := must[Comparison](t)(Compare(t.Context(), solver.Puzzle{Board: board, Goal: solver.Standard(size(3, 3))}))
	counts := func(r Run) [3]int { return [3]int{r.Expanded, r.Frontier, r.Moves} }
	if counts(c.DepthFirst) != [3]int{108974, 59443, 65220} || counts(c.Greedy) != [3]int{227, 170, 36} {
		t.Errorf("got %+v and %+v", c.DepthFirst, c.Greedy)
	}
}

func TestEveryOptimalSearchFindsTheFewestMoves(t *testing.T) {
	suite := suiteOf(t, solver.Snail(size(3, 3)))
	d := suite.newGenerator(t.Context())
	for moves := range 16 {
		c := must[Comparison](t)(Compare(t.Context(), solver.Puzzle{Board: d.draw(moves), Goal: suite.Goal}))
		for _, run := range []Run{c.BreadthFirst, c.Misplaced, c.Manhattan, c.LinearConflict, c.IDA} {
			if run.Moves != moves || run.CutOff {
				t.Errorf("at %d moves: %+v", moves, c)
			}
		}
	}
}

func TestASearchIsCutOffAtItsLimitOrByItsContext(t *testing.T) {
	suite := suiteOf(t, solver.Standard(size(3, 3)))
	deep := suite.newGenerator(t.Context()).draw(31)
	s := newSpace(suite.Goal)
	s.limit = 100
	run := (bestFirst{space: s, estimate: s.misplaced, order: cheapest(oldest)}).run(t.Context(), stateOf(deep))
	if !run.CutOff || run.Expanded > 100 || run.Branching() != 0 {
		t.Errorf("got %+v", run)
	}
	ctx, cancel := context.WithCancel(t.Context())
	_, err := Compare(solver.WithYield(ctx, cancel), solver.Puzzle{Board: deep, Goal: suite.Goal})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkCompare(b *testing.B) {
	for _, side := range []int{3, 4, 10} {
		suite := Suite{Solver: solver.New(solver.Options{}), Goal: solver.Standard(size(side, side))}
		d := suite.newGenerator(b.Context())
		puzzle := solver.Puzzle{Board: solver.RandomBoard(suite.Goal, d.rng), Goal: suite.Goal}
		if side == 3 {
			puzzle.Board = d.draw(31)
		}
		b.Run(suite.Goal.Size().String(), func(b *testing.B) {
			for b.Loop() {
				if _, err := Compare(b.Context(), puzzle); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestTheCasesHaveTheBoardsThatCaughtRealPrograms(t *testing.T) {
	for goal, want := range map[solver.Board]map[string]int{
		solver.Standard(size(3, 3)): {"3 4 5/1 2 6/7 8 0": 12, "0 2 3/1 6 8/4 7 5": 8},
		solver.Snail(size(3, 3)):    {"2 3 4/7 0 8/6 1 5": 10},
	} {
		got := map[string]int{}
		for _, c := range must[[]Case](t)(suiteOf(t, goal).Cases(t.Context(), 25)) {
			got[c.Board.String()] = c.Moves
		}
		for board, moves := range want {
			if got[board] != moves {
				t.Errorf("%s has %d moves, want %d", board, got[board], moves)
			}
		}
	}
}
