package notation

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// namedGoal finds a goal's name in the text, or returns "". The note is for a
// name that nothing introduces as the goal.
func namedGoal(tokens []token) (name, note string, err error) {
	var introduced, mentioned []string
	for i, t := range tokens {
		if t.kind != word {
			continue
		}
		name := goalNamed(t.text)
		if name == "" || isNegated(tokens[:i]) {
			continue
		}
		next := tokens[i+1]
		endsText := next.text == "" && (i == 0 || tokens[i-1].isCell())
		pull, sense := pullOf(tokens[:i])
		// "To" introduces a goal only right after the board, not in "into a spiral".
		labelled := pull >= direct && (sense == goalLabel || followsBoard(tokens[:i]))
		switch {
		case name == standard && next.kind == word && senseOf(next.text) == noSense: // as in "standard notation"
		case labelled, senseOf(next.text) == goalLabel, endsText:
			introduced = append(introduced, name)
		case name != standard || pull >= direct: // "standard" and its kin are common in any sentence
			mentioned = append(mentioned, name)
		}
	}
	if introduced == nil && mentioned != nil {
		introduced, note = mentioned, fmt.Sprintf("The text mentions %s, so I took that for the goal.", mentioned[0])
	}
	switch introduced = slices.Compact(introduced); len(introduced) {
	case 0:
		return "", "", nil
	case 1:
		return introduced[0], note, nil
	}
	return "", "", fmt.Errorf("there are two goals, %s and %s: give one", introduced[0], introduced[1])
}

// followsBoard reports whether tokens end with no more than "to the" since the last cell.
func followsBoard(tokens []token) bool {
	for _, t := range slices.Backward(tokens[max(0, len(tokens)-labelReach):]) {
		if t.kind != word && t.kind != arrow {
			break
		}
		if sense := senseOf(t.text); t.kind == word && sense != towards && sense != filler {
			return false
		}
	}
	return true
}

func isNegated(before []token) bool {
	return slices.ContainsFunc(before[max(0, len(before)-3):], func(t token) bool {
		return listed(" not no instead than without ", strings.ToLower(t.text))
	})
}

// checkNoGoal makes sure that a text with one board and no goal's name does not
// try to give a goal that would be overlooked. The note is for when it might.
func checkNoGoal(tokens []token, board grid) (note string, err error) {
	for i, t := range tokens {
		if t.kind != word || i >= board.first && i <= board.last || senseOf(t.text) != goalLabel {
			continue
		}
		end := i + 1
		if senseOf(tokens[end].text) == boardNoun {
			end++
		}
		if tokens[end].text != ":" && tokens[end].text != "=" {
			continue
		}
		next := skipFillers(tokens[end+1:])
		if len(tokens)-len(next) < board.first || i > board.last {
			return "", unknownGoal(phrase(tokens[end+1:]))
		}
		if opensClause(tokens[:i+1]) {
			return "", errOnlyGoal
		}
	}
	if note, err = checkSequel(tokens[board.last+1:]); note == "" && err == nil && describesGoal(tokens, board) {
		note = "The text seems to describe a goal, which I could not read; write it as a board to use it."
	}
	return note, err
}

// describesGoal looks for "the goal has the blank on top" or "goal is 0 to 8".
func describesGoal(tokens []token, board grid) bool {
	for _, side := range [][]token{tokens[:board.first], tokens[board.last+1:]} {
		label := slices.IndexFunc(side, func(t token) bool { return listed(" goal target ", strings.ToLower(t.text)) })
		if label >= 0 && slices.ContainsFunc(side[max(0, label-labelReach):min(len(side), label+labelReach)], func(t token) bool {
			return t.text == "0" || listed(everydayBlankWords+"zero ", strings.ToLower(t.text))
		}) {
			return true
		}
	}
	return false
}

// checkSequel looks at a "to", "goal" or arrow that comes right after the board.
func checkSequel(tokens []token) (note string, err error) {
	for tokens[0].kind == mark || tokens[0].kind == stop && tokens[0].text != "" {
		tokens = tokens[1:]
	}
	if strings.EqualFold(tokens[0].text, "with") {
		tokens = tokens[1:]
	}
	isTo := strings.EqualFold(tokens[0].text, "to")
	if !isTo && tokens[0].kind != arrow && senseOf(tokens[0].text) != goalLabel {
		return "", nil
	}
	rest := skipFillers(tokens[1:])
	name, words := phrase(rest), len(strings.Fields(phrase(rest)))
	switch first := strings.ToLower(rest[0].text); {
	case first == "" && len(tokens) == 2 && (isTo || tokens[0].kind == arrow):
		return "", unknownGoal("")
	case name == "" || listed(verbsAfterTo, first) || listed(goalWords, strings.ToLower(tokens[0].text)) && suggestGoal(first) == "" || senseOf(first) != noSense, !isTo && rest[0].kind == number:
		return "", nil
	case suggestGoal(first) != "" || words <= 2 && (isTo || strings.EqualFold(tokens[0].text, "goal")):
		return "", unknownGoal(name)
	}
	return fmt.Sprintf("I did not take %s for a goal.", quote(name)), nil
}

func skipFillers(tokens []token) []token {
	for tokens[0].text != "" && (tokens[0].kind == stop || tokens[0].kind == sizeWord || senseOf(tokens[0].text) == filler) {
		tokens = tokens[1:]
	}
	return tokens
}

// opensClause reports whether the last token starts its line or sentence.
func opensClause(tokens []token) bool {
	for i, t := range slices.Backward(tokens) {
		if i < len(tokens)-1 && t.kind == word && senseOf(t.text) != filler {
			return false
		}
		if t.startsLine() || t.kind == stop {
			break
		}
	}
	return true
}

// phrase joins the tokens up to the end of a line or sentence.
func phrase(tokens []token) string {
	tokens = tokens[:min(len(tokens), labelReach)]
	for i, t := range tokens {
		if t.kind == stop || i > 0 && (t.startsLine() || t.isCell() && !tokens[0].isCell()) {
			return joined(tokens[:i])
		}
	}
	return joined(tokens)
}

func unknownGoal(name string) error {
	const choices = "a goal is standard, blank-first, snail or a board"
	if name == "" {
		return fmt.Errorf("the goal is missing: %s", choices)
	}
	if meant := suggestGoal(name); meant != "" {
		return fmt.Errorf("%s is not a goal (perhaps you meant %s): %s", quote(name), meant, choices)
	}
	return fmt.Errorf("%s is not a goal: %s", quote(name), choices)
}

func suggestGoal(typed string) string {
	for _, name := range []string{standard, blankFirst, snail, "spiral"} {
		if len(typed) < 2*len(name) && levenshtein.ComputeDistance(strings.ToLower(typed), name) <= 2 {
			return goalNamed(name)
		}
	}
	return ""
}
