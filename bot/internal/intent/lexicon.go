package intent

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"puzzlebot/bot/internal/words"
)

// A kind is the part that a word plays in a request.
type kind uint8

const (
	unknown kind = iota
	verb
	term
	reference
	filler
	greeting
	thanks
	praise
	denial
)

// A sense is what an entry of a vocabulary means.
type sense struct {
	kind kind
	// name is the verb's, or the English word for a term.
	name string
	// follows says that a denial or praise is about the verb before it.
	follows bool
}

// A token is the text from one offset to another that has one sense.
type token struct {
	sense
	from, to int
}

// A Lexicon finds the vocabularies of all languages in a text.
type Lexicon struct {
	senses map[string]sense
	// prefixes has every entry's first word, first two words, and so on.
	prefixes map[string]bool
	joined   []*unicode.RangeTable
	verbs    []string
}

// NewLexicon listens for the languages' words, and suggests the verbs for a typo.
func NewLexicon(languages []*words.Language, verbs []string) *Lexicon {
	x := &Lexicon{senses: map[string]sense{}, prefixes: map[string]bool{}, verbs: verbs}
	for _, l := range languages {
		v := l.Vocabulary
		if v.Joined {
			x.joined = append(x.joined, unicode.Scripts[l.Script])
		}
		for kind, entries := range map[kind][]string{
			reference: v.References, filler: v.Filler, greeting: v.Greetings,
			thanks: v.Thanks, praise: v.Praise, denial: v.Denials,
		} {
			x.add(sense{kind: kind, follows: v.ModifiersFollow}, entries)
		}
		for name, entries := range v.Terms {
			x.add(sense{kind: term, name: name}, entries)
		}
		for name, entries := range v.Verbs {
			x.add(sense{kind: verb, name: name}, entries)
		}
	}
	return x
}

func (x *Lexicon) add(s sense, entries []string) {
	for _, entry := range entries {
		var key strings.Builder
		for _, word := range x.split(entry) {
			key.WriteString(" " + entry[word.from:word.to])
			x.prefixes[key.String()] = true
		}
		x.senses[key.String()] = s
	}
}

// split finds the words of text. In a script that joins words, each letter is one.
func (x *Lexicon) split(text string) (found []token) {
	open := false
	for i, r := range text {
		end := i + utf8.RuneLen(r)
		next, _ := utf8.DecodeRuneInString(text[min(end, len(text)):])
		letter := unicode.IsLetter(r)
		apostrophe := (r == '\'' || r == '’') && unicode.Is(unicode.Latin, next)
		alone := unicode.In(r, x.joined...)
		switch {
		case open && !alone && (letter || apostrophe):
			found[len(found)-1].to = end
		case letter:
			found = append(found, token{from: i, to: end})
			open = !alone
		default:
			open = false
		}
	}
	return found
}

// tokens gives each word, or the longest entry that begins with it, its sense.
func (x *Lexicon) tokens(text string) (found []token) {
	for rest := x.split(text); len(rest) > 0; {
		t := rest[0]
		length := 1
		var spelling strings.Builder
		for i, word := range rest {
			spelling.WriteString(" " + strings.ReplaceAll(strings.ToLower(text[word.from:word.to]), "’", "'"))
			key := spelling.String()
			if !x.prefixes[key] || i > 0 && !adjacent(text, rest[i-1], word) {
				break
			}
			if s, known := x.senses[key]; known {
				t.sense = s
				t.to = word.to
				length = i + 1
			}
		}
		found = append(found, t)
		rest = rest[length:]
	}
	return found
}

// emphasis is the markup that may stand round a word.
const emphasis = "*_~`"

// adjacent reports whether only a hyphen, or spaces and emphasis, come between two tokens.
func adjacent(text string, first, second token) bool {
	between := text[first.to:second.from]
	return between == "-" || strings.TrimFunc(between, isPadding) == ""
}

func isPadding(r rune) bool {
	return r != '\n' && unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || strings.ContainsRune(emphasis, r)
}
