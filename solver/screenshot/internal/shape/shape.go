// Package shape finds the connected patches of ink in a grey image. It looks
// for no tiles or grid lines, because many boards have none.
package shape

import "image"

// A Run is the pixels of row Y from X0 up to, but not including, X1.
type Run struct{ Y, X0, X1 int16 }

// A Shape is a set of pixels, as runs in reading order.
type Shape struct {
	Box  image.Rectangle
	Runs []Run
}

func (r Run) box() image.Rectangle {
	return image.Rectangle{image.Pt(int(r.X0), int(r.Y)), image.Pt(int(r.X1), int(r.Y)+1)}
}

// Area counts the pixels.
func (s Shape) Area() (area int) {
	for _, run := range s.Runs {
		area += int(run.X1 - run.X0)
	}
	return area
}

// Hash identifies a shape wherever it lies. It is FNV-1a over the runs.
func (s Shape) Hash() uint64 {
	const offset, prime = 14695981039346656037, 1099511628211
	hash := uint64(offset)
	left, top := int16(s.Box.Min.X), int16(s.Box.Min.Y)
	for _, run := range s.Runs {
		for _, value := range [...]int16{run.Y - top, run.X0 - left, run.X1 - left} {
			hash = (hash ^ uint64(value)) * prime
		}
	}
	return hash
}

// Cut parts two digits that touch, at the column near the middle that has the
// least ink.
func (s Shape) Cut() (left, right Shape) {
	width := s.Box.Dx()
	ink := make([]int, width)
	for _, run := range s.Runs {
		for x := run.X0; x < run.X1; x++ {
			ink[int(x)-s.Box.Min.X]++
		}
	}
	// A step from the middle counts as a little ink, or the cut would go through the foot of a 1.
	weight := func(x int) int { return 4*ink[x] + max(x-width*9/20, width*9/20-x) }
	thinnest := width / 4
	for x := thinnest; x < width*2/3; x++ {
		if weight(x) < weight(thinnest) {
			thinnest = x
		}
	}
	at := s.Box.Min.X + thinnest
	return s.columns(s.Box.Min.X, at), s.columns(at+1, s.Box.Max.X)
}

func (s Shape) columns(from, to int) (part Shape) {
	for _, run := range s.Runs {
		run.X0, run.X1 = max(run.X0, int16(from)), min(run.X1, int16(to))
		if run.X0 < run.X1 {
			part.Runs = append(part.Runs, run)
			part.Box = part.Box.Union(run.box())
		}
	}
	return part
}
