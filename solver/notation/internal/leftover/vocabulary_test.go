package leftover

import (
	"strings"
	"testing"
)

// A misspelt class would pass for a word, and its pattern would never match.
func TestVocabularyIsSound(t *testing.T) {
	v := known()
	for word := range v.terms {
		if word != strings.ToLower(word) || strings.ContainsAny(strings.TrimSuffix(word, "*"), "@*?!+-'") {
			t.Errorf("%q can match no word", word)
		}
	}
	for _, patterns := range v.patterns {
		for _, p := range patterns {
			if first := p.steps[0]; first.optional || first.negated {
				t.Errorf("a pattern of kind %d begins with ? or !", p.kind)
			}
		}
	}
}
