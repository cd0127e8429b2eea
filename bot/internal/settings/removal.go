package settings

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// The words that take a person off a community's tables, and put them back.
const (
	Remove  = "remove"
	Restore = "restore"
)

// A Removal asks to take a person off a community's tables, or to undo that.
type Removal struct {
	Undo bool
	// Name is the words that are left, if any. A mention travels beside it.
	Name string
}

// ParseRemoval reports false for a text that asks for none, such as "restore defaults".
func (p *Parser) ParseRemoval(text string) (r Removal, ok bool) {
	if len(text) > maxText {
		return Removal{}, false
	}
	text = norm.NFKC.String(text)
	inEnglish := func(text string) []string { return strings.Fields(p.english.Replace(spaced(strings.ToLower(text)))) }
	isSetting := func(word string) bool { return word == Default || slices.Contains(topics(), Topic(word)) }
	if slices.ContainsFunc(inEnglish(text), isSetting) {
		return Removal{}, false
	}
	var name []string
	for word := range strings.FieldsSeq(text) { // one at a time, so that a name stays as it was typed
		switch english := strings.Join(inEnglish(word), " "); english {
		case Remove, Restore:
			ok = true
			r.Undo = r.Undo || english == Restore
		case "", "leaderboard", "from":
		default:
			name = append(name, word)
		}
	}
	r.Name = strings.Join(name, " ")
	return r, ok
}
