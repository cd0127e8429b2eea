package beam

import (
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/score"
	"puzzlebot/solver/internal/searchtest"
	"puzzlebot/solver/internal/table"
)

func shuffled(shape grid.Shape, rng *rand.Rand) grid.Position {
	p := grid.Solved(shape, grid.Cell(rng.IntN(shape.Cells())))
	for {
		rng.Shuffle(p.Cells(), func(i, j int) { p.At[i], p.At[j] = p.At[j], p.At[i] })
		if p.Solvable() {
			return p
		}
	}
}

// A beam with room for every board is a breadth-first search, whatever its model.
func TestAWideBeamIsExact(t *testing.T) {
	t.Parallel()
	distances := new(table.Set).For(grid.Shape{Rows: 2, Cols: 3}, 1)
	rng := rand.New(rand.NewPCG(1, 2))
	var b Beam
	for distance := 0; distance <= distances.Diameter(); distance += 3 {
		task := Task{Position: distances.Pick(distance, rng), Model: score.Untrained(), AtMost: distance, MaxWidth: 360}
		path, found := b.Search(t.Context(), &task)
		if !found || len(path) != distance || !searchtest.Solves(task.Position, path) {
			t.Errorf("%v is %d moves away: found %v", task.Position, distance, path)
		}
		task.AtMost -= 2
		if path, found := b.Search(t.Context(), &task); found && distance > 0 {
			t.Errorf("%v: found %v within %d moves", task.Position, path, task.AtMost)
		}
	}
}

func TestAncestorsAreOnTheSolution(t *testing.T) {
	t.Parallel()
	p := shuffled(grid.Shape{Rows: 4, Cols: 5}, rand.New(rand.NewPCG(1, 2)))
	var b Beam
	var depths [][]score.Layout
	model := score.Trained(score.Small)
	path, found := b.Search(t.Context(), &Task{Position: p, Model: model, AtMost: 500, MaxWidth: 40, OnDepth: func() {
		var layouts []score.Layout
		for i := range b.Nodes {
			layouts = append(layouts, *b.Layout(i))
		}
		depths = append(depths, layouts)
	}})
	if !found || len(b.Ancestors()) != len(path)-1 {
		t.Fatalf("found %v, with %d ancestors", path, len(b.Ancestors()))
	}
	for depth, node := range b.Ancestors() {
		p.Slide(path[depth])
		want := b.Scorer.Layout(&p)
		if len(depths[depth]) > 40 || !slices.Equal(depths[depth][node][:b.size], want[:b.size]) {
			t.Fatalf("depth %d has %d nodes, and node %d is not %v", depth+1, len(depths[depth]), node, p)
		}
	}
}

func TestShortenKeepsToItsBudget(t *testing.T) {
	t.Parallel()
	const nodes = 30_000
	p := shuffled(grid.Shape{Rows: 5, Cols: 6}, rand.New(rand.NewPCG(1, 2)))
	var found []grid.Path
	for noise := range uint64(2) {
		s := NewShortener(&p, make(grid.Path, 1000+p.Manhattan()%2))
		s.Shorten(t.Context(), nodes, noise)
		if !searchtest.Solves(p, s.Best) || s.beam.Expanded < nodes/2 || s.beam.Expanded > nodes*11/10 {
			t.Errorf("found %v in %d nodes", s.Best, s.beam.Expanded)
		}
		found = append(found, s.Best)
	}
	if slices.Equal(found[0], found[1]) {
		t.Errorf("noise changed nothing: %v", found[0])
	}
}

func TestNodeBytesCoversWhatIsAllocated(t *testing.T) {
	t.Parallel()
	const width = 11_000 // just past a doubling of seen
	p := grid.Solved(grid.Shape{Rows: 5, Cols: 5}, 0)
	var b Beam
	b.start(&Task{Position: p, MaxWidth: width})
	nodes := (cap(b.Nodes) + cap(b.children)) * int(unsafe.Sizeof(score.Node{}))
	got := nodes + cap(b.layouts) + cap(b.spare) + 2*cap(b.buckets) + 4*cap(b.seen)
	if want := width * nodeBytes(p.Shape); got > want {
		t.Errorf("allocated %d bytes, and counted %d", got, want)
	}
}
