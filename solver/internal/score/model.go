package score

import (
	"embed"
	"encoding/binary"
	"math"

	"puzzlebot/solver/internal/grid"
)

const (
	// Unit is the difference in score that makes a board e times likelier to
	// lead to the best solution.
	Unit = 64
	// Phases counts the sets of weights that a search goes through.
	Phases = 4
)

// A Model holds a weight for each phase and feature.
type Model [Phases][]int16

// Phase says which weights suit boards at a Manhattan distance from the goal.
func Phase(shape grid.Shape, distance int) int {
	random := shape.Cells() * (shape.Rows + shape.Cols) / 3 // about a shuffled board's
	percent := 100 * distance / random
	switch {
	case percent >= 60:
		return 0
	case percent >= 35:
		return 1
	case percent >= 15:
		return 2
	}
	return 3
}

// A Class is a set of shapes that share a model.
type Class string

// The classes.
const (
	Small  Class = "small"
	Medium Class = "medium"
	Large  Class = "large"
	Narrow Class = "narrow"
)

// ClassOf returns the class of a shape.
func ClassOf(shape grid.Shape) Class {
	switch {
	case min(shape.Rows, shape.Cols) <= 3:
		return Narrow
	case shape.Rows+shape.Cols <= 10:
		return Small
	case shape.Rows+shape.Cols <= 14:
		return Medium
	}
	return Large
}

// File names the file that holds the class's model.
func (c Class) File() string { return string(c) + ".bin" }

//go:embed *.bin
var trained embed.FS

// Trained returns the built-in model of a class.
func Trained(c Class) *Model {
	data, err := trained.ReadFile(c.File())
	if err != nil {
		panic(err)
	}
	return Decode(data)
}

// Untrained returns a model that only wants each tile near its home.
func Untrained() *Model {
	var m Model
	for phase := range m {
		m[phase] = make([]int16, Features())
		for y := range maxSide {
			for x := range y + 1 {
				steps := float64(y + x)
				m[phase][wayFamily+vec{y, x}.span()] = int16(Unit * steps * math.Sqrt(steps) * 3 / 4)
			}
		}
	}
	return &m
}

// Encode writes the weights as varints, each less that of the phase before.
func (m *Model) Encode() (data []byte) {
	for f := range Features() {
		var last int16
		for _, weights := range m {
			data = binary.AppendVarint(data, int64(weights[f]-last))
			last = weights[f]
		}
	}
	return data
}

// Decode reads what Encode wrote.
func Decode(data []byte) *Model {
	var m Model
	for phase := range m {
		m[phase] = make([]int16, Features())
	}
	for f := range Features() {
		var weight int16
		for _, weights := range m {
			change, size := binary.Varint(data)
			data = data[size:]
			weight += int16(change)
			weights[f] = weight
		}
	}
	return &m
}
