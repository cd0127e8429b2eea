package main

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"puzzlebot/solver/internal/beam"
	"puzzlebot/solver/internal/grid"
	"puzzlebot/solver/internal/score"
)

// rivals is the number of boards that each winner is compared with.
const rivals = 4

// A sample is what one depth of a search held.
type sample struct {
	phase  int
	scores []int32 // of every node
	rivals [rivals]rival
}

type rival struct {
	node   int
	layout score.Layout
}

// A trainer improves a model from the searches that the model itself guides.
type trainer struct {
	model *score.Model // the weights, rounded
	rng   *rand.Rand
	beam  beam.Beam

	samples   []sample
	optimiser *optimiser
}

func newTrainer(model *score.Model, rng *rand.Rand) *trainer {
	return &trainer{model: model, rng: rng, optimiser: newOptimiser(model)}
}

// learn searches a position, and takes one step towards what the solution teaches.
func (tr *trainer) learn(p grid.Position, width int, rate float32) (moves int, found bool) {
	tr.samples = tr.samples[:0]
	path, found := tr.beam.Search(context.Background(), &beam.Task{
		Position: p,
		Model:    tr.model,
		AtMost:   100 + p.Cells()*(p.Rows+p.Cols),
		MaxWidth: width,
		OnDepth:  tr.record,
	})
	if found {
		for depth, node := range tr.beam.Ancestors() {
			p.Slide(path[depth])
			winner := tr.beam.Scorer.Layout(&p)
			tr.compare(&tr.samples[depth], node, &winner)
		}
		tr.optimiser.step(tr.model, rate)
	}
	return len(path), found
}

func (tr *trainer) record() {
	tr.samples = slices.Grow(tr.samples, 1)[:len(tr.samples)+1] // with an earlier search's scores to reuse
	s := &tr.samples[len(tr.samples)-1]
	nodes := tr.beam.Nodes
	s.phase = tr.beam.Phase
	s.scores = s.scores[:0]
	for i := range nodes {
		s.scores = append(s.scores, nodes[i].Score)
	}
	for i := range s.rivals {
		node := tr.rng.IntN(len(nodes))
		s.rivals[i] = rival{node, *tr.beam.Layout(node)}
	}
}

// compare adds the gradient of a softmax loss: the winner, the node that led to
// the solution, should have had a lower score than its rivals.
func (tr *trainer) compare(s *sample, node int, winner *score.Layout) {
	var odds [rivals]float64
	total := 1.0
	for i := range s.rivals {
		odds[i] = math.Exp(float64(s.scores[node]-s.scores[s.rivals[i].node]) / score.Unit)
		total += odds[i]
	}
	for i := range s.rivals {
		probability := float32(odds[i] / total)
		tr.beam.Scorer.Contrast(tr.optimiser.gradient[s.phase], probability, winner, &s.rivals[i].layout)
	}
}
