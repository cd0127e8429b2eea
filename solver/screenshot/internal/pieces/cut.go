package pieces

import (
	"image"
	"math"
	"slices"
	"time"

	"puzzlebot/solver/screenshot/internal/picture"
	"puzzlebot/solver/screenshot/internal/work"
)

// cut returns the cells of a grid, without gutters, borders and bevels, in an image so many times larger.
func cut(budget *work.Budget, img *picture.Image, g grid, scale float64) (cells []image.Rectangle) {
	var spans [2][][2]int
	for axis, view := range views(img) {
		spans[axis] = trim(budget, view, g.axes[axis], g.axes[1-axis], scale)
	}
	for _, y := range spans[1] {
		for _, x := range spans[0] {
			cells = append(cells, image.Rect(x[0], y[0], x[1], y[1]))
		}
	}
	return cells
}

// trim returns where each column's picture begins and ends: within any edge, near its sides, that runs down the board.
func trim(budget *work.Budget, img *picture.Image, columns, rows division, scale float64) (spans [][2]int) {
	const samples = 300
	top, height := int(float64(rows.from)*scale), int(float64(rows.to-rows.from)*scale)
	profile := make([]float64, img.Size.X+1)
	left, right := int(float64(columns.from)*scale), min(int(float64(columns.to)*scale), img.Size.X)
	for x := max(left-3, 1); x < min(right+4, img.Size.X) && budget.Spend(samples, 25*time.Nanosecond); x++ {
		for i := range samples {
			profile[x] += straightness(img, x, min(top+i*height/samples, img.Size.Y-1)) / samples
		}
	}
	usual := slices.Sorted(slices.Values(profile[left:right]))[(right-left)/2]
	reach := 2 + int(columns.pitch()*scale*0.06)
	innermost := func(side float64, inwards int) int {
		start := min(int(math.Round(side*scale)), img.Size.X)
		nearby := profile[max(start-reach, 0):min(start+reach+1, len(profile))]
		sharp := usual + max(0.2, 0.45*(slices.Max(nearby)-usual))
		for depth := reach; depth >= -2; depth-- {
			if x := start + depth*inwards; x >= 0 && x < len(profile) && profile[x] > sharp {
				return x
			}
		}
		return start
	}
	for column := range columns.tiles {
		from, to := columns.ends(column)
		spans = append(spans, [2]int{innermost(from, 1), innermost(to, -1)})
	}
	return spans
}

// detail measures how far a tile's face is from plain. Strong edges count for little, since a gap may have a mark.
func detail(face *picture.Image) float64 {
	total, count := 0.0, 0.0
	for _, view := range views(face) {
		for y := 2; y < faceSide-2; y++ {
			for x := 3; x < faceSide-2; x++ {
				total += math.Sqrt(min(distance(view.At(x, y), view.At(x-1, y)), 20))
				count++
			}
		}
	}
	return 0.15 + total/count
}

// difference is the mean distance between the pixels of two faces.
func difference(a, b *picture.Image) (mean float64) {
	for y := range faceSide {
		for x := range faceSide {
			mean += distance(a.At(x, y), b.At(x, y)) / (faceSide * faceSide)
		}
	}
	return mean
}
