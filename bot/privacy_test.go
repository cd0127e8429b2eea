package bot_test

import (
	"slices"
	"strings"
	"testing"

	"puzzlebot/bot"
	"puzzlebot/bot/chat"
)

func TestAPrivateVerbIsPrivateWhateverTheBoard(t *testing.T) {
	p := newPerson(t)
	several := strings.Join([]string{threeMoves, sixMoves, hardest}, "\n\n")
	for _, verb := range []string{"teach", "hint"} {
		for _, board := range []string{threeMoves, "123456780", impossible, several} {
			reply := p.say(verb + " " + board)
			p.require(reply, "a private "+verb+" of "+board, reply.Private && reply.Outcome == chat.Answered)
		}
	}
}

func TestEveryButtonUnderAPrivateMessageAnswersPrivatelyButShare(t *testing.T) {
	skipIfShort(t)
	p := newWorld(t).admin()
	replies := []chat.Reply{p.finish(0, 0), p.say("stats"), p.say("help"), p.press(p.say(impossible), "Why?")}
	for _, board := range []string{
		impossible,
		fifteen,
		"2 1 3 4/6 7 8 0/5 10 11 12/9 13 14 15",
		threeMoves + "\n\n" + sixMoves,
	} {
		replies = append(replies, p.say("hint "+board), p.say("teach "+board))
	}
	pressed := map[string]bool{}
	for range 2 { // the buttons of those replies, and then of theirs
		var next []chat.Reply
		for _, reply := range replies {
			for _, button := range slices.Concat(reply.Buttons...) {
				answer := p.press(reply, button.Label)
				p.require(answer, "the right privacy after "+button.Label, answer.Private == (button.Label != "Share"))
				pressed[button.Label] = true
				if answer.Private {
					next = append(next, answer)
				}
			}
		}
		replies = next
	}
	for _, label := range []string{"Share", "Solve after the swap", "#3", "Solve to blank-first", "Play"} {
		if !pressed[label] {
			t.Errorf("%q was never pressed", label)
		}
	}
}

func TestTheSameButtonUnderAPublicMessageAnswersPublicly(t *testing.T) {
	p := newPerson(t)
	reply := p.press(p.say(impossible), "Solve after the swap")
	p.require(reply, "a public answer", !reply.Private)
	reply = p.say("path")
	p.require(reply, "a public follow-up", !reply.Private)
}

func TestTheFormOfAPrivateMessageAnswersPrivately(t *testing.T) {
	p := newPerson(t)
	reply := p.send(chat.Request{Text: "solve\n" + sixInRows, FromPrivate: true})
	p.require(reply, "a private count", reply.Private && reply.Headline == "6 moves")
}

func TestTheEndOfASearchIsAsPrivateAsItsBeginning(t *testing.T) {
	skipIfShort(t)
	p := newPerson(t)
	p.Text = "0 15 8 3/12 11 7 4/14 10 6 5/9 13 2 1"
	p.FromPrivate = true
	first := p.begin(p.Request)
	if first.Later == nil {
		t.Fatalf("no search goes on after %+v", first)
	}
	p.press(first, "Cancel")
	last := p.checked(first.Later(t.Context()))
	p.require(last, "two private replies", first.Private && last.Private)
}

func TestAPrivatePositionStaysPrivateThoughItsStartWasPublic(t *testing.T) {
	p := newPerson(t)
	game := p.press(p.say(sixMoves), "Play")
	p.slide(game, 7, 4)
	path := p.say("path")
	p.require(path, "the position's path, privately", path.Private && path.Headline == "4 moves")
	p.expect(p.send(chat.Request{Text: "path", Exposed: true}), "6 moves")
}

func TestEveryVerbCanAnswerAMentionOfTodaysBoard(t *testing.T) {
	skipIfShort(t)
	p := newWorld(t).admin()
	today := p.say("daily")
	board := p.boardIn(today)
	for _, verb := range bot.Verbs() {
		text := verb.Name
		if verb.TakesBoard {
			text += " " + board
		}
		reply := p.send(chat.Request{Text: text, Exposed: true})
		p.hides(reply, "Slide", "letters (")
		p.require(reply, "an answer to "+text, !reply.Silent())
	}
}
