package digit

import (
	"encoding/binary"
	"math"
	"slices"
)

// A Network is a multilayer perceptron with rectified linear units.
type Network []Layer

// A Layer has one row of weights, as long as Bias, for each of its inputs.
type Layer struct {
	Weights, Bias []float32
}

// NewNetwork returns a network of the model's shape, with every weight zero.
func NewNetwork() Network {
	var n Network
	inputs := FeatureCount
	for _, outputs := range []int{192, 96, int(Classes)} {
		n = append(n, Layer{Weights: make([]float32, inputs*outputs), Bias: make([]float32, outputs)})
		inputs = outputs
	}
	return n
}

// Row returns the weights of one input.
func (l Layer) Row(input int) []float32 { return l.Weights[input*len(l.Bias):][:len(l.Bias)] }

// Apply computes the layer's outputs. An input that is not positive counts as zero.
func (l Layer) Apply(inputs []float32) []float32 {
	outputs := slices.Clone(l.Bias)
	AddRows(outputs, l.Weights, inputs, true)
	return outputs
}

// AddRows adds each row of a matrix, times its factor, to sum. If rectify is
// set, negative factors count as zero. Nearly all the time of reading a shape
// and of training is spent here, so it skips zeros and takes four rows at once.
func AddRows(sum, matrix, factors []float32, rectify bool) {
	var rows [4]int
	held := 0
	width := len(sum)
	for i, factor := range factors {
		if factor == 0 || rectify && factor < 0 {
			continue
		}
		rows[held] = i
		held++
		if held == len(rows) {
			held = 0
			addFour(sum, matrix[rows[0]*width:], matrix[rows[1]*width:], matrix[rows[2]*width:], matrix[rows[3]*width:],
				factors[rows[0]], factors[rows[1]], factors[rows[2]], factors[rows[3]])
		}
	}
	for _, i := range rows[:held] {
		for j, weight := range matrix[i*width:][:width] {
			sum[j] += factors[i] * weight
		}
	}
}

//go:noinline
func addFour(sum, a, b, c, d []float32, fa, fb, fc, fd float32) {
	a = a[:len(sum)]
	b = b[:len(sum)]
	c = c[:len(sum)]
	d = d[:len(sum)]
	for j := range sum {
		sum[j] += (fa*a[j] + fb*b[j]) + (fc*c[j] + fd*d[j])
	}
}

// Classify returns the probability of each class.
func (n Network) Classify(f *Features) Odds {
	values := f[:]
	for _, layer := range n {
		values = layer.Apply(values)
	}
	return Softmax(values)
}

// Softmax turns the last layer's outputs into probabilities.
func Softmax(scores []float32) (odds Odds) {
	top := slices.Max(scores)
	total := 0.0
	for class, score := range scores {
		odds[class] = math.Exp(float64(score - top))
		total += odds[class]
	}
	for class := range odds {
		odds[class] /= total
	}
	return odds
}

// Tensors lists the weights and biases, layer by layer.
func (n Network) Tensors() (tensors [][]float32) {
	for _, layer := range n {
		tensors = append(tensors, layer.Weights, layer.Bias)
	}
	return tensors
}

// Encode writes each tensor as a little-endian float32 scale, then one signed
// byte for each value.
func (n Network) Encode() (model []byte) {
	for _, tensor := range n.Tensors() {
		scale := max(slices.Max(tensor), -slices.Min(tensor)) / math.MaxInt8
		model = binary.LittleEndian.AppendUint32(model, math.Float32bits(scale))
		for _, value := range tensor {
			model = append(model, byte(int8(math.Round(float64(value/scale)))))
		}
	}
	return model
}

// Decode is the reverse of Encode.
func Decode(model []byte) Network {
	n := NewNetwork()
	for _, tensor := range n.Tensors() {
		scale := math.Float32frombits(binary.LittleEndian.Uint32(model))
		for i := range tensor {
			tensor[i] = scale * float32(int8(model[4+i]))
		}
		model = model[4+len(tensor):]
	}
	return n
}
