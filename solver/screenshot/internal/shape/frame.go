package shape

import "image"

// appendFrames adds the boxes of the large components that are whole: those
// that neither the image's edge nor something laid over them has cut short.
func (l *labeller) appendFrames(frames []image.Rectangle) []image.Rectangle {
	const minSide = 4 * minHeight
	whole := image.Rectangle{Max: l.size}
	for _, part := range l.parts {
		box := part.box()
		if min(box.Dx(), box.Dy()) < minSide || !box.In(whole.Inset(1)) {
			continue
		}
		inside := box.Inset(1)
		outside := box.Inset(-2).Intersect(whole)
		if l.sidesAlike(inside) && l.sidesAlike(outside) {
			frames = append(frames, box)
		}
	}
	return frames
}

// sidesAlike reports whether the four sides of a box have about the same mean
// level. It keeps away from the corners, which may be round.
func (l *labeller) sidesAlike(box image.Rectangle) bool {
	const samples, tolerance = 8, 2
	level := func(x, y int) int { return int(l.levels[y*l.size.X+x]) }
	var top, bottom, left, right int
	for i := range samples {
		along := box.Min.Add(box.Size().Mul(samples/2 + i).Div(2 * samples))
		top += level(along.X, box.Min.Y)
		bottom += level(along.X, box.Max.Y-1)
		left += level(box.Min.X, along.Y)
		right += level(box.Max.X-1, along.Y)
	}
	return max(top, bottom, left, right)-min(top, bottom, left, right) <= samples*tolerance
}
