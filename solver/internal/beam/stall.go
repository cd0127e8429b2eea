package beam

import "puzzlebot/solver/internal/score"

// A stall notices a beam that has stopped gaining, which means that it has left
// a tile behind, and presses it to go back.
type stall struct {
	distance int   // the least so far
	lead     uint8 // the furthest so far
	idle     int   // depths since either was bettered
}

// pressure takes the best node of each depth, and returns a level for Scorer.SetPressure.
func (s *stall) pressure(best *score.Node) int {
	s.idle++
	if best.Distance() < s.distance || best.Lead > s.lead {
		*s = stall{distance: min(s.distance, best.Distance()), lead: max(s.lead, best.Lead)}
	}
	// Pressure that only grew would trap the beam at the end of a line.
	const depthsPerLevel, levels = 12, 8
	return s.idle / depthsPerLevel % levels
}
