package bot_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"puzzlebot/bot"
	"puzzlebot/bot/chat"
)

func TestWhatIsNotUnderstoodGetsThreeLinesAndAnExampleThatWorks(t *testing.T) {
	p := newPerson(t)
	for text, headline := range map[string]string{
		"":                  "Hello!",
		"  \n":              "Hello!",
		"/puzzle":           "Hello!",
		"Good morning, bot": "Hello!",
		"qwxz zxqj":         "I didn't understand",
		"?":                 "I didn't understand",
	} {
		reply := p.person(text).say(text)
		p.shows(reply, headline, `"help"`)
		threeLines := reply.Block == "" && strings.Count(reply.Text, "\n") == 1
		p.require(reply, "three private lines", reply.Private && reply.Verb == "help" && threeLines)
		p.expect(p.say(strings.Split(reply.Text, "\n")[0]), "3 moves")
	}
}

func TestThanksGetsAWordInPrivateAndNothingInAChannel(t *testing.T) {
	p := newPerson(t)
	p.say(threeMoves)
	for _, text := range []string{"thanks!", "Thank you, that worked", "thanks for the hint", "nice solution"} {
		p.expect(p.say(text), "You're welcome!")
		p.expect(p.send(chat.Request{Text: text, Exposed: true}), "")
	}
}

func TestHelpFitsAPhoneAndLeadsToEachTopic(t *testing.T) {
	p := newPerson(t)
	first := p.say("HELP!")
	p.shows(first, "/puzzle", "mention", "DM")
	p.hides(first, "|", "[")
	p.expect(p.say(first.Block), "3 moves")
	for label, typed := range map[string]string{
		"Boards":       "help with boards",
		"Goals":        "help goals",
		"Checking":     "help check",
		"Daily puzzle": "help daily",
		"All commands": "help commands",
	} {
		topic := p.press(first, label)
		p.shows(p.say(typed), shown(topic))
		isTopic := topic.Headline != first.Headline
		p.require(topic, "a short private topic", topic.Private && isTopic && len(shown(topic)) < 800)
	}
	for line := range strings.Lines(p.say("help boards").Block) {
		p.expect(p.say(line), "3 moves")
	}
	for _, moves := range []string{"7 8", "LL", "L2", "rr", "right right", "blank RR"} {
		p.expect(p.say(strings.Replace(p.say("help check").Block, "7 8", moves, 1)), "Solved in 2 moves")
	}
}

func TestEveryVerbIsListedDocumentedAndHasAWorkingExample(t *testing.T) {
	skipIfShort(t)
	p := newPerson(t)
	page, err := os.ReadFile("../docs/commands.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, v := range bot.Verbs() {
		list := p.say("help commands")
		p.require(list, v.Name+" listed", regexp.MustCompile(`[•:,] `+v.Name+`(?m:[:,]|$)`).MatchString(list.Text))
		if !strings.Contains(string(page), "`"+v.Name) {
			t.Errorf("the page of commands lacks %q", v.Name)
		}
		if v.Name != "help" {
			reply := p.say(p.say("help " + v.Name).Block)
			works := v.Name == "cancel" || reply.Outcome != chat.Refused
			p.require(reply, "a use of "+v.Name, reply.Verb == v.Name && works)
		}
	}
}

func TestAMistypedVerbIsUnderstood(t *testing.T) {
	skipIfShort(t)
	p := newPerson(t)
	for typed, meant := range map[string]string{
		"hitn":          "hint",
		"scrambel hard": "scramble",
		"Paly":          "play",
		"hlep":          "help",
		"animaet":       "animate",
		"paht":          "path",
	} {
		p.say(threeMoves)
		reply := p.say(typed)
		p.require(reply, meant+" for "+typed, reply.Verb == meant && reply.Outcome == chat.Answered)
	}
	for _, label := range []string{"start:", "state:", "input"} {
		p.expect(p.say(label+" "+threeMoves), "3 moves")
	}
}

func TestTheToolsOfSpeedSlidersAreFoundButNotOnTheFirstPage(t *testing.T) {
	p := newPerson(t)
	p.hides(p.say("help"), "simplify", "reverse", "flip", "spoiler", "x12", "path all")
	p.shows(p.say("help commands"), `"help speed"`)
	page := p.say("help speed")
	p.shows(p.say("help spoiler"), page.Text)
	for _, use := range regexp.MustCompile(`• (.*): `).FindAllStringSubmatch(page.Text, -1) {
		reply := p.say(use[1])
		verb, _, _ := strings.Cut(use[1], " ")
		p.require(reply, "an answer to "+use[1], reply.Verb == verb && reply.Outcome == chat.Answered)
	}
	p.shows(page, "simplify", "reverse", "flip", "spoiler", "x12", "path all")
}
