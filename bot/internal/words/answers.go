package words

import (
	"slices"
	"strings"
	"unicode"
)

// AnswerLabels returns "Yes" or "No" in every language, if a text is only a word for that in any.
func AnswerLabels(text string) (labels []string) {
	text = strings.ToLower(strings.TrimFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }))
	isIn := func(list string) bool { return slices.Contains(strings.Split(list, ", "), text) }
	var yes, no bool
	for _, l := range loaded() {
		yes = yes || isIn(l.Say("yes, y, yeah, yep, yup, correct, it is, yes it is, that's it, looks right"))
		no = no || isIn(l.Say("no, n, nope, nah, wrong, it isn't, not quite, that's wrong"))
	}
	for _, l := range loaded() {
		if yes {
			labels = append(labels, l.Say("Yes"))
		} else if no {
			labels = append(labels, l.Say("No"))
		}
	}
	return labels
}
