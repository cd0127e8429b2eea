package words

import (
	"slices"
	"strings"

	"puzzlebot/solver/phrase"
)

// VerbName gives a verb as a user types it. A name that is not a verb's stays as it is.
func VerbName(name string) phrase.Phrase {
	verb, _ := find(name, verbNames())
	return verb
}

// Command gives an English command, such as "cases 2x3 to snail", as a user
// types it in their own language. It goes word by word, and keeps those that it does not know.
func Command(english string) phrase.Phrase {
	known := slices.Concat(verbNames(), argumentNames())
	if whole, isKnown := find(english, known); isKnown { // a name may be several words
		return whole
	}
	var command phrase.Phrase
	for i, word := range strings.Split(english, " ") {
		name, _ := find(word, known)
		if i > 0 {
			name = phrase.New("%v %v", command, name)
		}
		command = name
	}
	return command
}

func verbNames() []phrase.Phrase {
	return []phrase.Phrase{
		phrase.New("solve"), phrase.New("path"), phrase.New("hint"), phrase.New("check"),
		phrase.New("explain"), phrase.New("compare"), phrase.New("moves"), phrase.New("cases"),
		phrase.New("fmc"), phrase.New("review"),
		phrase.New("teach"), phrase.New("mtm"), phrase.New("scramble"), phrase.New("play"),
		phrase.New("picture"), phrase.New("animate"), phrase.New("daily"), phrase.New("leaderboard"),
		phrase.New("stats"), phrase.New("forget me"), phrase.New("settings"), phrase.New("cancel"),
		phrase.New("help"), phrase.New("simplify"), phrase.New("reverse"), phrase.New("flip"),
	}
}

func argumentNames() []phrase.Phrase {
	return []phrase.Phrase{
		phrase.New("to"), phrase.New("standard"), phrase.New("blank-first"), phrase.New("snail"),
		phrase.New("easy"), phrase.New("medium"), phrase.New("hard"), phrase.New("yesterday"),
		phrase.New("today"), phrase.New("week"), phrase.New("all"), phrase.New("goals"),
		phrase.New("time"), phrase.New("zone"), phrase.New("language"), phrase.New("goal"), phrase.New("answers"),
		phrase.New("here"), phrase.New("on"), phrase.New("off"), phrase.New("private"), phrase.New("public"),
		phrase.New("default"), phrase.New("reset"), phrase.New("en"), phrase.New("ko"),
		phrase.New("#channel"), phrase.New("#general"), phrase.New("@person"),
		phrase.New("remove"), phrase.New("restore"),
		phrase.New("last week"), phrase.New("month"), phrase.New("last month"),
		phrase.New("spoiler"), phrase.New("speed"),
	}
}

// find returns the phrase whose English is name, or else the name itself.
func find(name string, known []phrase.Phrase) (_ phrase.Phrase, found bool) {
	if i := slices.IndexFunc(known, func(p phrase.Phrase) bool { return p.String() == name }); i >= 0 {
		return known[i], true
	}
	return phrase.New("%s", name), false
}
