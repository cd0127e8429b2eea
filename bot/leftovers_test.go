package bot_test

import (
	"testing"

	"puzzlebot/bot/chat"
)

func TestARuleOfAnotherPuzzleIsRefusedWhereverTheBoardIs(t *testing.T) {
	skipIfShort(t)
	p := newPerson(t)
	const rule = " with diagonal moves allowed"
	for _, request := range []chat.Request{
		{Text: hardest + rule},
		{Text: "hint " + hardest + rule},
		{Text: "play " + hardest + rule},
		{Text: "path" + rule},
		{Text: hardest + rule, Quoted: true},
		{Text: rule, Attachments: textFile(sixInRows)},
		{Text: rule, Attachments: p.screenshot(sixMoves)},
		{Text: "solve this", Parent: &chat.Parent{Text: hardest + rule}},
		{Text: "solve this", Parent: &chat.Parent{Text: rule, Attachments: p.screenshot(sixMoves)}},
		{Text: "solve this" + rule, Parent: &chat.Parent{Text: hardest}},
	} {
		p.say(hardest)
		p.expect(p.send(request), "I can't answer that as it is asked", "diagonal")
	}
}

func TestWordsThatNobodyUsedAreQuoted(t *testing.T) {
	p := newPerson(t)
	p.expect(p.say(sixMoves+" using simulated annealing"), "6 moves", "did not understand", "simulated annealing")
	p.expect(p.say("hint for beginners"), "Slide 7 down", "did not understand", "beginners")
	for _, text := range []string{
		"Hi! Could you give me a hint for " + sixMoves + " please?",
		"path " + sixMoves + " as boards",
		"check 7 4 1 2 5 8",
		"check uurddr",
		"and the steps?",
		"steps to blank-first",
		"goal: 413026758",
	} {
		p.hides(p.say(text), "did not understand", "left out")
	}
	p.hides(p.say(sixMoves+"의 경로를 알려줘"), "이해하지")
	p.hides(p.send(chat.Request{Text: "My niece is stuck on " + sixMoves, Quoted: true}), "did not understand")
}
