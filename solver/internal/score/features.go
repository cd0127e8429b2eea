// Package score guesses which of two boards is nearer its goal. A board's score
// is a sum of learned weights, and lower is better. It is no bound of any kind.
//
// Weights depend on where tiles want to go and not on their numbers, so they fit
// every size and goal. There are weights:
//
//   - for each piece, by where it stands and where it belongs;
//   - for each two cells that are near one another, and each 2x2 block, by the
//     ways home of their tiles, which tell whether they help or hinder each other;
//   - for the lead, the first tile in a fixed order that is not yet home. These
//     keep the blank from going on and leaving a far tile behind.
package score

import (
	"cmp"
	"slices"
	"sync"

	"puzzlebot/solver/internal/grid"
)

// A Feature is the index of a weight.
type Feature = uint16

const (
	maxSide  = 10
	maxSteps = 2 * (maxSide - 1)
	spans    = maxSide * (maxSide + 1) / 2
	farClip  = 7 // the most steps from home that the far family tells apart
)

// The families of features, each by its first.
const (
	wayFamily    = 0                                    // a tile's way home; the first, for no way, also pads lists
	wallFamily   = wayFamily + spans                    // its heading, by how near its home is to the walls
	farFamily    = wallFamily + 6*side*side             // its steps from home, by its home's from the blank's
	inwardFamily = farFamily + (maxSteps+1)*(farClip+1) // whether it must go towards the blank's home or away
	blankFamily  = inwardFamily + (maxSteps+1)*side     // the blank's way home
	leftFamily   = blankFamily + spans                  // one for each tile from the lead on
	fetchFamily  = leftFamily + grid.MaxCells           // one for each step from the blank to the lead
	carryFamily  = fetchFamily + maxSteps               // from the lead to its home
	returnFamily = carryFamily + maxSteps               // from the blank to the lead's home
	patternStart = returnFamily + maxSteps              // pairs and blocks
)

// leadFamilies count things: a board has the first so many features of each.
var leadFamilies = [...]int{leftFamily, fetchFamily, carryFamily, returnFamily}

// pieceFeatures lists the features of a piece that stands in a cell.
func pieceFeatures(shape grid.Shape, cell, home, blankHome vec) [4]Feature {
	way := home.minus(cell)
	far := home.minus(blankHome).steps()
	if home == blankHome {
		return [4]Feature{Feature(blankFamily + way.span())}
	}

	// Look from the corner nearest the home, with the nearer wall at the top.
	wall, seen := home, way
	if mirror := shape.Rows - 1 - home.y; cmp.Or(mirror-home.y, way.y) < 0 {
		wall.y, seen.y = mirror, -way.y
	}
	if mirror := shape.Cols - 1 - home.x; cmp.Or(mirror-home.x, way.x) < 0 {
		wall.x, seen.x = mirror, -way.x
	}
	wall = vec{min(wall.y, 2), min(wall.x, 2)}
	if cmp.Or(wall.y-wall.x, seen.y-seen.x) > 0 {
		seen = seen.turned(transpose)
	}
	outwards := cell.minus(blankHome).steps() - far
	return [...]Feature{
		Feature(wayFamily + way.span()),
		Feature(wallFamily + wall.span()*side*side + int(seen.heading())),
		Feature(farFamily + far*(farClip+1) + min(way.steps(), farClip)),
		Feature(inwardFamily + far*side + clip(outwards, reach) + reach),
	}
}

// A block is numbered by the signs of its cells, as the digits of a number.
var blockCells = [...]vec{{0, 0}, {0, 1}, {1, 0}, {1, 1}}

const blocks = signs * signs * signs * signs

// blockDigit returns what a cell with a heading adds to its block's number, or 0
// if the cell is not in the block.
func blockDigit(cell vec, h heading) int {
	if i := slices.Index(blockCells[:], cell); i >= 0 {
		return h.sign() * [...]int{1, signs, signs * signs, signs * signs * signs}[i]
	}
	return 0
}

// A patternSet gives pairs and blocks their features. Those that are turns or
// reflections of one another have the same.
type patternSet struct {
	pair  [headings][len(nearby)][headings]Feature // by a cell's heading, the way to the other, and its heading
	block [blocks]Feature
	end   Feature

	// A cell is in four blocks, each of which is reflected to put it first. Their
	// numbers take 16 bits each, and are the sum of these for it and those it touches.
	ownDigits [anyByte]uint64           // by heading
	digits    [touching][anyByte]uint64 // by the way to a cell, and its heading
}

var patterns = sync.OnceValue(func() *patternSet {
	p := &patternSet{end: patternStart}
	for a := range headings {
		for k := range nearby {
			for b := range headings {
				if p.pair[a][k][b] == 0 {
					p.addPair(a, nearby[k], b)
				}
			}
		}
		for flips := range transpose {
			p.ownDigits[a] |= uint64(blockDigit(vec{}, a.turned(flips))) << (16 * flips)
			for k, way := range nearby[:touching] {
				p.digits[k][a] |= uint64(blockDigit(way.turned(flips), a.turned(flips))) << (16 * flips)
			}
		}
	}
	for number := range p.block {
		if p.block[number] == 0 {
			p.addBlock(number)
		}
	}
	return p
})

func (p *patternSet) addPair(a heading, way vec, b heading) {
	for s := range symmetries {
		a := a.turned(s)
		k := slices.Index(nearby[:], way.turned(s))
		b := b.turned(s)
		p.pair[a][k][b], p.pair[b][k^1][a] = p.end, p.end
	}
	p.end++
}

func (p *patternSet) addBlock(number int) {
	for s := range symmetries {
		image, digits := 0, number
		corner := vec{1, 1}.turned(s)
		shift := vec{max(0, -corner.y), max(0, -corner.x)} // back onto blockCells
		for _, cell := range blockCells {
			image += blockDigit(cell.turned(s).plus(shift), ofSign(digits%signs).turned(s))
			digits /= signs
		}
		p.block[image] = p.end
	}
	p.end++
}

// Features counts the weights of one phase.
func Features() int { return int(patterns().end) }

// Groupings lists ways to sort the features into groups of like ones, each
// named by one of its members. Training moves a group's weights together as well
// as singly, so that rare features learn from the rest.
func Groupings() [][]Feature {
	alone := make([]Feature, Features())
	for f := range alone {
		alone[f] = Feature(f)
	}
	bySigns, byDifference := slices.Clone(alone), slices.Clone(alone)
	pair := &patterns().pair
	for f := leftFamily; f < patternStart; f++ {
		if !slices.Contains(leadFamilies[:], f) {
			bySigns[f] = bySigns[f-1]
		}
	}
	for a := range headings {
		for k := range nearby {
			for b, f := range pair[a][k] {
				b := heading(b)
				bySigns[f] = pair[ofSign(a.sign())][k][ofSign(b.sign())]
				if max(a, b) < blankHeading {
					// Split the difference, in a way that turns as the pair does.
					difference := a.way().minus(b.way())
					half := vec{difference.y / 2, difference.x / 2}
					halfFirst := pair[half.heading()][k][half.minus(difference).heading()]
					halfSecond := pair[difference.minus(half).heading()][k][vec{}.minus(half).heading()]
					byDifference[f] = min(halfFirst, halfSecond)
				}
			}
		}
	}
	return [][]Feature{alone, bySigns, byDifference}
}
