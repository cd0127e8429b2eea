package notation

import (
	"errors"
	"slices"
	"strings"
)

// A pull is how strongly the words around a board make it the goal (above
// zero) or the start (below).
type pull int

const (
	distant pull = 1 // a label with other words after it
	direct  pull = 2
	pointed pull = 3 // an arrow
)

// labelReach is how many tokens a label can lie from its board.
const labelReach = 12

// pullOf reads the label that tokens end with, and returns its sense too.
func pullOf(tokens []token) (pull, sense) {
	strength, fallback := direct, noSense
	for _, t := range slices.Backward(tokens[max(0, len(tokens)-labelReach):]) {
		if t.kind == arrow && strength == direct {
			if oneOf("<←↑", firstRune(t.text)) && !strings.HasSuffix(t.text, ">") {
				return -pointed, towards
			}
			return pointed, towards
		}
		if t.kind != word {
			continue
		}
		switch sense := senseOf(t.text); {
		case goalNamed(t.text) != "":
			return 0, noSense
		case sense == goalLabel, sense == towards && strength == direct:
			return strength, sense
		case sense == startLabel:
			return -strength, sense
		case sense == boardNoun && strength == direct:
			fallback = boardNoun
		case sense != filler && isLetter(firstRune(t.text)):
			strength = distant
		}
	}
	if fallback == boardNoun {
		return -distant, boardNoun
	}
	return 0, noSense
}

// labelsIn lists the start and goal labels among tokens.
func labelsIn(tokens []token) []sense {
	var labels []sense
	for _, t := range tokens[:min(len(tokens), labelReach)] {
		if t.kind != word {
			continue
		}
		if sense := senseOf(t.text); sense >= startLabel && (len(labels) == 0 || labels[len(labels)-1] != sense) {
			labels = append(labels, sense)
		}
	}
	return labels
}

// around holds the tokens before, between and after two boards.
type around struct {
	before, between, after []token
	sideBySide             bool
}

func tokensAround(tokens []token, first, second grid) around {
	a := around{before: tokens[:first.first], after: tokens[second.last+1:], sideBySide: first.last >= second.first}
	if a.sideBySide {
		a.between = tokens[first.first:second.last]
		a.between = slices.DeleteFunc(slices.Clone(a.between), func(t token) bool { return t.kind != arrow })
	} else {
		a.between = tokens[first.last+1 : second.first]
	}
	a.before = a.before[max(0, len(a.before)-labelReach):]
	return a
}

// goalIsFirst decides which of two boards is the goal. The note is for a
// choice that the text leaves open.
func (a around) goalIsFirst() (swapped bool, note string, err error) {
	if labels := a.captions(); labels != nil {
		return labels[0] == goalLabel, "", nil
	}
	first, firstSense := pullOf(a.before)
	second, secondSense := pullOf(a.between)
	if firstSense == towards && secondSense != startLabel && !isHeading(a.before) {
		first = 0 // as in "the answer to"
	}
	switch {
	case first <= 0 && second <= 0 && secondSense != startLabel && a.areListed(),
		first == second && first != 0, first == 0 && secondSense == boardNoun:
		return false, "", errors.New(`there are two boards: send one at a time, or put "to" between a board and its goal`)
	case second > max(first, 0):
		return false, "", nil
	case first <= second:
		return false, "I took the first board for the start and the second for the goal.", nil
	case first > 0 && second < 0, second == -pointed:
		return true, "", nil
	}
	return true, "I took the first board for the goal and the second for the start.", nil
}

// isHeading reports whether tokens end in a one-word label and its colon or equals sign.
func isHeading(tokens []token) bool {
	last := len(tokens) - 1
	return last > 0 && oneOf(":=", firstRune(tokens[last].text)) && opensClause(tokens[:last])
}

// captions returns the boards' labels in order when they do not each come
// before their board: both above or below, or each one after.
func (a around) captions() []sense {
	before, between, after := labelsIn(a.before), labelsIn(a.between), labelsIn(a.after)
	isArrow := func(t token) bool { return t.kind == arrow }
	switch {
	case slices.ContainsFunc(a.between, isArrow) && len(between) == 0:
	case len(between) == 0 && a.isHeaded():
		return []sense{startLabel}
	case len(between) == 0 && len(before) >= 2 && (a.sideBySide || slices.ContainsFunc(a.before, isConjunction)):
		return before[len(before)-2:]
	case len(between) == 0 && len(before) == 0 && len(after) == 2:
		return after
	case len(between) > 0 && isPostscript(a.between):
		return between
	case len(before) == 0 && len(between) == 1 && len(after) == 1 && between[0] != after[0] && a.between[len(a.between)-1].text != ":" && len(a.after) <= 4:
		return between
	}
	return nil
}

// isHeaded recognises "board" and "goal" together, as the headings of two columns.
func (a around) isHeaded() bool {
	words := slices.DeleteFunc(slices.Clone(a.before), func(t token) bool { return t.kind != word })
	if len(words) < 2 || words[len(words)-1].startsLine() {
		return false
	}
	left, right := senseOf(words[len(words)-2].text), senseOf(words[len(words)-1].text)
	return right == goalLabel && (left == boardNoun || left == startLabel)
}

// isPostscript recognises "is the goal", "(goal)" and "// goal" after a board.
func isPostscript(tokens []token) bool {
	t := tokens[0]
	if t.startsLine() {
		return false
	}
	if t.aside || strings.Contains(t.gap, " (") {
		lineEnd := slices.IndexFunc(tokens, token.startsLine)
		return lineEnd < 0 || len(labelsIn(tokens[:lineEnd])) > 0
	}
	return listed(" is as ", strings.ToLower(t.text)) && len(labelsIn(tokens[:min(len(tokens), 3)])) > 0 && !slices.ContainsFunc(tokens[:min(len(tokens), 3)], isTowards)
}

func isTowards(t token) bool { return t.kind == arrow || senseOf(t.text) == towards }

func isConjunction(t token) bool { return listed(conjunctions, strings.ToLower(t.text)) }

// areListed reports whether the boards are items of a list: joined by "and",
// though not in "between A and B", or numbered.
func (a around) areListed() bool {
	isBetween := func(t token) bool { return listed(" between entre zwischen между ", strings.ToLower(t.text)) }
	isNumbered := func(t token) bool { return t.kind == word && strings.Trim(t.text, "#") == "2" }
	return slices.ContainsFunc(a.between, isNumbered) ||
		slices.ContainsFunc(a.between, isConjunction) && !slices.ContainsFunc(a.before, isBetween)
}
