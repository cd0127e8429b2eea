package pieces

import (
	"image"
	"math"
	"slices"
	"time"

	"puzzlebot/solver"
	"puzzlebot/solver/internal/assign"
	"puzzlebot/solver/screenshot/internal/picture"
	"puzzlebot/solver/screenshot/internal/work"
)

// sums has the total colour above and left of each point, so that any box's mean is quick to find.
type sums struct {
	stride int
	totals [][3]int32
}

func sumsOf(img *picture.Image) sums {
	s := sums{img.Size.X + 1, make([][3]int32, (img.Size.X+1)*(img.Size.Y+1))}
	for y := range img.Size.Y {
		var row [3]int32
		for x := range img.Size.X {
			for c := range row {
				row[c] += int32(img.At(x, y)[c])
				s.totals[(y+1)*s.stride+x+1][c] = s.totals[y*s.stride+x+1][c] + row[c]
			}
		}
	}
	return s
}

// sample divides a box into cells, and those into parts by parts, and appends the parts' colours cell by cell.
func (s sums) sample(colours []float32, box image.Rectangle, size solver.Size, parts int) []float32 {
	var xs, ys [maxSide*maxParts + 1]int
	for i := range max(size.Cols, size.Rows)*parts + 1 {
		xs[i] = box.Min.X + (2*i*box.Dx()/(size.Cols*parts)+1)/2
		ys[i] = box.Min.Y + (2*i*box.Dy()/(size.Rows*parts)+1)/2
	}
	for cell := range size.Cells() {
		for row := cell / size.Cols * parts; row < (cell/size.Cols+1)*parts; row++ {
			above, below := s.totals[ys[row]*s.stride:], s.totals[ys[row+1]*s.stride:]
			for col := cell % size.Cols * parts; col < (cell%size.Cols+1)*parts; col++ {
				left, right := xs[col], xs[col+1]
				share := 1 / float32((right-left)*(ys[row+1]-ys[row]))
				for c := range 3 {
					colours = append(colours, share*float32(below[right][c]-below[left][c]-above[right][c]+above[left][c]))
				}
			}
		}
	}
	return colours
}

// maxParts is the finest division of a tile's side at which it is compared with a solved picture.
const maxParts = 4

// A locator seeks the box of an image whose cells look most like a board's tiles.
type locator struct {
	budget *work.Budget
	board  *Board
	img    *picture.Image
	sums   sums
	avoid  image.Rectangle
	// tiles has each tile's colours, for each number of parts.
	tiles     [maxParts + 1][][]float32
	cells     []float32
	distances [][]float64
}

type trial struct {
	box    image.Rectangle
	misfit float64
}

// locate returns the distance of each tile from each cell of the solved picture, if the image has that outside a box.
func (b *Board) locate(budget *work.Budget, img *picture.Image, edges [2]lines, avoid image.Rectangle) ([][]float64, float64) {
	n := b.Size.Cells()
	l := locator{budget: budget, board: b, img: img, sums: sumsOf(img), avoid: avoid, distances: table(n, n)}
	for _, face := range b.faces {
		s := sumsOf(face)
		for parts := 1; parts <= maxParts; parts++ {
			l.tiles[parts] = append(l.tiles[parts], s.sample(nil, face.Bounds(), solver.Size{Rows: 1, Cols: 1}, parts))
		}
	}
	trials := l.boxes(edges)
	for _, round := range []struct{ keep, parts int }{{3000, 1}, {300, 2}} {
		trials = best(trials, round.keep, func(t trial) float64 { return t.misfit })
		for i, t := range trials {
			trials[i].misfit = l.misfit(t.box, round.parts)
		}
	}
	found := trial{misfit: math.Inf(1)}
	for _, t := range best(trials, 8, func(t trial) float64 { return t.misfit }) {
		if t = l.refine(t.box); t.misfit < found.misfit {
			found = t
		}
	}
	if math.IsInf(l.misfit(found.box, maxParts), 1) {
		return nil, math.Inf(1)
	}
	// The tiles must be much more like their own cells than like the others.
	own, others := 0.0, 0.0
	for tile, cell := range assign.Cheapest(l.distances) {
		own += l.distances[tile][cell]
		for _, d := range l.distances[tile] {
			others += d / float64(n)
		}
	}
	return l.distances, own / (others + 1)
}

// boxes returns those between straight edges, and the crops that a game might make, judged by their mean colour.
func (l *locator) boxes(edges [2]lines) (trials []trial) {
	var mean [3]float32
	for tile, colour := range l.tiles[1] {
		for c := 0; c < 3 && tile != l.board.Gap; c++ {
			mean[c] += colour[c] / float32(len(l.tiles[1])-1)
		}
	}
	rows := edges[1].spans(20)
	for _, x := range edges[0].spans(20) {
		l.budget.Spend(len(rows), 300*time.Nanosecond)
		for _, y := range rows {
			if box := image.Rect(x[0], y[0], x[1], y[1]); l.allows(box) {
				l.cells = l.sums.sample(l.cells[:0], box, solver.Size{Rows: 1, Cols: 1}, 1)
				trials = append(trials, trial{box, meanDistance(mean[:], l.cells)})
			}
		}
	}
	shape := image.Pt(l.board.Size.Cols*l.board.Tiles[0].Rect.Dx(), l.board.Size.Rows*l.board.Tiles[0].Rect.Dy())
	crop := image.Pt(min(l.img.Size.X, l.img.Size.Y*shape.X/shape.Y), min(l.img.Size.Y, l.img.Size.X*shape.Y/shape.X))
	for quarters := range 5 {
		trials = append(trials, trial{box: image.Rectangle{Max: crop}.Add(l.img.Size.Sub(crop).Mul(quarters).Div(4))})
	}
	return trials
}

func (l *locator) allows(box image.Rectangle) bool {
	return box.Dx() >= maxParts*l.board.Size.Cols && box.Dy() >= maxParts*l.board.Size.Rows &&
		2*box.Dx() < 5*box.Dy() && 2*box.Dy() < 5*box.Dx() && box.In(l.img.Bounds()) && !box.Overlaps(l.avoid)
}

// misfit fills in the distances for a box, and sums those from each tile to its nearest cell and each cell to its nearest tile.
func (l *locator) misfit(box image.Rectangle, parts int) (total float64) {
	n, length := len(l.distances), 3*parts*parts
	if !l.allows(box) || !l.budget.Spend(n*(n+8)*(length+4), 2*time.Nanosecond) {
		return math.Inf(1)
	}
	l.cells = l.sums.sample(l.cells[:0], box, l.board.Size, parts)
	for tile, colours := range l.tiles[parts] {
		for cell := 0; cell < n && tile != l.board.Gap; cell++ {
			l.distances[tile][cell] = meanDistance(colours, l.cells[cell*length:])
		}
		total += slices.Min(l.distances[tile])
	}
	return total
}

func meanDistance(a, b []float32) float64 {
	total := 0.0
	for i, v := range a {
		total += math.Abs(float64(v - b[i]))
	}
	return total / float64(len(a))
}

// refine moves the sides of a box, by ever smaller steps, while that lessens its misfit.
func (l *locator) refine(box image.Rectangle) trial {
	t := trial{box, l.misfit(box, maxParts)}
	for step := max(box.Dx()/16, 1); step > 0; {
		before := t
		for _, move := range []image.Point{{step, 0}, {-step, 0}, {0, step}, {0, -step}} {
			for _, moved := range []image.Rectangle{{t.box.Min.Add(move), t.box.Max}, {t.box.Min, t.box.Max.Add(move)}} {
				if misfit := l.misfit(moved, maxParts); misfit < t.misfit {
					t = trial{moved, misfit}
				}
			}
		}
		if t == before {
			step /= 2
		}
	}
	return t
}
