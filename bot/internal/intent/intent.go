// Package intent finds what a typed message asks for. A message that begins with
// a verb and goes on with what that verb takes is a command. Anything else is a
// sentence, for a model that has learned from the files in examples.
//
// Boards are left to the reader. Arguments and denials are found by rule, with
// the words in vocabulary.
package intent

import (
	"slices"
	"strings"
	"unicode"

	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// An Intent is what a message asks for.
type Intent struct {
	// Command is the verb that the message begins with, if any.
	Command string
	// Arguments is the text after it, in which to look for a board. It keeps its
	// indentation, which may place the blank.
	Arguments string
	// Rest has the arguments without filler and in English, such as "hard 4x4".
	Rest string
	Prose

	// Moves are those that a sentence names, as "check" takes them, and Claim is the count that it puts forward.
	Moves string
	Claim *int
	// OtherCounts says that the Claim was one of several numbers.
	OtherCounts bool
	// Guesses are the model's, the likeliest first. A command or a bare board has none.
	Guesses []Guess
	// Clauses are the parts of a sentence that has several.
	Clauses []Clause
	// AfterCommand is what the sentence asks for without the command that it begins with.
	AfterCommand Clause
	// Unknown quotes words, two or more in a row, that are nothing like any in the examples.
	Unknown string
	// MayBePasted says that the words may not be the asker's own, or in no language that has examples.
	MayBePasted bool

	// typed is the command as it was written.
	typed string
}

// IsSentence reports whether it took the model to understand the message.
func (in Intent) IsSentence() bool { return len(in.Guesses) > 0 }

// WithProse completes an intent, given what the writer said beside the boards, and
// the words of it that the reader had no use for. It may name tiles by their labels.
func (t *Table) WithProse(in Intent, prose string, unread []string, labels solver.Labels) Intent {
	if prose == "" {
		return in
	}
	prose, isCut := endsOf(prose)
	in.Prose = proseAbout(labels, markFaultyBoard(prose))
	if in.Command == "" && strings.HasPrefix(prose, notation.BoardMark) {
		if in.Command = t.commandIn(in.Prose); in.Command != "" {
			return in // it follows its board
		}
	}
	if t.accountsFor(in, unread) || !strings.ContainsFunc(prose, unicode.IsLetter) {
		return in
	}
	whole := in.Prose
	if in.Command != "" {
		whole = proseAbout(labels, in.typed+" "+in.text)
	}
	if len(whole.words) > 0 && whole.words[0].denied {
		in.Command = ""
	}
	if !isCut {
		in.Moves = in.moves()
	}
	in.Claim, in.OtherCounts = in.claim()
	m := modelFor(whole.text)
	in.Guesses = m.guess(whole)
	if clauses := whole.clauses(); len(clauses) > 1 {
		for _, clause := range clauses {
			in.Clauses = append(in.Clauses, t.clauseOf(clause, m))
		}
	}
	if in.Command != "" {
		in.AfterCommand = Clause{Text: in.unclearPart(), Guesses: m.guess(in.Prose)}
	}
	in.MayBePasted = isCut || in.looksPasted() || m.isForeign(in.Prose)
	in.Unknown = m.unknownIn(in.Prose)
	if NewProse(in.typed).Has("reversed") {
		in.Prose = whole // "reverse the first row" may be a correction, which needs that word
	}
	return in
}

// accountsFor reports whether every word that the reader left is one that the command takes.
func (t *Table) accountsFor(in Intent, unread []string) bool {
	verb := t.verbs[in.Command]
	isTopic := in.Command == "help" && t.commands.spellings[in.Rest] != nil
	hasMovesAfterColon := in.Command == "check" && strings.Contains(in.text, notation.BoardMark+":")
	if verb.Verbatim || isTopic || hasMovesAfterColon {
		return true
	}
	if in.Command == "" && in.Has(boardTerm) && t.commands.isIn(in.words[slices.IndexFunc(in.words, word.isBoard):]) {
		return false // after the board, a command's word labels nothing
	}
	if in.Command == "" && in.Has(boardTerm) && (in.terms[0].is("and") || in.Has("this")) {
		return false // it may go on from the last request
	}
	if in.Command == "" && !in.Has(boardTerm) && !in.Has("this") && len(unread) > 0 {
		return false // even filler is all that it says
	}
	isUnread := map[string]bool{}
	for _, w := range wordsOf(strings.Join(unread, " "), -1) {
		isUnread[w.text] = true
	}
	rest, _ := verb.withoutBatch(in.Prose)
	return !slices.ContainsFunc(rest.terms, func(term term) bool {
		isUnreadWord := func(w word) bool { return isUnread[w.text] }
		return !verb.takes(term) && slices.ContainsFunc(in.words[term.first:term.last+1], isUnreadWord)
	})
}
