package moves

import (
	"slices"

	"puzzlebot/solver"
	"puzzlebot/solver/phrase"
)

var errNoDirections = phrase.Errorf(
	`tile numbers have no directions without a board: put one first, as in "1 2 3/4 0 6/7 5 8: 5 8"`)

// A Sequence is moves that can be rewritten without a board.
type Sequence struct {
	moves []move
	style Style
	// onBoard says that each move's direction is known, even if it was not written.
	onBoard bool
}

// Sequence returns the moves that slide tiles in turn from a board.
func (s Style) Sequence(board solver.Board, tiles []solver.Tile) Sequence {
	moves := make([]move, len(tiles))
	for i, tile := range tiles {
		d, _ := board.Direction(tile)
		moves[i] = move{tile: s.names[tile], direction: s.slide(d)}
		board, _ = board.Slide(tile)
	}
	return Sequence{moves, s, true}
}

// Len counts the moves, with repeats spelt out.
func (s Sequence) Len() int { return len(s.moves) }

// Directed reports whether the moves are written with directions.
func (s Sequence) Directed() bool { return s.style.Directed }

// String writes the moves as their author did.
func (s Sequence) String() string { return s.style.write(s.moves) }

// Simplified leaves out each move that the next takes back, until there is none.
// Capital letters get counts, as in "R2".
func (s Sequence) Simplified() Sequence {
	var kept []move
	for _, m := range s.moves {
		if last := len(kept) - 1; last >= 0 && s.undoes(kept[last], m) {
			kept = kept[:last]
		} else {
			kept = append(kept, m)
		}
	}
	s.moves = kept
	if sample := s.style.sample; !s.style.Numbered && sample.isLetter() && !sample.isLower() {
		s.style.layout.counted = true
	}
	return s
}

func (s Sequence) undoes(first, second move) bool {
	turnsBack := first.direction.Opposite() == second.direction || !s.style.Directed && !s.onBoard
	return turnsBack && (first.tile == second.tile || !s.style.Numbered)
}

// Reversed returns the moves that take these back.
func (s Sequence) Reversed() Sequence {
	s = s.turned()
	slices.Reverse(s.moves)
	return s
}

// Flipped gives the blank's directions for the tiles', or the tiles' for the blank's.
// Tile numbers become the blank's letters, if they were made on a board.
func (s Sequence) Flipped() (Sequence, error) {
	switch {
	case s.style.Directed:
	case s.onBoard:
		s.style = Style{Directed: true, sample: token{text: "u", names: english()}, layout: layout{joined: true}}
	default:
		return s, errNoDirections
	}
	s.style.Blank = !s.style.Blank
	return s.turned(), nil
}

// Mover says whose directions they are, if a board has shown that.
func (s Sequence) Mover() phrase.Phrase {
	switch {
	case !s.onBoard || !s.style.Directed:
		return phrase.Phrase{}
	case s.style.Blank:
		return phrase.New("Here %s means that the blank moves up.", s.style.sample.spell(solver.Up))
	default:
		return phrase.New("Here %s means that a tile moves up.", s.style.sample.spell(solver.Up))
	}
}

func (s Sequence) turned() Sequence {
	s.moves = slices.Clone(s.moves)
	for i, m := range s.moves {
		s.moves[i].direction = m.direction.Opposite()
	}
	return s
}
