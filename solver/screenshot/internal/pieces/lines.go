package pieces

import (
	"cmp"
	"math"
	"slices"
	"time"

	"puzzlebot/solver/screenshot/internal/picture"
	"puzzlebot/solver/screenshot/internal/work"
)

// straightness is near 1 where the colour changes from x-1 to x but not with y, and near 0 in
// texture. A change that is no more than the noise counts for little.
func straightness(img *picture.Image, x, y int, noise float64) float64 {
	left, right, above := img.At(x-1, y), img.At(x, y), max(y-1, 0)
	across := distance(left, right)
	along := (distance(left, img.At(x-1, above)) + distance(right, img.At(x, above))) / 2
	return (across - along) / (across + along + noise)
}

// lines are the evidence for upright edges in an image. The edge at x lies before the pixel at x.
type lines struct {
	// totals has, for each x, the sum of the evidence above each y.
	totals [][]float32
	// strength is that of the best stretch of each edge.
	strength []float64
}

// findEdges returns the lines of each axis.
func findEdges(budget *work.Budget, img *picture.Image) (edges [2]lines) {
	for axis, view := range views(img) {
		edges[axis] = findLines(budget, view)
	}
	return edges
}

func findLines(budget *work.Budget, img *picture.Image) lines {
	width, height := img.Size.X, img.Size.Y
	raw := make([][]float32, width+1)
	for x := range raw {
		raw[x] = make([]float32, height+1)
		if !budget.Spend(height, 40*time.Nanosecond) {
			continue
		}
		for y := range height {
			evidence := 0.4 // The image's own border may be the board's.
			if x > 0 && x < width {
				evidence = straightness(img, x, y, 6)
			}
			raw[x][y+1] = raw[x][y] + float32(evidence)
		}
	}
	var l lines
	for x := range raw {
		// Stripes are straight everywhere. A line of the grid stands out from what is beside it.
		totals := slices.Clone(raw[x])
		for _, offset := range [...]int{-9, -7, -5, 5, 7, 9} {
			if x+offset >= 0 && x+offset <= width {
				for y, total := range raw[x+offset] {
					totals[y] -= total / 6
				}
			}
		}
		l.totals, l.strength = append(l.totals, totals), append(l.strength, math.Log1p(math.Sqrt(bestStretch(totals))))
	}
	return l
}

// bestStretch returns the most evidence, beyond what texture gives, in any stretch of an edge.
func bestStretch(totals []float32) (best float64) {
	const texture = 0.12
	lowest := 0.0
	for y, total := range totals {
		excess := float64(total) - texture*float64(y)
		lowest = min(lowest, excess)
		best = max(best, excess-lowest)
	}
	return best
}

// evidence returns the mean for the best edge within reach of x, from one y to another. A farther one counts for less.
func (l lines) evidence(x float64, reach, from, to int) float64 {
	most, at := float32(-math.MaxFloat32), int(x)
	for i := max(at-reach, 0); i < min(at+reach+2, len(l.totals)); i++ {
		weight := 1 - float32(max(at-1-i, i-at-2, 0))/float32(2*reach)
		if sum := weight * (l.totals[i][to] - l.totals[i][from]); sum > most {
			most = sum
		}
	}
	return float64(most) / float64(to-from)
}

// spans returns every pair, in order, of the strongest edges and the image's borders.
func (l lines) spans(edges int) (spans [][2]int) {
	last := len(l.strength) - 1
	var peaks []int
	for x, strength := range l.strength {
		if strength > 0 && strength >= l.strength[max(x-1, 0)] && strength >= l.strength[min(x+1, last)] {
			peaks = append(peaks, x)
		}
	}
	peaks = append(best(peaks, edges, func(x int) float64 { return -l.strength[x] }), 0, last)
	slices.Sort(peaks)
	peaks = slices.Compact(peaks)
	for i, from := range peaks {
		for _, to := range peaks[i+1:] {
			spans = append(spans, [2]int{from, to})
		}
	}
	return spans
}

// best sorts items by their cost, and returns the first few.
func best[T any](items []T, count int, cost func(T) float64) []T {
	slices.SortFunc(items, func(a, b T) int { return cmp.Compare(cost(a), cost(b)) })
	return items[:min(count, len(items))]
}
