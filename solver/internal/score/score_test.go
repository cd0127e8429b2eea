package score

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"puzzlebot/solver/internal/grid"
)

func randomWeights(rng *rand.Rand) []int16 {
	weights := make([]int16, Features())
	for f := range weights {
		weights[f] = int16(rng.IntN(201) - 100)
	}
	return weights
}

// plainScore adds up a layout's weights one by one, as the package describes them.
func plainScore(s *Scorer, l *Layout) (sum int32) {
	add := func(f Feature) { sum += int32(s.weights[f]) }
	at := func(v vec) heading { return l.heading(s.cell(v)) }
	for y := -2; y < s.shape.Rows; y++ {
		for x := -2; x < s.shape.Cols+1; x++ {
			here := vec{y, x}
			number := 0
			for k := 0; k < len(nearby); k += 2 {
				add(s.patterns.pair[at(here)][k][at(here.plus(nearby[k]))])
			}
			for _, cell := range blockCells {
				number += blockDigit(cell, at(here.plus(cell)))
			}
			add(s.patterns.block[number])
		}
	}
	for c, cell := range s.at {
		for _, f := range pieceFeatures(s.shape, cell, s.at[s.home[s.piece(l, grid.Cell(c))]], s.at[s.home[s.blank]]) {
			add(f)
		}
	}
	for i, count := range s.leadCounts(l) {
		for f := range count {
			add(Feature(leadFamilies[i] + f))
		}
	}
	return sum
}

// A walk from the goal meets leads that arrive and leads that are disturbed.
func TestEveryWayToScoreAgrees(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 2))
	shapes := []grid.Shape{{Rows: 2, Cols: 6}, {Rows: 5, Cols: 5}, {Rows: 7, Cols: 3}, {Rows: 10, Cols: 10}}
	for _, shape := range shapes {
		p := grid.Solved(shape, grid.Cell(rng.IntN(shape.Cells())))
		s := New(shape, p.Blank)
		s.Load(randomWeights(rng), 0)
		start := s.Layout(&p)
		l := start
		root := s.Root(&start)
		s.Rescore(&root, &l)
		node := root
		for range 100 {
			children := s.Expand(make([]Node, 0, Moves), &node, &l, 0)
			node = children[rng.IntN(len(children))]
			s.Apply(&node, &l)
			s.Slide(&p, Move(node.Edge))

			fresh := s.Root(&l)
			s.Rescore(&fresh, &l)
			fresh.Edge, fresh.lastGap = node.Edge, node.lastGap
			if l != s.Layout(&p) || node != fresh || node.Distance() != p.Manhattan() {
				t.Fatalf("%v: moves give %+v, and the layout %+v", p, node, fresh)
			}
			sums := make([]float32, Features())
			contrast := int32(0)
			s.Contrast(sums, 1, &l, &start)
			for f, times := range sums {
				contrast += int32(times) * int32(s.weights[f])
			}
			if want := plainScore(s, &l) - plainScore(s, &start); node.Score-root.Score != want || contrast != want {
				t.Fatalf("%v: the score changed by %d and the features by %d, want %d",
					p, node.Score-root.Score, contrast, want)
			}
		}
	}
}

// A model that was trained for other features would decode as nonsense.
func TestTrainedModelsFitTheFeatures(t *testing.T) {
	t.Parallel()
	for _, class := range []Class{Small, Medium, Large, Narrow} {
		data, err := trained.ReadFile(class.File())
		if again := Decode(data).Encode(); err != nil || !bytes.Equal(again, data) {
			t.Errorf("%s has %d bytes, and its model %d: %v", class.File(), len(data), len(again), err)
		}
		// The longest sum in 16 bits is that of the lead's features, with room for pressure.
		for phase, weights := range Decode(data) {
			sum := 0
			for _, w := range weights[leftFamily:patternStart] {
				sum += int(max(w, -w))
			}
			if sum > 24_000 {
				t.Errorf("%s, phase %d: the lead's weights add up to %d", class, phase, sum)
			}
		}
	}
}
