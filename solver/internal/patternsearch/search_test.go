package patternsearch

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/pattern"
	"puzzlebot/solver/internal/searchtest"
)

// The patterns are small so that the searches are wide, as on 4x4.
func TestSolveIsOptimal(t *testing.T) {
	for _, c := range []struct {
		shape grid.Shape
		blank grid.Cell
		plan  Plan
	}{
		{grid.Shape{Rows: 3, Cols: 3}, 0, Plan{[partitions]string{".CC AAA BBB", ".AB CAB CAB"}, 10}},
		{grid.Shape{Rows: 3, Cols: 3}, 4, Plan{[partitions]string{"AAA A.B BBB", "ABC C.A BAB"}, 2}},
		{grid.Shape{Rows: 2, Cols: 4}, 1, Plan{[partitions]string{"B.BB AAAA", "A.BC AABC"}, 8}},
	} {
		g, err := Build(t.Context(), new(pattern.Library), c.plan)
		if err != nil {
			t.Fatal(err)
		}
		searchtest.Check(t, c.shape, c.blank, g.Solve)
	}
}

func TestHelpersChangeNothing(t *testing.T) {
	plan := Plan{[partitions]string{".ABC BCAB CABC ABCA", ".CBA BACB ACBA CBAC"}, 2}
	g, err := Build(t.Context(), new(pattern.Library), plan)
	if err != nil {
		t.Fatal(err)
	}
	searchtest.CheckLanes(t, g.Solve)
}

func TestPlansDrawTheirGoals(t *testing.T) {
	plans := 0
	for shape, blanks := range map[grid.Shape][]grid.Cell{
		{Rows: 4, Cols: 4}: {corner, edge, centre},
		{Rows: 3, Cols: 4}: {0, 1, 4, 5},
		{Rows: 2, Cols: 6}: {0, 1, 2},
		{Rows: 2, Cols: 8}: {0},
	} {
		for _, blank := range blanks {
			for _, planFor := range []func(grid.Shape, grid.Cell) (Plan, bool){SmallPlan, LargePlan} {
				if plan, ok := planFor(shape, blank); ok {
					plans++
					checkPicture(t, plan.Partitions[0], shape, blank)
					checkPicture(t, plan.Partitions[1], shape, blank)
				}
			}
		}
	}
	if plans != 13 {
		t.Errorf("there are %d plans, want 10 small and 3 large", plans)
	}
}

func checkPicture(t *testing.T, picture string, shape grid.Shape, blank grid.Cell) {
	t.Helper()
	rows := strings.Fields(picture)
	letters := strings.Join(rows, "")
	a := strings.Count(letters, "A")
	b := strings.Count(letters, "B")
	c := strings.Count(letters, "C")
	if len(rows) != shape.Rows || len(letters) != shape.Cells() || letters[blank] != '.' || a+b+c != shape.Cells()-1 {
		t.Errorf("%q is not a partition of %v with the blank in cell %d", picture, shape, blank)
	}
	if a < max(b, c) || a > pattern.MaxTiles {
		t.Errorf("%q has patterns of %d, %d and %d tiles", picture, a, b, c)
	}
}

func TestFrontierKeepsTheMostPromising(t *testing.T) {
	const limit = 100
	var f frontier
	f.reset(limit)
	rng := rand.New(rand.NewPCG(1, 2))
	offered := []int(nil)
	for range 1000 {
		n := node{cost: [partitions]uint8{uint8(rng.IntN(80)), uint8(rng.IntN(80))}}
		offered = append(offered, n.remaining())
		if n.remaining() < f.cutoff {
			f.add(&n)
		}
	}
	var kept []int
	for _, n := range slices.Backward(f.bestLast(nil)) {
		kept = append(kept, n.remaining())
	}
	slices.Sort(offered)
	if want := offered[:slices.Index(offered, offered[limit])]; !slices.Equal(kept, want) {
		t.Errorf("kept %v, want %v", kept, want)
	}
}
