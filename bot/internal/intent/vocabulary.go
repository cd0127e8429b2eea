package intent

import (
	"embed"
	"io/fs"
	"strings"
	"sync"
)

//go:embed vocabulary examples
var files embed.FS

// An entry is a way to write a command or a term.
type entry struct {
	name string
	// stem lets a word go on after the entry.
	stem bool
}

// A vocabulary has the entries of all languages, by their words joined together.
type vocabulary struct {
	entries map[string]entry
	// endings are the keys of the entries that may begin inside a word.
	endings []string
	// spellings are the entries of each name, as they are written.
	spellings map[string][]string
}

var (
	aliases  = sync.OnceValue(func() *vocabulary { return loadVocabulary("[commands]") })
	terms    = sync.OnceValue(func() *vocabulary { return loadVocabulary("[terms]") })
	requests = sync.OnceValue(func() *vocabulary { return loadVocabulary("[requests]") })
)

// Aliases returns the commands, in all languages, that stand for a verb.
func Aliases(verb string) (commands []string) {
	for _, spelling := range aliases().spellings[verb] {
		commands = append(commands, strings.TrimSuffix(spelling, "*"))
	}
	return commands
}

// Names reports whether a text has a verb's name or one of its Aliases anywhere.
func Names(text, verb string) bool {
	v := newVocabulary()
	v.add(verb, verb)
	v.add(verb, aliases().spellings[verb]...)
	return v.isIn(wordsOf(text, -1))
}

func newVocabulary() *vocabulary {
	return &vocabulary{entries: map[string]entry{}, spellings: map[string][]string{}}
}

func loadVocabulary(wanted string) *vocabulary {
	v := newVocabulary()
	paths, _ := fs.Glob(files, "vocabulary/*") // the pattern is sound
	for _, path := range paths {
		var section string
		for _, line := range linesOf(path) {
			name, list, isEntries := strings.Cut(line, ": ")
			if !isEntries {
				section = line
			} else if section == wanted {
				v.add(name, strings.Split(list, ", ")...)
			}
		}
	}
	return v
}

// linesOf returns the lines of an embedded file, but for comments and empty ones.
func linesOf(path string) (lines []string) {
	data, _ := files.ReadFile(path) // the path comes from listing them
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			lines = append(lines, line)
		}
	}
	return lines
}

func (v *vocabulary) add(name string, spellings ...string) {
	v.spellings[name] = append(v.spellings[name], spellings...)
	for _, spelling := range spellings {
		key := strings.ReplaceAll(strings.Trim(spelling, "*"), " ", "")
		v.entries[key] = entry{name, strings.HasSuffix(spelling, "*")}
		if strings.HasPrefix(spelling, "*") {
			v.endings = append(v.endings, key)
		}
	}
}

// match finds the longest entry at an offset in the first word. It returns the
// number of words that the entry reaches into, and what it leaves of the last.
func (v *vocabulary) match(words []word, offset int) (name string, length int, tail string) {
	const longest = 30 // bytes
	var joined string
	for i, w := range words {
		if w.text == "" || len(joined) > longest || i > 0 && w.startsClause {
			break
		}
		from := len(joined)
		joined += w.text[offset:]
		offset = 0
		for end := from + 1; end <= min(len(joined), longest); end++ {
			if e, ok := v.entries[joined[:end]]; ok && (e.stem || end == len(joined)) {
				name, length, tail = e.name, i+1, joined[end:]
			}
		}
	}
	return name, length, tail
}

// at is match for an entry that begins anywhere in the first word that it may.
func (v *vocabulary) at(words []word) (name string, length int, tail string) {
	if name, length, tail = v.match(words, 0); length > 0 {
		return name, length, tail
	}
	if offset := v.endingIn(words[0].text); offset > 0 {
		return v.match(words, offset)
	}
	return "", 0, ""
}

// isIn reports whether some words have any entry.
func (v *vocabulary) isIn(words []word) bool {
	for i := range words {
		if _, length, _ := v.at(words[i:]); length > 0 {
			return true
		}
	}
	return false
}

// endingIn returns the offset in a word of an entry that may begin inside it, or 0.
func (v *vocabulary) endingIn(word string) int {
	for _, key := range v.endings {
		if offset := strings.Index(word, key); offset > 0 {
			return offset
		}
	}
	return 0
}
