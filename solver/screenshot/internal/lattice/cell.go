package lattice

import (
	"cmp"
	"image"
	"math"
	"math/cmplx"
	"slices"
	"time"

	"puzzlebot/solver/screenshot/internal/work"
)

// A Cell is a place in a lattice. The zero Cell shows no number.
type Cell struct {
	// Shown is the likeliest number, and Clarity, from 0 to 1, is how likely it is and how well it fits.
	Shown   int
	Clarity float64
	options []option // the best first
}

// An option is a number that may be the one in a cell.
type option struct {
	*number
	// misfit is the cost of its place, size and contrast, and of leaving out a digit beside it.
	misfit float64
}

func (o option) cost() float64 { return o.misfit + o.doubt }

// Costs are negative natural logarithms of probability.
const (
	unseenCost = 7  // of a number in a cell that shows none
	maxCost    = 11 // of a number in a cell that clearly shows another
	// maxOptionCost is that of the worst reading that still counts as a number in the cell.
	maxOptionCost = 3
)

// readCell finds what a cell shows, and reports false if that is no number.
func (l *Lattice) readCell(budget *work.Budget, all numbers, at image.Point) (Cell, bool) {
	options := l.options(budget, all, at)
	chargeHalves(options)
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(a.cost(), b.cost()) })
	if len(options) == 0 || options[0].cost() > maxOptionCost {
		return Cell{}, false
	}
	const usualMisfit = 0.5 // A tile's own number is seldom a perfect fit either.
	best := options[0]
	clarity := math.Exp(-best.doubt - max(best.misfit-usualMisfit, 0))
	return Cell{Shown: best.value, Clarity: clarity, options: options}, true
}

// options returns the numbers that fit a cell, or none if they are so many that it must be text.
func (l *Lattice) options(budget *work.Budget, all numbers, at image.Point) (options []option) {
	const maxOptions = 16
	centre := l.Locate(At(at))
	across, down := l.Steps(At(at))
	width, height := cmplx.Abs(across), cmplx.Abs(down)
	area := cross(across, down)
	near := all.band(imag(centre), 0.4*height)
	if !budget.Spend(250+len(near), 5*time.Nanosecond) || area <= 0 {
		return nil
	}
	for _, n := range near {
		offset := n.centre - centre
		if math.Abs(real(offset)) > width/2 {
			continue
		}
		tooWide := n.width > 0.97*width || n.gap > 0.7*(width-n.width)
		x, y := cross(offset, down)/area, cross(across, offset)/area
		offCentre := math.Abs(x) > 0.33 || math.Abs(y) > 0.25
		scale := n.height / (l.DigitHeight * height)
		if tooWide || offCentre || scale < 0.67 || scale > 1.5 {
			continue
		}
		if len(options) == maxOptions || !budget.Spend(1, 400*time.Nanosecond) {
			return nil
		}
		size, faintness := math.Log(scale), math.Log(max(l.contrast/n.contrast, 1))
		options = append(options, option{n, 8*x*x + 20*y*y + 10*size*size + 0.6*faintness})
	}
	return options
}

func cross(a, b Point) float64 { return real(a)*imag(b) - imag(a)*real(b) }

// chargeHalves makes a digit costly on its own when it is half of a number that fits as well.
func chargeHalves(options []option) {
	for i, single := range options {
		worse := math.Inf(1) // than the single digit, for the best pair that has it
		for _, pair := range options {
			if single.isHalfOf(pair.number) {
				worse = min(worse, pair.cost()-single.cost())
			}
		}
		options[i].misfit -= math.Log(1 - 0.99*math.Exp(-max(worse, 0)))
	}
}

// Costs returns the cost of the cell holding each tile from 0, the blank, to count-1.
func (c Cell) Costs(count int) []float64 {
	// What is not clearly a number may be something that hides one.
	odds := slices.Repeat([]float64{math.Exp(-maxCost) + (1-c.Clarity)*math.Exp(-unseenCost)}, count)
	for _, o := range c.options {
		fit := math.Exp(min(c.options[0].misfit-o.misfit, 0))
		for tile := range odds {
			odds[tile] = max(odds[tile], fit*o.probability(tile))
		}
	}
	// The blank shows a 0, or no number.
	odds[0] = max(odds[0], 1-c.Clarity)
	for tile, p := range odds {
		odds[tile] = -math.Log(p)
	}
	return odds
}
