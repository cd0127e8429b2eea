package moves

import (
	"slices"
	"strconv"
	"strings"

	"puzzlebot/solver"
	"puzzlebot/solver/notation/internal/runes"
	"puzzlebot/solver/phrase"
)

// Max is the most moves that are checked.
const Max = 1000

var errTooMany = phrase.Errorf("there are more than 1,000 moves, which is the most I check")

// A move names a tile, a direction, or both.
type move struct {
	tile      string // its label
	direction solver.Direction
	token     int // its index
}

// A list is moves as they were written, before a board gives them meaning.
type list struct {
	moves []move
	later [][]move // after each place where steps are left out
	Style
	stated bool // the writer said which way the directions are meant
}

// A Style is a way of writing moves.
type Style struct {
	// Numbered moves name their tile, and Directed moves a direction.
	Numbered, Directed bool
	// Blank is set if directions are the blank's, not the tile's.
	Blank bool

	sample token // a direction as it was written
	names  tileNames
	layout layout
}

// listOf collects the moves among tokens. It marks as unknown any number that
// has no place among directions.
func listOf(ts tokens, names tileNames) (l list, err error) {
	l.names = names
	if directions := ts.ofKind(direction); len(directions) > 0 {
		l.Directed = true
		l.sample = directions[0]
		if err := l.addDirections(ts); err != nil {
			return l, err
		}
		l.findMover(ts)
	} else {
		l.addTiles(ts)
	}
	if len(l.moves) > Max {
		return l, errTooMany
	}
	l.layout = l.layoutIn(ts)
	return l, nil
}

func (l *list) addDirections(ts tokens) error {
	var tiles []int // the index of the number before each direction that has one
	last := -1
	for i, t := range ts {
		switch t.kind {
		case number:
			last = i
		case direction:
			l.moves = append(l.moves, move{direction: t.direction, token: i})
			if last >= 0 {
				tiles = append(tiles, last)
				last = -1
			}
		case repeat:
			if t.value() == 0 {
				return phrase.Errorf("%s is not a number of repeats: write them like R2", runes.Quote(t.text))
			}
			if t.value() > Max-len(l.moves)+1 {
				return errTooMany
			}
			l.moves = append(l.moves, slices.Repeat(l.moves[len(l.moves)-1:], t.value()-1)...)
		default:
		}
		if t.endsLine() && ts.get(i+1).kind != direction {
			last = -1
		}
	}
	l.Numbered = len(tiles) == len(l.moves)
	if l.Numbered {
		for i, at := range tiles {
			l.moves[i].tile = l.names.find(ts[at].text)
			ts[at].kind = filler
		}
	}
	return l.markOtherNumbers(ts)
}

// markOtherNumbers gives a role to the numbers among directions that are not their tiles.
func (l *list) markOtherNumbers(ts tokens) error {
	for i, t := range ts {
		standsApart := t.endsLine() || i > l.moves[len(l.moves)-1].token || ts.get(i-1).endsLabel()
		switch {
		case t.kind != number:
		case t.value() == len(l.moves) && standsApart:
			ts[i].kind = count
		case strings.Trim(t.gap, " ") == "" && ts.get(i+1).kind == direction:
			return phrase.Errorf("the moves mix tile numbers and directions: give one kind, or a direction after every tile")
		default:
			ts[i].kind = unknown
		}
	}
	return nil
}

// findMover decides whose directions they are most likely to be. Said once
// before the moves, "tile" or "blank" settles it. Programs that say so with
// every move are too often wrong to be taken at their word.
func (l *list) findMover(ts tokens) {
	var said kind
	for _, t := range slices.Backward(ts[:l.moves[0].token]) {
		if t.kind == unknown {
			break
		}
		if t.kind == blankWord || t.kind == tileWord && said != blankWord {
			said = t.kind
		}
	}
	// Speed-sliders write capitals, repeats and arrows.
	speedStyle := slices.ContainsFunc(ts, func(t token) bool {
		return t.kind == repeat || strings.Trim(t.text, "UDLR"+arrows) == ""
	})
	l.Blank = said == blankWord || said == none && !speedStyle && !l.Numbered
	l.stated = ts.count(said) == 1
}

// addTiles reads "586" as three moves where every label is one character.
func (l *list) addTiles(ts tokens) {
	l.Numbered = true
	numbers := ts.ofKind(number)
	isSingle := func(t token) bool { return len(t.text) == 1 || l.names.isBlank(t.text[:1]) }
	if len(numbers) > 1 {
		numbers = numbers[:len(numbers)-1] // the last group of "25 6" may be short
	}
	isLabel := func(t token) bool { return t.text[0] != '0' && slices.Contains(l.names, l.names.find(t.text)) }
	areShort := l.names != nil && l.names.areShort()
	split := areShort && !slices.ContainsFunc(numbers, isSingle)
	for i, t := range ts {
		switch {
		case t.kind != number:
		case split && !isLabel(t) || areShort && !isDigits(t.text):
			for _, label := range t.text {
				l.moves = append(l.moves, move{tile: l.names.find(string(label)), token: i})
			}
		default:
			l.moves = append(l.moves, move{tile: l.names.find(t.text), token: i})
		}
	}
	// "Swap 0 with 5" names the blank in every move.
	tiles := slices.DeleteFunc(slices.Clone(l.moves), func(m move) bool { return l.names.isBlank(m.tile) })
	if len(tiles) > 1 && len(l.moves) == 2*len(tiles) {
		l.moves = tiles
	}
}

// with returns other moves in the same style.
func (l list) with(moves []move) list {
	l.moves = moves
	return l
}

// countsUp reports whether the numbers before the directions are 1, 2, 3 or 0, 1, 2.
func (l list) countsUp() bool {
	first := 1
	for i, m := range l.moves {
		if i == 0 && m.tile == "0" {
			first = 0
		}
		if m.tile != strconv.Itoa(first+i) {
			return false
		}
	}
	return true
}

// slide turns a written direction into the tile's, and back.
func (s Style) slide(d solver.Direction) solver.Direction {
	if s.Blank {
		return d.Opposite()
	}
	return d
}
