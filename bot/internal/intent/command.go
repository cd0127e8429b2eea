package intent

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A Verb is a word that begins a command.
type Verb struct {
	Name string
	// Terms are those that may follow it. Size, Number and Batch stand for any such.
	Terms []string
	// Verbatim is for a verb that reads all that follows it by itself.
	Verbatim bool
	// OnlyLeads is for one whose name is an ordinary word anywhere else.
	OnlyLeads bool
}

// These stand for a kind of term.
const (
	Size   = "a size"
	Number = "a number"
	Batch  = "a number of boards"
)

// takes reports whether a term needs no model after the verb. What is written as
// moves is the reader's business.
func (v Verb) takes(t term) bool {
	mayBeMoves := v.Name != "" && (t.isNumber() || t.is(lettersTerm, labelTerm))
	isForAnyVerb := v.Name != "" && t.is("spoiler")
	return t.is("filler", "this", boardTerm) || v.hasArgument(t) || mayBeMoves || isForAnyVerb
}

func (v Verb) hasArgument(t term) bool {
	return t.is(v.Terms...) || t.isSize() && slices.Contains(v.Terms, Size)
}

// withoutBatch is that of the prose, if the verb takes one.
func (v Verb) withoutBatch(s Prose) (rest Prose, batch string) {
	if !slices.Contains(v.Terms, Batch) {
		return s, ""
	}
	return s.withoutBatch()
}

// A Table knows the commands in all languages.
type Table struct {
	verbs    map[string]Verb
	commands *vocabulary
}

// NewTable listens for each verb's name and its Aliases.
func NewTable(verbs []Verb) *Table {
	t := &Table{verbs: map[string]Verb{}, commands: newVocabulary()}
	for _, v := range verbs {
		t.verbs[v.Name] = v
		t.commands.add(v.Name, v.Name)
		t.commands.add(v.Name, aliases().spellings[v.Name]...)
	}
	return t
}

var (
	// The slash command arrives as plain text when it is pasted rather than picked.
	pastedCommand = regexp.MustCompile(`(?i)^[\s\p{Cf}]*/puzzle\b[-:]? ?`)
	// beforeCommand and afterCommand match the markup that may stand round one.
	beforeCommand = regexp.MustCompile("^[\\s\\p{Z}\\p{Cf}*_~/!]*`?")
	afterCommand  = regexp.MustCompile("^[*_~`]*:?[*_~`]*( |$)|^:")
)

// Parse finds the command that a message begins with.
func (t *Table) Parse(text string) Intent {
	text = norm.NFC.String(text[len(pastedCommand.FindString(text)):])
	start := len(beforeCommand.FindString(text))
	name, length := t.leading(text[start:])
	if name == "" {
		return Intent{Arguments: text}
	}
	in := Intent{Command: name, typed: text[start : start+length], Arguments: text[start+length:]}
	in.Arguments = in.Arguments[len(afterCommand.FindString(in.Arguments)):]
	arguments, batch := t.verbs[name].withoutBatch(NewProse(in.Arguments))
	in.Rest = strings.TrimSpace(batch + " " + arguments.inEnglish())
	if name != "help" {
		return in
	}
	trimmed := strings.TrimFunc(in.Arguments, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if topic, length := t.leading(trimmed); length == len(trimmed) {
		in.Rest = topic
	}
	return in
}

// leading returns the verb whose command is at the very start of a text, and the command's length.
func (t *Table) leading(text string) (name string, length int) {
	const longest = 4 // words
	if first := strings.IndexFunc(text, unicode.IsLetter); first != 0 {
		return "", 0
	}
	words := wordsOf(text, longest)
	name, count, ending := t.commands.match(words, 0)
	if count == 0 || ending != "" && terms().entries[ending].name != "filler" {
		return "", 0
	}
	return name, words[count-1].to
}

// inEnglish returns the text with its terms in English and without filler, or "" if no word is left.
func (s Prose) inEnglish() string {
	var text strings.Builder
	from := 0
	for _, t := range s.terms {
		first, last := s.words[t.first], s.words[t.last]
		if t.is(unknownTerm, lettersTerm) || t.isNumber() && first.kind == number {
			continue
		}
		text.WriteString(s.text[from:max(from, first.from)] + " ")
		if !t.is("filler", "this") {
			text.WriteString(t.name + " ")
		}
		from = last.to
	}
	text.WriteString(s.text[from:])
	fields := slices.DeleteFunc(strings.Fields(text.String()), func(field string) bool {
		return strings.Trim(field, "*_~`,.!?:×") == ""
	})
	rest := strings.Join(fields, " ")
	if !strings.ContainsFunc(rest, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }) {
		return ""
	}
	return rest
}
