package bot

import (
	"slices"

	"puzzlebot/bot/internal/help"
	"puzzlebot/bot/internal/question"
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

	// Words are the ways to ask for it, in all languages.
	Words []string

	handler
	example string
	// covers lists the verbs that add nothing beside this one, as in "animate the solution".
	covers []string
	// labelsBoard is set for a word that is only a label when a board comes with it.
	labelsBoard bool
	// only, if it is set, lists all that may follow the name.
	only []string
}

// accepts guards a verb that has no arguments: "daily off" must not start the
// day's one attempt, nor "stats @friend" show the asker's own.
func (v Verb) accepts(q *question.Question) bool {
	return v.only == nil || slices.Contains(v.only, q.Rest) && len(q.Mentions) == 0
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

func (l verbList) names() (names []string) {
	for _, v := range l {
		names = append(names, v.Name)
	}
	return names
}

func (l verbList) manual() (m help.Manual) {
	for _, v := range l {
		m = append(m, help.Entry{Name: v.Name, Summary: v.Summary, Example: v.example})
	}
	return m
}

// distinct returns the verbs of those names, without any that adds nothing beside another.
func (l verbList) distinct(names []string) (verbs verbList) {
	covered := []string{"solve", "help"}
	for _, name := range names {
		covered = append(covered, l.named(name).covers...)
	}
	for _, name := range names {
		if !slices.Contains(covered, name) {
			verbs = append(verbs, l.named(name))
		}
	}
	return verbs
}

// firstForBoard returns the index of the first verb that takes a board, or -1.
func (l verbList) firstForBoard() int {
	return slices.IndexFunc(l, func(v Verb) bool { return v.TakesBoard })
}
