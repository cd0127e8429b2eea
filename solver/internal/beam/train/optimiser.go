package main

import (
	"math"

	"puzzlebot/solver/internal/score"
)

// An optimiser moves weights against their gradient, by RMSProp. Each weight takes
// a step of its own, and one with each of its groups that all phases share.
type optimiser struct {
	weights, gradient [score.Phases][]float32
	own               [score.Phases]rmsprop
	groupings         []grouping
	steps             int
}

type grouping struct {
	group    []score.Feature // of each feature
	gradient []float32
	rmsprop
}

// An rmsprop holds the recent mean square of each of some gradients.
type rmsprop []float32

// scale turns gradients into steps of about one.
func (r rmsprop) scale(gradient []float32, steps int) {
	fresh := 1 / float32(min(steps, 300))
	for i, g := range gradient {
		r[i] += (g*g - r[i]) * fresh
		gradient[i] = g / (float32(math.Sqrt(float64(r[i]+1e-6))) + 0.3)
	}
}

func newOptimiser(m *score.Model) *optimiser {
	n := score.Features()
	o := new(optimiser)
	for _, group := range score.Groupings() {
		o.groupings = append(o.groupings, grouping{group, make([]float32, n), make(rmsprop, n)})
	}
	for phase, weights := range m {
		o.gradient[phase] = make([]float32, n)
		o.own[phase] = make(rmsprop, n)
		for _, w := range weights {
			o.weights[phase] = append(o.weights[phase], float32(w))
		}
	}
	return o
}

// step uses up the gradient, and writes the new weights to a model.
func (o *optimiser) step(m *score.Model, rate float32) {
	o.steps++
	total, shared := make([]float32, len(m[0])), make([]float32, len(m[0]))
	for _, gradient := range o.gradient {
		for f, g := range gradient {
			total[f] += g
		}
	}
	for _, g := range o.groupings {
		clear(g.gradient)
		for f, group := range g.group {
			g.gradient[group] += total[f]
		}
		g.scale(g.gradient, o.steps)
		for f, group := range g.group {
			shared[f] += g.gradient[group]
		}
	}
	for phase, gradient := range o.gradient {
		o.own[phase].scale(gradient, o.steps)
		weights := o.weights[phase]
		for f, own := range gradient {
			weights[f] -= rate * (own + shared[f]) / 2
			m[phase][f] = int16(math.RoundToEven(float64(weights[f])))
		}
		clear(gradient)
	}
}
