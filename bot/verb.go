package bot

import (
	"slices"

	"puzzlebot/bot/internal/help"
	"puzzlebot/bot/internal/intent"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/resolve"
	"puzzlebot/solver/phrase"
)

// A Verb is a row of the table from which requests are dispatched, help is
// written, and adapters make their commands.
type Verb struct {
	// Name is what is typed, in every language.
	Name    string
	Summary phrase.Phrase
	// TakesBoard says that a board may follow the name.
	TakesBoard bool
	// Command is set for a verb that deserves a slash command of its own.
	Command *Command

	// Words are the commands for it, in all languages.
	Words []string

	handler
	example string
	// terms are those that it takes as arguments.
	terms []string
	// covers lists the verbs that add nothing beside this one, as in "animate the solution".
	covers []string
	// labelsBoard is set for one that is only a label when a board comes with it.
	labelsBoard bool
	// isChatter is set for one that never asks for anything.
	isChatter bool
	// only, if it is set, lists all that may follow the name in a command.
	only []string
	// parses, if it is set, recognises arguments that are for the verb alone, and not for the reader or the model.
	parses func(arguments string) bool
	// button is the label under which it is offered when a sentence is unclear.
	button phrase.Phrase
}

// isTyped reports false for what only a sentence can ask for.
func (v Verb) isTyped() bool { return v.Summary.String() != "" }

// needsOnlyABoard reports whether the verb can be repeated for any board.
func (v Verb) needsOnlyABoard() bool {
	return v.needs == resolve.Board || v.needs == resolve.BoardAndAnyMoves
}

func (v Verb) grammar() intent.Verb {
	return intent.Verb{Name: v.Name, Terms: v.terms, Verbatim: v.Name == "settings", OnlyLeads: v.Name == "moves"}
}

// accepts guards a verb that has no arguments: "daily off" must not start the
// day's one attempt, nor "stats @friend" show the asker's own.
func (v Verb) accepts(q *question.Question) bool {
	isExpected := slices.Contains(v.only, q.Rest) || v.parsesArguments(q)
	return v.only == nil || isExpected && len(q.Mentions) == 0
}

func (v Verb) parsesArguments(q *question.Question) bool {
	return v.Name == q.Command && v.parses != nil && v.parses(q.Arguments)
}

// A Command offers a verb with named options. It stands for the verb's name
// followed by the options' values, in order, with a colon between two.
type Command struct {
	Description phrase.Phrase
	Options     []Option
}

// An Option is one argument of a Command. It must be given, because Discord's
// client drops what is pasted after a command whose options are all optional.
type Option struct {
	Name        string
	Description phrase.Phrase
	// Choices, if there are any, are the only values.
	Choices []string
}

// A verbList has the verbs in the order that help lists them.
type verbList []Verb

// named returns the zero Verb for a name that is none.
func (l verbList) named(name string) Verb {
	if i := slices.IndexFunc(l, func(v Verb) bool { return v.Name == name }); i >= 0 {
		return l[i]
	}
	return Verb{}
}

func (l verbList) typed() verbList {
	return slices.DeleteFunc(slices.Clone(l), func(v Verb) bool { return !v.isTyped() })
}

func (l verbList) commandTable() *intent.Table {
	var verbs []intent.Verb
	for _, v := range l.typed() {
		verbs = append(verbs, v.grammar())
	}
	return intent.NewTable(verbs)
}

func (l verbList) manual() (m help.Manual) {
	for _, v := range l.typed() {
		m = append(m, help.Entry{Name: v.Name, Summary: v.Summary, Example: v.example})
	}
	return m
}
