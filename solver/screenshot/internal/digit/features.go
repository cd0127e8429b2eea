package digit

import (
	"math"

	"puzzlebot/solver/screenshot/internal/shape"
)

const (
	inkSide    = 20 // a shape is scaled to this height
	border     = 2
	side       = inkSide + 2*border
	directions = 8
	edgeZones  = 5 // along each side
	inkZones   = 8

	edgeFeatures = edgeZones * edgeZones * directions
	// FeatureCount is the number of the network's inputs.
	FeatureCount = edgeFeatures + inkZones*inkZones + 2
)

// Features describe a shape whatever its size: how much of its outline faces
// each way in each zone, the ink in each zone, its aspect and how solid it is.
type Features [FeatureCount]float32

// Describe measures a shape, which must not be empty.
func Describe(s shape.Shape) *Features {
	var f Features
	ink := normalise(s)
	for y := 1; y < side-1; y++ {
		above, row, below := &ink[y-1], &ink[y], &ink[y+1]
		for x := 1; x < side-1; x++ {
			const zone = side / inkZones
			f[edgeFeatures+y/zone*inkZones+x/zone] += row[x] / (zone * zone)
			// Sobel's operator.
			dx := above[x+1] - above[x-1] + 2*(row[x+1]-row[x-1]) + below[x+1] - below[x-1]
			dy := below[x-1] - above[x-1] + 2*(below[x]-above[x]) + below[x+1] - above[x+1]
			if dx*dx+dy*dy > 0.01 {
				f.addEdge(x, y, dx, dy)
			}
		}
	}
	for i, length := range f[:edgeFeatures] {
		f[i] = float32(math.Sqrt(float64(length))) / 5
	}
	width, height := float32(s.Box.Dx()), float32(s.Box.Dy())
	f[FeatureCount-2] = width / height
	f[FeatureCount-1] = float32(s.Area()) / (width * height)
	return &f
}

// addEdge splits a gradient between the axis and the diagonal on either side
// of it, and between the four zones around it.
func (f *Features) addEdge(x, y int, dx, dy float32) {
	horizontal, vertical, diagonal := 0, 2, 4
	if dx < 0 {
		dx = -dx
		horizontal = 1
		diagonal |= 1
	}
	if dy < 0 {
		dy = -dy
		vertical = 3
		diagonal |= 2
	}
	axis := horizontal
	alongAxis, alongDiagonal := dx-dy, dy*math.Sqrt2
	if dy > dx {
		axis = vertical
		alongAxis, alongDiagonal = dy-dx, dx*math.Sqrt2
	}

	const zonesPerPixel = (edgeZones - 1.0) / (side - 2)
	u, v := (float32(x)-0.5)*zonesPerPixel, (float32(y)-0.5)*zonesPerPixel
	col, row := int(u), int(v)
	u, v = u-float32(col), v-float32(row)
	add := func(zone int, share float32) {
		f[zone*directions+axis] += share * alongAxis
		f[zone*directions+diagonal] += share * alongDiagonal
	}
	zone := row*edgeZones + col
	add(zone, (1-u)*(1-v))
	add(zone+1, u*(1-v))
	add(zone+edgeZones, (1-u)*v)
	add(zone+edgeZones+1, u*v)
}

// normalise scales a shape to a fixed height, and gives the share of each
// pixel that it covers. A narrow shape is widened, but stays narrower than a wide one.
func normalise(s shape.Shape) (ink [side][side]float32) {
	width, height := float32(s.Box.Dx()), float32(s.Box.Dy())
	span := inkSide * float32(math.Sqrt(float64(min(width/height, 1))))
	scaleX, scaleY := span/width, inkSide/height
	left := (side - span) / 2

	// Each run is entered as a step up and a step down, and the rows are summed afterwards.
	for _, run := range s.Runs {
		x0 := left + float32(int(run.X0)-s.Box.Min.X)*scaleX
		x1 := left + float32(int(run.X1)-s.Box.Min.X)*scaleX
		top := border + float32(int(run.Y)-s.Box.Min.Y)*scaleY
		bottom := top + scaleY
		for y := int(top); float32(y) < bottom; y++ {
			cover := min(bottom, float32(y+1)) - max(top, float32(y))
			addStep(&ink[y], x0, cover)
			addStep(&ink[y], x1, -cover)
		}
	}
	for y := range ink {
		for x := 1; x < side; x++ {
			ink[y][x] += ink[y][x-1]
		}
	}
	return ink
}

func addStep(row *[side]float32, x, rise float32) {
	whole := int(x)
	late := rise * (x - float32(whole))
	row[whole] += rise - late
	row[whole+1] += late
}
