package pieces

import (
	"math"
	"slices"
	"time"

	"puzzlebot/solver/screenshot/internal/work"
)

const (
	minSide, maxSide = 3, 6
	// minPitch is the size of the smallest tiles, in an Overview.
	minPitch = 20
)

// A division is one axis of a grid: tiles of one size between two edges, with a gutter between each two.
type division struct {
	tiles, from, to  int
	gutter, strength float64
}

func (d division) pitch() float64 { return (float64(d.to-d.from) + d.gutter) / float64(d.tiles) }

// ends returns where a tile begins and ends.
func (d division) ends(tile int) (from, to float64) {
	pitch := d.pitch()
	from = float64(d.from) + float64(tile)*pitch
	return from, from + pitch - d.gutter
}

func (d division) resembles(other division) bool {
	return d.tiles == other.tiles && math.Abs(float64(d.from-other.from))+math.Abs(float64(d.to-other.to)) < d.pitch()*0.15
}

// divisions returns those whose tiles begin and end at the strongest edges.
func (l lines) divisions(budget *work.Budget) (all []division) {
	near := func(x float64) float64 { return max(l.strength[int(x)], l.strength[min(int(x)+1, len(l.strength)-1)]) }
	for _, span := range l.spans(50) {
		budget.Spend(1, 4*time.Microsecond)
		for tiles := minSide; tiles <= min(maxSide, (span[1]-span[0])/minPitch); tiles++ {
			var strongest division
			for d := (division{tiles: tiles, from: span[0], to: span[1]}); d.gutter < d.pitch()/8; d.gutter += 1.5 {
				d.strength = 0
				for tile := range tiles {
					from, to := d.ends(tile)
					d.strength += (near(from) + near(to)) / float64(tiles)
				}
				if d.strength >= strongest.strength {
					strongest = d
				}
			}
			all = append(all, strongest)
		}
	}
	return best(all, 400, func(d division) float64 { return -d.strength })
}

// support returns the mean and the least evidence for the ends of a division's tiles, from one y to another.
func (l lines) support(d division, top, bottom int) (mean, least float64) {
	least = 1
	for tile := range d.tiles {
		from, to := d.ends(tile)
		first, second := l.evidence(from, top, bottom), l.evidence(to, top, bottom)
		mean, least = mean+(first+second)/float64(2*d.tiles), min(least, first, second)
	}
	return mean, least
}

// A grid is where a board may be.
type grid struct {
	axes [2]division // columns, then rows
	// weakest is the evidence for its weakest line, row or column.
	weakest, score float64
}

// findGrids returns the likeliest few grids that differ, the best first.
func findGrids(budget *work.Budget, edges [2]lines) (grids []grid) {
	rows := edges[1].divisions(budget)
	top := 0.0
	for _, across := range edges[0].divisions(budget) {
		for _, down := range rows {
			shape := across.pitch() / down.pitch()
			if shape < 0.45 || shape > 2.2 || !budget.Spend(1, 300*time.Nanosecond) {
				continue
			}
			if g := judgeGrid(edges, [2]division{across, down}, top*0.4); g.score > top*0.4 {
				grids, top = append(grids, g), max(top, g.score)
			}
		}
	}
	var distinct []grid
	for _, g := range best(grids, len(grids), func(g grid) float64 { return -g.score }) {
		same := func(other grid) bool { return g.axes[0].resembles(other.axes[0]) && g.axes[1].resembles(other.axes[1]) }
		if len(distinct) < 6 && g.score > top*0.4 && !slices.ContainsFunc(distinct, same) {
			distinct = append(distinct, g)
		}
	}
	return distinct
}

// judgeGrid scores a grid by the length and clarity of its lines. It stops once the score is under a floor.
func judgeGrid(edges [2]lines, axes [2]division, floor float64) grid {
	const clear = 0.25
	g, total := grid{axes: axes, weakest: 1}, 0.0
	for axis, d := range axes {
		other := axes[1-axis]
		mean, least := edges[axis].support(d, other.from, other.to)
		total += (mean - 0.2) * float64(d.tiles*(other.to-other.from))
		if g.weakest = min(g.weakest, least); g.weakest < 0.05 {
			return grid{}
		}
	}
	for axis, d := range axes {
		// A row too many has no lines across it.
		for row := 0; row < axes[1-axis].tiles && total*min(g.weakest, clear) > floor; row++ {
			top, bottom := axes[1-axis].ends(row)
			mean, _ := edges[axis].support(d, int(top), int(bottom))
			g.weakest = min(g.weakest, mean)
		}
	}
	g.score = max(total, 0) * min(g.weakest, clear)
	return g
}
