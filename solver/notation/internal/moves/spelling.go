package moves

import (
	"slices"
	"strconv"
	"strings"
)

// InArrows reports whether directions were written as arrows.
func (s Style) InArrows() bool { return s.Directed && s.sample.isArrow() }

// InWords reports whether directions were spelt out. In Korean or Chinese, a word may be one character.
func (s Style) InWords() bool {
	isLetter := len(s.sample.text) == 1 // byte
	return s.Directed && !s.InArrows() && !isLetter
}

// A layout is how moves are set beside each other. The zero layout has spaces and no counts.
type layout struct {
	joined, commas bool
	// counted is set for "R2". Between the two may be a sign, as in "right x2".
	counted, countFirst bool
	sign                string
}

func (l list) layoutIn(ts tokens) (found layout) {
	joints, withCommas := 0, 0
	for i := 1; i < len(l.moves); i++ {
		from, to := l.moves[i-1].token, l.moves[i].token
		if from == to {
			continue
		}
		between := ts.jointBetween(from, to).separation
		joints++
		if between&byComma != 0 {
			withCommas++
		}
		found.joined = found.joined || between == 0 && l.Directed && !l.Numbered
	}
	found.commas = 2*withCommas > joints
	found.joined = found.joined || joints == 0 && l.sample.isLetter()
	if i := slices.IndexFunc(ts, func(t token) bool { return t.kind == repeat }); i > 0 && !l.Numbered {
		found.counted, found.sign = true, ts[i-1].gap
		if ts[i-1].kind != direction {
			found.sign = ts.get(i-2).gap + ts[i-1].text
		}
	}
	return found
}

func (s Style) write(moves []move) string {
	var parts []string
	for len(moves) > 0 {
		run := 1
		for s.layout.counted && run < len(moves) && moves[run].direction == moves[0].direction {
			run++
		}
		parts = append(parts, s.layout.repeat(s.spell(moves[0]), run))
		moves = moves[run:]
	}
	switch {
	case s.layout.joined:
		return strings.Join(parts, "")
	case s.layout.commas, s.Numbered && s.InWords():
		return strings.Join(parts, ", ")
	default:
		return strings.Join(parts, " ")
	}
}

func (s Style) spell(m move) string {
	switch {
	case !s.Directed:
		return m.tile
	case !s.Numbered:
		return s.sample.spell(m.direction)
	case s.InWords():
		return m.tile + " " + s.sample.spell(m.direction)
	default:
		return m.tile + s.sample.spell(m.direction)
	}
}

func (l layout) repeat(move string, times int) string {
	switch {
	case times == 1:
		return move
	case l.countFirst:
		return strconv.Itoa(times) + move
	default:
		return move + l.sign + strconv.Itoa(times)
	}
}
