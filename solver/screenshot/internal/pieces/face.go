package pieces

import (
	"math"

	"puzzlebot/solver/screenshot/internal/picture"
)

// faceSide is the side of a face: a copy of a cell, for comparing it with others.
const faceSide = 16

// detail measures how far a face is from plain. It leaves out the middle, where a gap may have a mark.
func detail(face *picture.Image) float64 {
	const sharp = 20 // A sharper edge is no more detail.
	total, count := 0.0, 0.0
	for _, view := range views(face) {
		for _, y := range [...]int{1, 2, 3, faceSide - 4, faceSide - 3, faceSide - 2} {
			for x := 2; x < faceSide-1; x++ {
				total += math.Sqrt(min(distance(view.At(x, y), view.At(x-1, y)), sharp))
				count++
			}
		}
	}
	return total / count
}

// commonness returns the share of the other faces that is in the colour of one.
func commonness(faces []*picture.Image, cell int) float64 {
	const near = 8
	colour, count := faces[cell].At(3, 3), 0
	for other, face := range faces {
		for i := 0; other != cell && i < faceSide*faceSide; i++ {
			if distance(face.At(i%faceSide, i/faceSide), colour) < near {
				count++
			}
		}
	}
	return float64(count) / float64((len(faces)-1)*faceSide*faceSide)
}

// difference is the root mean square of the distances between the pixels of two faces.
func difference(a, b *picture.Image) float64 {
	total := 0.0
	for i := range faceSide * faceSide {
		d := distance(a.At(i%faceSide, i/faceSide), b.At(i%faceSide, i/faceSide))
		total += d * d
	}
	return math.Sqrt(total) / faceSide
}

// alikePairs returns the pairs of tiles that look the same, the most alike first.
func alikePairs(faces []*picture.Image, gap int) (alike [][2]int) {
	const unseen = 3
	for a, b := range pairs(len(faces), gap) {
		if a < b && difference(faces[a], faces[b]) < unseen {
			alike = append(alike, [2]int{a, b})
		}
	}
	return best(alike, len(alike), func(pair [2]int) float64 { return difference(faces[pair[0]], faces[pair[1]]) })
}
