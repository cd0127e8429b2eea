package leftover

import (
	"slices"
	"strings"

	"puzzlebot/solver/notation/internal/lex"
)

// A word is a token, or one part of a token such as wrap-around or allowDiagonals.
type word struct {
	token int // its place in the clause
	terms []termID
}

func (w word) is(term termID) bool { return slices.Contains(w.terms, term) }

// wordsOf looks up the words among tokens. Of the goals' names, those that are
// not among the given ones are another goal's.
func wordsOf(tokens []token, names lex.Sense) (words []word) {
	v := known()
	for i, t := range tokens {
		for _, spelling := range spellings(t, names) {
			words = append(words, word{token: i, terms: v.lookUp(spelling)})
		}
	}
	return words
}

// spellings returns the words of a token as vocabulary.txt writes them.
func spellings(t token, names lex.Sense) []string {
	switch {
	case t.Is(names):
		return []string{"<name>"}
	case t.Is(lex.Names):
		return []string{"<other>"}
	case t.Kind == lex.Arrow:
		return []string{"to"}
	case t.Kind == lex.Mark && !t.IsLetters(), strings.EqualFold(t.Text, "the"):
		return nil
	case t.Kind != lex.Word:
		return []string{t.Text}
	}
	return lex.WordParts(t.Text)
}

// A match is the place of a pattern among the words of a clause.
type match struct {
	kind     kind
	from, to int
}

// matchesIn finds the patterns of some kinds, in the order of the words.
func matchesIn(words []word, kinds kind) (matches []match) {
	v := known()
	for from, w := range words {
		for _, term := range w.terms {
			for _, p := range v.patterns[term] {
				if p.kind&kinds == 0 {
					continue
				}
				if to, ok := matchSteps(p.steps[1:], words, from+1); ok {
					matches = append(matches, match{p.kind, from, to})
				}
			}
		}
	}
	return matches
}

// matchSteps matches the words from a place on, and returns where the match ends.
func matchSteps(steps []step, words []word, from int) (to int, ok bool) {
	if len(steps) == 0 {
		return from, true
	}
	s := steps[0]
	for at := from; at <= from+s.gap && at < len(words); at++ {
		if words[at].is(s.term) == s.negated {
			continue
		}
		if to, ok := matchSteps(steps[1:], words, at+1); ok {
			return to, true
		}
	}
	if s.optional {
		return matchSteps(steps[1:], words, from)
	}
	return 0, false
}

// isDenied recognises "no diagonal moves" and "diagonal moves are not allowed",
// which state the usual rule.
func (m match) isDenied(words []word) bool {
	const reach = 6
	v := known()
	for _, w := range slices.Backward(words[max(0, m.from-reach):m.from]) {
		if w.is(v.deniesNext) {
			return true
		}
		if w.is(v.endsDenial) {
			break
		}
	}
	for _, w := range words[m.to:min(len(words), m.to+reach)] {
		if w.is(v.deniesLast) {
			return true
		}
		if !w.is(v.linking) {
			break
		}
	}
	return false
}
