// Package moves reads someone's solution from a cleaned text, and replays it.
//
// The text is scanned into words and numbers, and those with another role,
// such as labels and counts, are set aside. The rest is a list of moves. Where
// that can be read in several ways, the board decides. Whatever is left over is
// named in a remark, or refused if it might have changed the verdict.
package moves

import (
	"regexp"
	"slices"
	"strings"

	"puzzlebot/solver"
	"puzzlebot/solver/notation/internal/runes"
	"puzzlebot/solver/phrase"
)

// ErrNone means that a text has nothing to check.
var ErrNone = phrase.Errorf(`there are no moves: put them after the board and a colon, as in "1 2 3/4 0 6/7 5 8: 5 8"`)

// Read replays the moves in text, or returns the count that it claims.
func Read(text string, puzzle solver.Puzzle) (Replay, error) {
	ts := plainTokens(text)
	words := ts.ofKind(unknown)
	r, err := reader{text, ts, puzzle}.read()
	if err == nil && r.Arrives(puzzle) || len(ts) > Max {
		return r, err
	}
	for _, letters := range otherAlphabets() {
		if !slices.ContainsFunc(words, func(t token) bool { return letters.spells(t.text) }) {
			continue
		}
		// Many words are made of these letters, so the moves must bear the guess out.
		other, otherErr := reader{text, markRoles(scan(text, letters)), puzzle}.read()
		if otherErr == nil && other.sample.names == letters && other.Arrives(puzzle) {
			return other, nil
		}
	}
	if swapped := repeatFirst.ReplaceAllString(text, "$2$1"); swapped != text {
		if other, otherErr := ReadAsWritten(swapped, puzzle); otherErr == nil && other.Arrives(puzzle) {
			other.Remarks = append(other.Remarks, phrase.New("I took each number to repeat the letter after it."))
			return other, nil
		}
	}
	return r, err
}

// ReadAsWritten is Read for moves that are not meant to arrive, such as a
// scramble's. Another reading that did arrive would do so by chance.
func ReadAsWritten(text string, puzzle solver.Puzzle) (Replay, error) {
	return reader{text, plainTokens(text), puzzle}.read()
}

var repeatFirst = regexp.MustCompile(`(\d+)([UDLRudlr])`)

// A reader holds a text while its moves are chosen.
type reader struct {
	text   string
	tokens tokens
	puzzle solver.Puzzle
}

func (rd reader) read() (Replay, error) {
	puzzle := rd.puzzle
	if r, ok := rd.claim(); ok {
		return r, nil
	}
	l, err := listOf(rd.tokens, puzzle.Board.Size())
	if err != nil {
		return Replay{}, err
	}
	if len(l.moves) == 0 {
		return Replay{}, rd.notAMove(rd.tokens)
	}
	if !l.arrives(puzzle) {
		if l, err = rd.narrow(l); err != nil {
			return Replay{}, err
		}
	}
	r := l.replay(puzzle)
	r.Remarks = slices.Concat(r.Remarks, rd.skipped(r.Arrives(puzzle)), rd.miscounted(r))
	return r, nil
}

// narrow looks for a solution inside a list that is none as a whole. Failing
// that, the whole list stands only if nothing among its moves is in doubt.
func (rd reader) narrow(l list) (list, error) {
	if rest, ok := rd.withoutCount(l); ok {
		return rest, nil
	}
	ts := rd.tokens
	parts := l.parts(ts)
	for _, part := range parts {
		if len(part.moves) > 1 && part.arrives(rd.puzzle) {
			rd.keepOnly(part, l)
			return part, nil
		}
	}
	if lines := ts.linesAround(l.moves[0].token, l.moves[len(l.moves)-1].token); lines.count(unknown) > 0 {
		return l, rd.notAMove(lines)
	}
	if len(parts) > 1 && len(parts) < len(l.moves) && ts.count(ordinal) == 0 {
		return l, phrase.Errorf("there are several lists of moves, and none solves the board: send one at a time")
	}
	return l, nil
}

// withoutCount finds a count that has a line to itself, before the tiles or after them.
func (rd reader) withoutCount(l list) (rest list, ok bool) {
	ts := rd.tokens
	others := len(l.moves) - 1
	if l.Directed || others == 0 {
		return l, false
	}
	first, last := l.moves[0].token, l.moves[others].token
	rest = l.with(l.moves[1:])
	inOneLine := ts.get(first+1).kind == number && !ts.get(first+1).endsLine()
	if ts[first].value() == others && ts[first].endsLine() && (inOneLine || rest.arrives(rd.puzzle)) {
		ts[first].kind = count
		return rest, true
	}
	rest = l.with(l.moves[:others])
	if ts[last].value() == others && strings.ContainsAny(ts.get(last-1).gap, "\n(") && rest.arrives(rd.puzzle) {
		ts[last].kind = count
		return rest, true
	}
	return l, false
}

// linesAround widens the tokens between two indexes to whole lines.
func (ts tokens) linesAround(first, last int) tokens {
	for !ts.get(first - 1).endsLine() {
		first--
	}
	for last+1 < len(ts) && !ts[last].endsLine() {
		last++
	}
	return ts[first : last+1]
}

// keepOnly marks the moves outside part as unknown, unless they only repeat it.
func (rd reader) keepOnly(part, all list) {
	n := len(part.moves)
	repeated := len(all.moves)%n == 0
	for i, m := range all.moves {
		m.token = part.moves[i%n].token
		repeated = repeated && m == part.moves[i%n]
	}
	for _, m := range all.moves {
		if !repeated && (m.token < part.moves[0].token || m.token > part.moves[n-1].token) {
			rd.tokens[m.token].kind = unknown
		}
	}
}

// notAMove blames the first token that is not accounted for.
func (rd reader) notAMove(ts tokens) error {
	for _, t := range ts {
		if t.kind == unknown || t.kind == aside && t.text[0] == '(' {
			return phrase.Errorf("%s is not a move: write tile numbers, or U, D, L and R", runes.Quote(t.text))
		}
	}
	return ErrNone
}

// skipped names the words that played no part. Labels and statistics are named
// only if the moves fall short, since a move may then be hiding among them.
func (rd reader) skipped(arrived bool) []phrase.Phrase {
	const named = 3
	var stretches []string
	from, worthNaming := 0, false
	for i, t := range rd.tokens {
		before, next := rd.tokens.get(i-1), rd.tokens.get(i+1)
		if before.endsLine() || before.isMove() {
			from = t.at
			worthNaming = false
		}
		endsLine := t.endsLine() || next.kind == none
		mayBeMove := t.kind == aside && !arrived && (endsLine || t.value() > 0)
		worthNaming = worthNaming || t.kind == unknown || mayBeMove
		if worthNaming && (endsLine || next.isMove()) {
			stretches = append(stretches, runes.Quote(rd.text[from:t.end()]))
			worthNaming = false
		}
	}
	stretches = slices.Compact(stretches)
	switch {
	case len(stretches) > named:
		firstFew := strings.Join(stretches[:named-1], ", ")
		return []phrase.Phrase{phrase.New("I skipped %s and %d more.", firstFew, len(stretches)-named+1)}
	case len(stretches) > 0:
		return []phrase.Phrase{phrase.New("I skipped %s.", phrase.And(stretches...))}
	}
	return nil
}

// miscounted notices a text none of whose counts is the number of its moves.
func (rd reader) miscounted(r Replay) []phrase.Phrase {
	counts := rd.tokens.ofKind(count)
	if len(counts) == 0 || slices.ContainsFunc(counts, func(t token) bool { return t.value() == r.Written }) {
		return nil
	}
	given := counts[len(counts)-1].value()
	return []phrase.Phrase{phrase.New("The text gives a count of %d, but I found %d.", given, r.Written)}
}
