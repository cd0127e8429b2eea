// Package moves reads someone's solution from a cleaned text, and replays it.
//
// The text is scanned into words and numbers, and those with another role,
// such as labels and counts, are set aside. The rest is a list of moves. Where
// that can be read in several ways, the board decides. Whatever is left over is
// named in a remark, or refused if it might have changed the verdict.
//
// A text may have several solutions (several.go), leave steps out (omission.go),
// name tiles by their labels (labels.go), or show boards for moves (trace.go).
// Moves with no board (alone.go) can only be rewritten (sequence.go).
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

var errTooManyWays = phrase.Errorf("equal tiles leave too many ways to make these moves: give each its direction")

// Read replays the moves in text, or returns the count that it claims.
func Read(text string, puzzle solver.Puzzle) (Replay, error) {
	ts := plainTokens(text)
	words := ts.ofKind(unknown)
	r, err := reader{text, ts, puzzle}.read()
	best := orAsLabels(text, puzzle, outcome{r, err})
	r, err = best.Replay, best.err
	if err == nil && r.AnyArrives(puzzle) || len(ts) > Max {
		return r, err
	}
	namesTiles := err == nil && r.Numbered && r.InWords() // the G of "G left" is not French
	for _, letters := range otherAlphabets() {
		if namesTiles || !slices.ContainsFunc(words, func(t token) bool { return letters.spells(t.text) }) {
			continue
		}
		// Many words are made of these letters, so the moves must bear the guess out.
		other, otherErr := reader{text, markRoles(scan(text, letters, nil)), puzzle}.read()
		if otherErr == nil && other.sample.names == letters && other.AnyArrives(puzzle) {
			return other, nil
		}
	}
	if swapped := repeatFirst.ReplaceAllString(text, "$2$1"); swapped != text {
		if other, otherErr := ReadAsWritten(swapped, puzzle); otherErr == nil && other.AnyArrives(puzzle) {
			other.layout.countFirst = true
			other.Remarks = append(other.Remarks, tookCountsFirst())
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

func tookCountsFirst() phrase.Phrase {
	return phrase.New("I took each number to repeat the letter after it.")
}

// A reader holds a text while its moves are chosen.
type reader struct {
	text   string
	tokens tokens
	puzzle solver.Puzzle
}

// clone returns a reader whose tokens can be given other roles.
func (rd reader) clone() reader {
	rd.tokens = slices.Clone(rd.tokens)
	return rd
}

// read takes the text for one list, unless it holds as several.
func (rd reader) read() (Replay, error) {
	if r, ok := rd.claim(); ok {
		return r, nil
	}
	one := rd.clone()
	r, err := one.readList()
	arrives := err == nil && r.Arrives(rd.puzzle)
	least := bySpace
	if arrives {
		least = byLine
	}
	solutions, severalErr := rd.several(least)
	anyArrives := slices.ContainsFunc(solutions, func(r Replay) bool { return r.Arrives(rd.puzzle) })
	switch {
	case severalErr != nil:
		return Replay{}, severalErr
	case solutions != nil && (!arrives || anyArrives && len(solutions) > 1):
		return Join(solutions), nil
	case err != nil:
		return Replay{}, err
	case !arrives && rd.mayBeSeveral(r):
		return Replay{}, errSeveralLists
	case r.Omission != nil:
		r.Omission.Total = one.tokens.total(r.Written)
	}
	r.Remarks = slices.Concat(r.Remarks, one.skipped(arrives), one.miscounted(r))
	return r, nil
}

// readList reads all the moves as one list. Unless they arrive, nothing among them may be in doubt.
func (rd reader) readList() (Replay, error) {
	ts := rd.tokens
	l, err := listOf(ts, namesOf(rd.puzzle))
	if err != nil {
		return Replay{}, err
	}
	if len(l.moves) == 0 {
		return Replay{}, rd.notAMove(ts)
	}
	if l.arrives(rd.puzzle) {
		r := l.replay(rd.puzzle)
		if cut := l.beforeOmission(ts); len(cut.moves) > 0 && len(cut.moves) < len(l.moves) {
			r.Findings = append(r.Findings, noneLeftOut())
		}
		return r, nil
	}
	lines := ts.linesAround(l.moves[0].token, l.moves[len(l.moves)-1].token)
	if rest, ok := rd.withoutCount(l); ok {
		l = rest
	} else if lines.count(unknown) > 0 {
		return Replay{}, rd.notAMove(lines)
	}
	if !l.arrives(rd.puzzle) {
		l = l.beforeOmission(ts)
	}
	r := l.replay(rd.puzzle)
	if r.gaveUp {
		return Replay{}, errTooManyWays
	}
	return r, nil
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

// notAMove blames the first token that is not accounted for.
func (rd reader) notAMove(ts tokens) error {
	for _, t := range ts {
		if t.kind == unknown || t.kind == aside && t.text[0] == '(' {
			if namesOf(rd.puzzle).haveLetters() {
				return phrase.Errorf("%s is not a move: write the tiles to slide, or directions", runes.Quote(t.text))
			}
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
		if before.endsLine() || before.isMove() || before.kind == repeat {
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
	isRight := func(t token) bool { return t.value() == r.Written }
	if len(counts) == 0 || r.Omission != nil || slices.ContainsFunc(counts, isRight) {
		return nil
	}
	given := counts[len(counts)-1].value()
	return []phrase.Phrase{phrase.New("The text gives a count of %d, but I found %d.", given, r.Written)}
}
