package pieces

import (
	"image"
	"math"
	"time"

	"puzzlebot/solver/screenshot/internal/picture"
	"puzzlebot/solver/screenshot/internal/work"
)

// seamSamples is the number of places at which two sides are compared.
const seamSamples = 32

// A side is the colours along one side of a tile, and how much the picture varies near each.
type side struct {
	colours [seamSamples]*[4]uint8
	busy    [seamSamples]float64
	// variety is how much the colour changes from one part of the side to another.
	variety float64
}

// sideOf takes the column at x, and compares it with one that is further in.
func sideOf(tile *picture.Image, x, inner int) (s side) {
	for y := range seamSamples {
		colour := tile.At(x, y)
		along := distance(colour, tile.At(x, max(y-1, 0))) + distance(colour, tile.At(x, min(y+1, seamSamples-1)))
		s.colours[y], s.busy[y] = colour, 0.25*distance(colour, tile.At(inner, y))+0.125*along
		s.variety += distance(colour, tile.At(x, (y+seamSamples/3)%seamSamples)) / seamSamples
	}
	return s
}

// seamCosts returns, for each axis, the cost of one tile before another. The gap has no seams.
func seamCosts(budget *work.Budget, img *picture.Image, cells []image.Rectangle, gap, inset int) (costs [2][][]float64) {
	for axis, view := range views(img) {
		var lefts, rights []side
		for _, cell := range cells {
			if axis == 1 {
				cell = image.Rect(cell.Min.Y, cell.Min.X, cell.Max.Y, cell.Max.X)
			}
			cell = cell.Inset(inset)
			depth := min(3*max(cell.Dx()/80, 1), cell.Dx())
			size := image.Pt(3, seamSamples)
			left := view.Resized(budget, image.Rect(cell.Min.X, cell.Min.Y, cell.Min.X+depth, cell.Max.Y), size)
			right := view.Resized(budget, image.Rect(cell.Max.X-depth, cell.Min.Y, cell.Max.X, cell.Max.Y), size)
			lefts, rights = append(lefts, sideOf(left, 0, 2)), append(rights, sideOf(right, 2, 0))
		}
		budget.Spend(len(cells)*len(cells)*seamSamples, 50*time.Nanosecond)
		costs[axis] = compareSides(rights, lefts, gap)
	}
	return costs
}

// compareSides gives minus the log of how much better two sides fit than either fits any
// other. So white against white says little, in a picture that is mostly white.
func compareSides(rights, lefts []side, gap int) [][]float64 {
	n := len(rights)
	costs, fits := table(n, n), table(n, n)
	for y := range seamSamples {
		usualAfter, usualBefore := make([]float64, n), make([]float64, n)
		for a, b := range pairs(n, gap) {
			fits[a][b] = fit(&rights[a], &lefts[b], y)
			usualAfter[a] += fits[a][b] / float64(n-2)
			usualBefore[b] += fits[a][b] / float64(n-2)
		}
		for a, b := range pairs(n, gap) {
			costs[a][b] -= math.Log(0.03+(1-0.03)*fits[a][b]/math.Sqrt(usualAfter[a]*usualBefore[b])) / seamSamples
		}
	}
	for a, b := range pairs(n, gap) {
		// Two plain sides that agree may both be the picture's rim.
		variety := min(rights[a].variety, lefts[b].variety)
		costs[a][b] = max(costs[a][b], costs[a][b]*(variety)/(variety+6))
	}
	return costs
}

// pairs yields each two different tiles, in both orders.
func pairs(cells, gap int) func(func(a, b int) bool) {
	return func(yield func(a, b int) bool) {
		for a := range cells {
			for b := range cells {
				if a != b && a != gap && b != gap && !yield(a, b) {
					return
				}
			}
		}
	}
}

// fit is the density of the step in colour across a true seam: a Student's t, wider where the picture is busy.
func fit(a, b *side, y int) float64 {
	p, q, busy := a.colours[y], b.colours[y], a.busy[y]+b.busy[y]
	red, green, blue := float64(p[0])-float64(q[0]), float64(p[1])-float64(q[1]), float64(p[2])-float64(q[2])
	light, warmth, tint := (red+green+blue)/3, red-blue, green-(red+blue)/2
	lightScale, hueScale := 3+busy, 3+busy*0.5
	spread := 1 + (light*light/(lightScale*lightScale)+(warmth*warmth+1*tint*tint)/(hueScale*hueScale))/2
	return 1 / (spread * spread * math.Sqrt(spread) * lightScale * hueScale * hueScale)
}
