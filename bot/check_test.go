package bot_test

import (
	"strings"
	"testing"

	"puzzlebot/bot/chat"
)

func TestCheckGradesASolution(t *testing.T) {
	p := newPerson(t)
	check := func(moves string) chat.Reply { return p.say("check " + threeMoves + ": " + moves) }
	p.expect(check("2 5 6"), "Solved in 3 moves", "tile numbers", "That is the fewest")
	p.hides(check("2 5 6"), "wrong way", "multi-tile")
	p.expect(check("ULU"), "Solved in 3 moves", "U = the tile moves up")
	p.expect(check("drd"), "Solved in 3 moves", "u = the blank moves up")
	p.expect(check("2 4 4 5 6"), "Solved in 5 moves", "so that is 2 more", "• Move 2: 4, better 5")
	p.expect(check("URL2U"), "Solved in 5 moves", "(multi-tile), you made 4 moves")
	for _, withoutRepeats := range []string{"2 4 4 5 6", "URLLU", "2U4R4L5L6U"} {
		p.hides(check(withoutRepeats), "multi-tile")
	}
	p.expect(check("Down Left Right Right Down"), "Solved in 5 moves", "• Move 2: Left, better Right")
	p.expect(check("2 5 6 6 6"), "Solved in 5 moves", "• Move 4: 6, but it was already solved")
	p.expect(check("2 8"), "Not solved after 2 moves",
		"The fewest possible is 3.", "1 2 3/4 8 5/7 0 6, 3 moves from the goal", "• Move 2: 8, better 5")
	p.expect(check("2 7 6"), "Move 2 is illegal: 7 is not next to the blank",
		"2 moves from the goal", "Every move up to there")
	p.expect(p.say("check "+impossible+": 6"), "Not solved after 1 move", cannot)
	detour := p.say("check " + fifteen + ": 4 4 8 7 6 5 9 13 14 15")
	p.expect(detour, "Solved in 10 moves", "2 more", "• Moves 1–2: 4 4, better left out (saves 2)")
	reply := p.say("check " + threeMoves)
	p.require(reply, "a private refusal", reply.Outcome == chat.Refused && reply.Private)
}

func TestCheckOfALongSolveFitsAPhone(t *testing.T) {
	p := newPerson(t)
	reply := p.say("check " + threeMoves + ": " + strings.Repeat("lr", 44) + "drd")
	p.expect(reply, "Solved in 91 moves",
		"88 more", "44 moves went the wrong way", "• Move 15: l, better d\n• and 36 more")
	p.require(reply, "at most 16 lines", strings.Count(reply.Text, "\n") < 16)
}

func TestCheckOfA4x4NamesEachStretchThatLostMoves(t *testing.T) {
	p := newPerson(t)
	check := func(moves string) chat.Reply { return p.say("check " + fifteen + ": " + moves) }
	// Going round a square of four cells twice is the same as going round it once the other way.
	p.expect(check("DRULDRUL"), "Not solved after 8 moves", "1 stretch lost 4 moves:",
		"• Moves 1–8: DRULDRUL, better RDLU (saves 4)")
	p.expect(check("up left down right up left down right"), "Not solved after 8 moves",
		", better left up right down (saves 4)")
	twoDetours := check("DUR3U2LDUL2")
	p.expect(twoDetours, "Solved in 12 moves", "2 stretches lost 4 moves in all:",
		"• Moves 1–2: DU, better left out (saves 2)", "• Moves 9–10: DU, better left out (saves 2)")
	p.hides(twoDetours, "To save all", "wrong way")
}

func TestCheckExplainsMovesThatFail(t *testing.T) {
	p := newPerson(t)
	offTheEdge := p.say("check 123450678: RRR")
	p.expect(offTheEdge, "Move 1 is illegal: the blank is at the edge and cannot move right",
		"end of one row", "fail at move 3")
	p.expect(p.say("check "+threeMoves+": 6 5 2"), "Move 1 is illegal: 6 is not next to the blank", "reverse order")
	p.expect(p.say("check 283164705: uuldr"), "Not solved after 5 moves", "reach the snail goal")
	other := p.say("check 125340678: up left left")
	p.expect(other, "Not solved after 3 moves", `"to blank-first"`)
	p.hides(other, "wrong way")
}

func TestCheckFindsAGoalBehindItsType(t *testing.T) {
	p := newPerson(t)
	p.expect(p.say("check let start: [[u8; 3]; 2] = [[1, 2, 3], [4, 5, 0]];\nlet target: [[u8; 3]; 2] = [[1, 0, 2], [4, 5, 3]];\nmoves: 3 2"), "Solved in 2 moves")
}

func TestCheckJudgesACount(t *testing.T) {
	skipIfShort(t)
	p := newHurriedPerson(t)
	p.expect(p.say("check "+hardest+": 31"), "Yes: the fewest is 31 moves", "I took 31 for your count")
	p.expect(p.say("check "+hardest+": 29"), "No: the fewest is 31 moves, not 29")
	p.expect(p.say("check "+hardest+": 33"), "No, 33 is not the fewest: it can be done in 31 moves")
	p.expect(p.say("check "+hardest+": -1"), "No: it can be solved, and the fewest is 31 moves", "snail")
	p.expect(p.say("check "+impossible+": -1"), "Yes, -1 is right: it cannot be solved")
	p.expect(p.say("check "+impossible+": 20 moves"), "No: it cannot be solved, so the answer is -1, not 20")
	p.expect(p.say("check "+endless+": -1"), "No: it can be solved", "At most")
	p.expect(p.say("check "+endless+": 401"), "No: 401 is not the fewest", "even number")
	p.expect(p.say("check "+endless+": 260"), "I could not tell whether 260 is the fewest", "At most")
}

func TestCheckGivesItsVerdictWithoutASearch(t *testing.T) {
	p := newHurriedPerson(t)
	p.expect(p.say("check "+endless+": 35 34"), "Not solved after 2 moves", "At most")
}

func TestMovesAreCheckedWithoutTheVerb(t *testing.T) {
	p := newPerson(t)
	trace := func(boards string) chat.Reply {
		return p.say(strings.ReplaceAll("103425786 123405786 "+boards, " ", "\n"))
	}
	p.expect(trace("123450786 123456780"), "3 moves", "legal, and as short as can be")
	p.expect(trace("123045786 123405786 123450786 123456780"), "3 moves", "takes 5 moves, which is 2 too many")
	p.expect(trace("123450786 120453786 123456780"), "3 moves", "Step 4 of your trace is illegal")
	p.expect(trace("123045786 to standard"), "3 moves", "stops after 2 moves")
	p.expect(p.say(threeMoves+"\nULRLU"), "Solved in 5 moves", "• Move 3: R, better U")
	p.expect(p.say("125340678\nup left left"), "21 moves", "reach the blank-first goal")
	p.expect(p.say(threeMoves+" is that right"), "3 moves")
}
