package bot_test

import (
	"strings"
	"testing"

	"puzzlebot/bot/chat"
)

// requireHidden checks that nothing but the spoiler and one button tells of the solution.
func (p person) requireHidden(reply chat.Reply) {
	p.Helper()
	isBare := !strings.ContainsAny(reply.Headline+reply.Text, "0123456789↑↓←→") && reply.File == nil
	p.require(reply, "a public reply that gives nothing away", isBare && !reply.Private && labels(reply) == "Show")
}

func TestASpoilerHidesTheMovesAndTheirNumber(t *testing.T) {
	p := newPerson(t)
	for text, moves := range map[string]string{
		"path " + threeMoves + " spoiler":                           "2↑ 5← 6↑",
		"path spoiler " + fifteen:                                   "8→ 7→ 6→",
		threeMoves + " spoiler":                                     "2↑ 5← 6↑",
		"show me the solution to " + threeMoves + " as a spoiler":   "2↑ 5← 6↑",
		"path " + threeMoves + " in letters, as a spoiler":          "ULU",
		"path " + threeMoves + " as boards spoiler":                 "1 2 3/4 5 0/7 8 6",
		"path all " + threeMoves + " spoiler":                       "1 optimal solution",
		"mtm " + threeMoves + " spoiler":                            "3 moves (multi-tile)",
		"path " + threeMoves + " in blank letters behind a spoiler": "drd",
	} {
		reply := p.person(text).say(text)
		p.requireHidden(reply)
		p.require(reply, moves+" in the spoiler", strings.Contains(reply.Spoiler, moves))
		pressed := p.person("after "+text).press(reply, "Show")
		p.shows(pressed, moves)
		p.require(pressed, "a new private message", pressed.Private && !pressed.Replace)
	}
	p.expect(p.say("path "+threeMoves+" no spoiler"), "3 moves", "2↑")
	p.shows(p.say("path "+threeMoves+" and "+hardest+" and 123456708 spoiler"), "one board at a time")
	p.expect(p.say("path "+impossible+" spoiler"), cannot)
}

func TestASpoilerTooLongToHideIsOnlyAButton(t *testing.T) {
	p := newPerson(t)
	reply := p.say("path all " + hardest + " in words spoiler")
	p.requireHidden(reply)
	pressed := p.press(reply, "Show")
	p.require(pressed, "the list in private", reply.Spoiler == "" && pressed.File != nil && pressed.Private)
}

func TestNoMentionUncoversASpoiler(t *testing.T) {
	p := newPerson(t)
	mention := func(text string) chat.Reply { return p.send(chat.Request{Text: text, Exposed: true}) }
	p.requireHidden(mention("path " + threeMoves + " spoiler"))
	p.hides(mention("Show"), "2↑", "3 moves")
	for _, text := range []string{"animate " + threeMoves, "check " + threeMoves + ": 2 4 4", "explain " + threeMoves} {
		reply := mention(text + " spoiler")
		p.hides(reply, "2↑", "better", "3 moves")
		p.require(reply, "no picture", reply.Image == nil)
		private := p.say(text + " spoiler")
		p.require(private, "a private answer", private.Private && private.Outcome == chat.Answered)
	}
}

func TestASpoilerOfTodaysBoardIsPrivateHelp(t *testing.T) {
	inBubble(t, func(w *world) {
		text := "path " + w.boardIn(w.person("Early").say("daily")) + " spoiler"
		typed := w.person("Typed").say(text)
		w.require(typed, "a private spoiler", typed.Private && typed.Spoiler != "")
		w.shows(typed, "assisted")

		p := w.person("Mentioned")
		offer := p.send(chat.Request{Text: text, Exposed: true})
		w.require(offer, "only a button", offer.Spoiler == "" && !strings.Contains(offer.Text, "assisted"))
		w.shows(p.press(offer, "Path"), "Slide:", "assisted")
	})
}
