package bot

import (
	"os"
	"strings"
	"testing"
)

func TestNoBoardGetsUsageWithAnExampleThatWorks(t *testing.T) {
	p := newPerson(t)
	for _, text := range []string{"", "  \n", "help", "HELP!", "/puzzle", "good morning", "call 555-012-3478 before 9"} {
		reply := p.say(text)
		if !reply.Private || reply.Verb != "help" {
			t.Errorf("%q: %+v", text, reply)
		}
		p.expect(p.say(reply.Block), "3 moves")
	}
}

func TestEveryVerbIsListedDocumentedAndHasAWorkingExample(t *testing.T) {
	p := newPerson(t)
	page, err := os.ReadFile("../docs/commands.md")
	if err != nil {
		t.Fatal(err)
	}
	usage := p.say("help").Text
	for _, v := range p.bot.verbs {
		if !strings.Contains(usage, "• "+v.name) || !strings.Contains(string(page), "`"+v.name) {
			t.Errorf("help or the page of commands lacks %q", v.name)
		}
		reply := p.say(p.say("help " + v.name).Block)
		if reply.Verb != v.name || v.example != "" && reply.Outcome == Refused {
			t.Errorf("the example for %q gets %+v", v.name, reply)
		}
	}
}

func TestAMistypedVerbGetsASuggestion(t *testing.T) {
	p := newPerson(t)
	for typed, meant := range map[string]string{"hnit": "hint", "scrambel hard": "scramble", "Paly": "play", "hlep": "help", "expain": "explain"} {
		p.expect(p.say(typed), `Did you mean "`+meant+`"?`)
	}
	p.expect(p.say("paht "+threeMoves), "3 moves", `Did you mean "path"?`)
	for _, label := range []string{"start:", "state:", "what about", "solved?"} {
		if reply := p.say(label + " " + threeMoves); strings.Contains(reply.Text, "Did you mean") {
			t.Errorf("%q: %q", label, reply.Text)
		}
	}
}
