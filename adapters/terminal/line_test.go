package terminal

import (
	"regexp"
	"testing"

	"puzzlebot/bot"
	"puzzlebot/solver"
)

// Where a message ends depends on its verb, so a new verb must be added to line.go.
func TestEveryVerbInHelpIsKnown(t *testing.T) {
	s := solver.New(solver.Options{})
	defer s.Close()
	help, err := bot.New(s, bot.Options{}).Handle(t.Context(), bot.Request{Text: "help"})
	verbs := regexp.MustCompile(`(?m)^• (\w+)(.*BOARD)?`).FindAllStringSubmatch(help.Text, -1)
	if len(verbs) == 0 {
		t.Fatalf("no verbs in %q: %v", help.Text, err)
	}
	for _, verb := range verbs {
		name, takesBoard := verb[1], verb[2] != ""
		if boardVerb.MatchString(name) != takesBoard || commandWord.MatchString(name) == takesBoard {
			t.Errorf("%q is not known for what it is", name)
		}
	}
}
