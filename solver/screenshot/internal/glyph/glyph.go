// Package glyph finds the shapes in an image that may be digits.
package glyph

import (
	"cmp"
	"image"
	"slices"
	"time"

	"puzzlebot/solver/screenshot/internal/digit"
	"puzzlebot/solver/screenshot/internal/shape"
	"puzzlebot/solver/screenshot/internal/work"
)

// A Glyph is a shape that may be a digit.
type Glyph struct {
	Box  image.Rectangle
	Odds digit.Odds
	// Contrast counts the thresholds over which the shape kept its box.
	Contrast float64
}

// A Set gathers what is seen in the channels of one image.
type Set struct {
	// Turned counts the digits that seem turned clockwise by one, two and three quarters.
	Turned [3]int

	classifier *digit.Classifier
	detections []*Glyph
}

// detectionBytes is the memory of a detection, and of the glyph and numbers that may be made of it.
const detectionBytes = 600

// NewSet returns an empty Set.
func NewSet(classifier *digit.Classifier) *Set { return &Set{classifier: classifier} }

// Add finds the glyphs in one channel, and returns the frames that it came across.
func (s *Set) Add(budget *work.Budget, channel *image.Gray) (frames []image.Rectangle) {
	return shape.Find(budget, channel, func(stack shape.Stack) {
		before := len(s.detections)
		s.addStack(stack)
		budget.Hold((len(s.detections) - before) * detectionBytes)
	})
}

// addStack reads a patch of ink at its middle threshold and, unless that rules
// out a digit, at a thinner and a bolder one.
func (s *Set) addStack(stack shape.Stack) {
	middle := stack[len(stack)/2]
	contrast := float64(len(stack))
	if len(stack) < 3 && middle.Box.Dy() < 14 {
		return // Small faint shapes are most of a photo's noise.
	}
	odds := s.addShape(middle, contrast)
	for i, p := range odds[digit.TurnedRight:] {
		if p > 0.8 {
			s.Turned[i]++
		}
	}
	if len(stack) >= 5 && odds[digit.Other] < 0.99 {
		s.addShape(stack[len(stack)/5], contrast)
		s.addShape(stack[len(stack)-1-len(stack)/5], contrast)
	}
}

func (s *Set) addShape(ink shape.Shape, contrast float64) digit.Odds {
	whole := s.classify(ink, contrast)
	if whole.Odds.Digit() > 0.05 {
		s.detections = append(s.detections, whole)
	}
	if whole.Odds[digit.Joined] > 0.2 {
		s.addHalves(ink, contrast)
	}
	return whole.Odds
}

// addHalves cuts a shape in two, and adds both parts if they look like digits.
func (s *Set) addHalves(ink shape.Shape, contrast float64) {
	leftInk, rightInk := ink.Cut()
	bothTall := 10*min(leftInk.Box.Dy(), rightInk.Box.Dy()) > 7*ink.Box.Dy()
	if !bothTall {
		return
	}
	left, right := s.classify(leftInk, contrast), s.classify(rightInk, contrast)
	if min(left.Odds.Digit(), right.Odds.Digit()) > 0.5 {
		s.detections = append(s.detections, left, right)
	}
}

func (s *Set) classify(ink shape.Shape, contrast float64) *Glyph {
	return &Glyph{Box: ink.Box, Odds: s.classifier.Classify(ink), Contrast: contrast}
}

// Glyphs returns each glyph once, from top to bottom, with the mean of its
// readings at all thresholds and in all channels.
func (s *Set) Glyphs(budget *work.Budget) (glyphs []*Glyph) {
	if !budget.Spend(len(s.detections), time.Microsecond) {
		return nil
	}
	byTop := func(g *Glyph, y int) int { return cmp.Compare(g.Box.Min.Y, y) }
	topFirst := func(a, b *Glyph) int { return byTop(a, b.Box.Min.Y) }
	clearestFirst := func(a, b *Glyph) int { return cmp.Compare(b.weight(), a.weight()) }
	slices.SortFunc(s.detections, topFirst)

	taken := map[*Glyph]bool{}
	// The clearest detection of a glyph gives it its box.
	for _, clearest := range slices.SortedFunc(slices.Values(s.detections), clearestFirst) {
		if taken[clearest] {
			continue
		}
		pooled := &Glyph{Box: clearest.Box}
		total := 0.0
		reach := 1 + clearest.Box.Dy()/3
		from, _ := slices.BinarySearchFunc(s.detections, pooled.Box.Min.Y-reach, byTop)
		to, _ := slices.BinarySearchFunc(s.detections, pooled.Box.Min.Y+reach+1, byTop)
		if !budget.Spend(200+to-from, 10*time.Nanosecond) {
			return nil
		}
		for _, g := range s.detections[from:to] {
			if samePlace(pooled.Box, g.Box) && !taken[g] {
				taken[g] = true
				total += g.weight()
				pooled.mix(g, g.weight()/total)
			}
		}
		glyphs = append(glyphs, pooled)
	}
	slices.SortFunc(glyphs, topFirst)
	return glyphs
}

// weight favours a detection in strong ink that looks like a digit.
func (g *Glyph) weight() float64 {
	p := g.Odds.Digit()
	return g.Contrast * p * p
}

func (g *Glyph) mix(other *Glyph, share float64) {
	g.Contrast = max(g.Contrast, other.Contrast)
	for class, p := range other.Odds {
		g.Odds[class] += share * (p - g.Odds[class])
	}
}

// samePlace reports whether two boxes mostly overlap or, as those of a thin 1 may not, nearly coincide.
func samePlace(a, b image.Rectangle) bool {
	area := func(r image.Rectangle) int { return r.Dx() * r.Dy() }
	if !a.Overlaps(b) {
		return false
	}
	slack := max(1, a.Dy()/12)
	mostlyOverlap := 100*area(a.Intersect(b)) > 62*area(a.Union(b))
	return mostlyOverlap || a.In(b.Inset(-slack)) && b.In(a.Inset(-slack))
}
