package moves

import (
	"regexp"
	"slices"
	"strings"

	"puzzlebot/solver"
	"puzzlebot/solver/notation/internal/runes"
	"puzzlebot/solver/phrase"
)

// ErrNoneAlone means that a text has no moves to rewrite.
var ErrNoneAlone = phrase.Errorf("there are no moves: write them like R2DLU, or as words or arrows")

var (
	// The size of a scramble, as in "4x4 R3D3", is no move.
	sizeOfScramble = regexp.MustCompile(`\b\d\d?[xX×]\d\d?\b`)
	// A cuber's prime or repeated group would change the moves if it were passed over.
	otherNotation = regexp.MustCompile(`\b[UDLRudlr\d]+['’′](?:[^a-z]|$)|[UDLRudlr\d][)\]][x×*^]?\d+|[UDLRudlr][-^]+\d`)
)

// ReadAlone reads moves that come with no board. Nothing can then bear a guess out, so
// what is in doubt is refused. The remarks name what was assumed or skipped, but for
// words before and after the moves if the caller has understood those.
func ReadAlone(text string, proseUnderstood bool) (Sequence, []phrase.Phrase, error) {
	if found := otherNotation.FindString(text); found != "" {
		return Sequence{}, nil, phrase.Errorf("I can't read %s: write each move out, with repeats like R2",
			runes.Quote(strings.TrimSpace(found)))
	}
	var remarks []phrase.Phrase
	if size := sizeOfScramble.FindString(text); size != "" {
		text = strings.Replace(text, size, "", 1)
		remarks = append(remarks, phrase.New("I skipped %s.", runes.Quote(size)))
	}
	s, more, err := readInAnyAlphabet(text, proseUnderstood)
	if err != nil && startsWithCount.MatchString(text) {
		swapped, more, swappedErr := readInAnyAlphabet(repeatFirst.ReplaceAllString(text, "$2$1"), proseUnderstood)
		if swappedErr == nil {
			swapped.style.layout.countFirst = true
			return swapped, slices.Concat(remarks, more, []phrase.Phrase{tookCountsFirst()}), nil
		}
	}
	return s, append(remarks, more...), err
}

// startsWithCount finds a number before a letter that cannot be the repeats of another.
var startsWithCount = regexp.MustCompile(`(?:^|[^\pL\d])\d+[UDLRudlr]`)

// readInAnyAlphabet takes letters other than U, D, L and R if one alphabet alone accounts for every word.
func readInAnyAlphabet(text string, proseUnderstood bool) (Sequence, []phrase.Phrase, error) {
	rd := reader{text: text, tokens: plainTokens(text)}
	var others []tokens
	if rd.tokens.count(unknown) > 0 || rd.tokens.count(direction) == 0 {
		for _, letters := range otherAlphabets() {
			ts := markRoles(scan(text, letters, nil))
			if moves := ts.ofKind(direction); len(moves) > 0 && moves[0].names == letters && ts.count(unknown) == 0 {
				others = append(others, ts)
			}
		}
	}
	switch len(others) {
	case 0:
		return rd.readAlone(proseUnderstood)
	case 1:
		s, remarks, err := reader{text: text, tokens: others[0]}.readAlone(proseUnderstood)
		name := others[0].ofKind(direction)[0].spell
		return s, append(remarks, phrase.New("I read %s as up, %s as down, %s as left and %s as right.",
			name(solver.Up), name(solver.Down), name(solver.Left), name(solver.Right))), err
	default:
		return Sequence{}, nil, phrase.Errorf(
			"these letters stand for different directions in different notations: put the board first, or write U, D, L and R")
	}
}

func (rd reader) readAlone(proseUnderstood bool) (Sequence, []phrase.Phrase, error) {
	ts := rd.tokens
	stray := ts.ofKind(number)
	l, err := listOf(ts, nil)
	if err != nil {
		return Sequence{}, nil, err
	}
	if len(l.moves) == 0 {
		if i := slices.IndexFunc(ts, token.mayBeMistyped); i >= 0 {
			return Sequence{}, nil, rd.notAMove(ts[i:])
		}
		return Sequence{}, nil, ErrNoneAlone
	}
	var remarks []phrase.Phrase
	isBlank := func(t token) bool { return t.value() == 0 }
	if l.Numbered && l.Directed && (l.countsUp() && len(l.moves) > 2 || allOf(stray, isBlank)) {
		l.Numbered = false
		remarks = append(remarks, phrase.New("I left out the number before each move."))
	}
	if err := rd.doubtAbout(l, proseUnderstood); err != nil {
		return Sequence{}, nil, err
	}
	if len(rd.listsApart(byLine)) > 1 {
		remarks = append(remarks, phrase.New("I read the lines as one list."))
	}
	remarks = slices.Concat(remarks, rd.skipped(false), rd.miscounted(Replay{Written: len(l.moves)}))
	return Sequence{moves: l.moves, style: l.Style}, remarks, nil
}

func allOf(ts tokens, holds func(token) bool) bool {
	return !slices.ContainsFunc(ts, func(t token) bool { return !holds(t) })
}

// doubtAbout says why a list may not be what its writer meant. It marks understood prose as filler.
func (rd reader) doubtAbout(l list, proseUnderstood bool) error {
	ts := rd.tokens
	first, last := l.moves[0].token, l.moves[len(l.moves)-1].token
	if len(rd.listsApart(^(bySpace | byComma | byLine | byWords))) > 1 {
		return phrase.Errorf("there are several lists of moves: send one at a time")
	}
	for i, t := range ts {
		isNext := i == first-1 || i > last && allOf(ts[last+1:i], func(t token) bool { return t.kind == repeat })
		if t.kind == aside && t.isLetter() && !t.endsLabel() {
			ts[i].kind, t.kind = unknown, unknown // it may be a tile of a board that could not be read
		}
		switch {
		case t.kind != unknown:
		case first < i && i < last, isDigits(t.text), isNext && t.mayBeMistyped():
			return rd.notAMove(ts[i:])
		case proseUnderstood:
			ts[i].kind = filler
		}
	}
	if len(l.beforeOmission(ts).later) > 0 {
		return phrase.Errorf("steps are left out: write every move")
	}
	isLetter := func(t token) bool { return len(t.text) == 1 }
	if directions := ts.ofKind(direction); slices.ContainsFunc(directions, isLetter) && !allOf(directions, isLetter) {
		return phrase.Errorf("the moves mix letters with words or arrows: give one kind")
	}
	return l.impossibleTile()
}

// mayBeMistyped finds an unknown word that is one capital, or mostly the letters of moves.
func (t token) mayBeMistyped() bool {
	letters, others := 0, 0
	for _, r := range t.text {
		if runes.OneOf("UDLRudlr", r) {
			letters++
		} else {
			others++
		}
	}
	return t.kind == unknown && (t.isLetter() && !t.isLower() || letters >= 2*others && others <= 2)
}

// listsApart returns the lists of several moves each that some separations part.
func (rd reader) listsApart(by separation) []tokens {
	joints := slices.DeleteFunc(rd.tokens.joints(), func(j joint) bool { return j.separation&by == 0 })
	var lists []tokens
	from := 0
	for _, j := range append(joints, joint{next: len(rd.tokens)}) {
		if part := rd.tokens[from:j.next]; !part.isOneMove() {
			lists = append(lists, part)
		}
		from = j.next
	}
	return lists
}

// impossibleTile finds a number that no board has, or a move that cannot follow the one before it on any.
func (l list) impossibleTile() error {
	if !l.Numbered {
		return nil
	}
	for i, m := range l.moves {
		if n := (token{text: m.tile}).value(); n == 0 || n >= solver.MaxSide*solver.MaxSide {
			return phrase.Errorf("no board has a tile %s: write tile numbers apart, or put the board first", m.tile)
		}
		if i == 0 || !l.Directed {
			continue
		}
		// The tile that has just moved is the only one that can go the opposite way.
		if last := l.moves[i-1]; (last.tile == m.tile) != (last.direction.Opposite() == m.direction) {
			return phrase.Errorf("move %d cannot follow move %d on any board", i+1, i)
		}
	}
	return nil
}
