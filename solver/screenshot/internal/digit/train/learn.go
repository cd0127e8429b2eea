package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"puzzlebot/solver/screenshot/internal/digit"
)

const (
	batchSize   = 128
	peakRate    = 2e-3
	warmUpSteps = 300
	weightDecay = 0.03
	// smoothing is the probability spread over all classes, so that the network is never certain.
	smoothing = 0.004
)

// A trainer minimises cross-entropy with AdamW, at a rate that falls as a cosine.
type trainer struct {
	rng                      *rand.Rand
	network                  digit.Network
	gradient, mean, variance digit.Network
	step, steps              int
}

func newTrainer(rng *rand.Rand, steps int) *trainer {
	t := &trainer{
		rng: rng, steps: steps, network: digit.NewNetwork(),
		gradient: digit.NewNetwork(), mean: digit.NewNetwork(), variance: digit.NewNetwork(),
	}
	for _, layer := range t.network {
		spread := math.Sqrt(2 * float64(len(layer.Bias)) / float64(len(layer.Weights)))
		for i := range layer.Weights {
			layer.Weights[i] = float32(spread * rng.NormFloat64())
		}
	}
	return t
}

func (t *trainer) epoch(samples []sample) {
	t.rng.Shuffle(len(samples), func(i, j int) { samples[i], samples[j] = samples[j], samples[i] })
	for batch := range slices.Chunk(samples, batchSize) {
		t.backpropagate(batch)
		t.descend()
	}
}

// backpropagate sets the gradient of the batch's mean loss. Matrices have a row for each sample.
func (t *trainer) backpropagate(batch []sample) {
	inputs := make([][]float32, len(t.network))
	var errs []float32
	for i := range batch {
		values := batch[i].features()[:]
		for l, layer := range t.network {
			inputs[l] = append(inputs[l], values...)
			values = layer.Apply(values)
		}
		odds := digit.Softmax(values)
		odds[batch[i].class] -= 1 - smoothing
		for _, p := range odds {
			errs = append(errs, float32(p-smoothing/float64(digit.Classes))/batchSize)
		}
	}

	ones := slices.Repeat([]float32{1}, len(batch))
	for l, layer := range slices.Backward(t.network) {
		digit.AddRows(t.gradient[l].Bias, errs, ones, false)
		byInput := slices.Chunk(transpose(inputs[l], len(batch)), len(batch))
		for input, column := range slices.Collect(byInput) {
			digit.AddRows(t.gradient[l].Row(input), errs, column, true)
		}
		if l > 0 {
			errs = inputErrors(layer, inputs[l], errs)
		}
	}
}

// inputErrors carries the errors of a layer's outputs back to its inputs.
func inputErrors(layer digit.Layer, inputs, errs []float32) []float32 {
	outputs := len(layer.Bias)
	width := len(layer.Weights) / outputs
	back := make([]float32, len(inputs))
	weights := transpose(layer.Weights, width)
	for i := range len(inputs) / width {
		digit.AddRows(back[i*width:][:width], weights, errs[i*outputs:][:outputs], false)
	}
	for i, input := range inputs {
		if input <= 0 {
			back[i] = 0
		}
	}
	return back
}

func transpose(matrix []float32, rows int) []float32 {
	flipped := make([]float32, len(matrix))
	cols := len(matrix) / rows
	for row := range rows {
		for col, value := range matrix[row*cols:][:cols] {
			flipped[col*rows+row] = value
		}
	}
	return flipped
}

// descend takes one step, and clears the gradient.
func (t *trainer) descend() {
	t.step++
	warmUp := min(warmUpSteps, float64(t.steps)/10)
	cosine := (1 + math.Cos(math.Pi*float64(t.step)/float64(t.steps))) / 2
	rate := float32(peakRate * min(float64(t.step)/warmUp, cosine))
	gradients := t.gradient.Tensors()
	means := t.mean.Tensors()
	variances := t.variance.Tensors()
	for k, weights := range t.network.Tensors() {
		mean, variance := means[k], variances[k]
		for i, g := range gradients[k] {
			g += 1e-12 // Keeps an idle unit's averages from becoming subnormal, which is slow.
			mean[i] += 0.1 * (g - mean[i])
			variance[i] += 0.01 * (g*g - variance[i])
			deviation := float32(math.Sqrt(float64(variance[i]))) + 1e-7
			weights[i] -= rate * (mean[i]/deviation + weightDecay*weights[i])
		}
		clear(gradients[k])
	}
}

// accuracy is the share of samples whose own class is the likeliest.
func accuracy(network digit.Network, samples []sample) float64 {
	right := 0
	for i := range samples {
		odds := network.Classify(samples[i].features())
		if odds[samples[i].class] == slices.Max(odds[:]) {
			right++
		}
	}
	return float64(right) / float64(len(samples))
}
