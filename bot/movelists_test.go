package bot_test

import (
	"strings"
	"testing"

	"puzzlebot/bot/chat"
	"puzzlebot/solver/notation"
)

func TestMovesAreRewrittenWithoutABoard(t *testing.T) {
	p := newPerson(t)
	p.say(hardest) // which plays no part
	p.expect(p.say("simplify RRRDULU"), "Simplified: R2U", "3 moves, down from 7")
	p.expect(p.say("simplify RL"), "Simplified: 0 moves")
	p.expect(p.say("simplify 5 8 8 6"), "Simplified: 5 6")
	p.expect(p.say("reverse R2DLU"), "Reversed: DRUL2")
	p.expect(p.say("reverse 5 8 7 4 1 2 3 6 5"), "Reversed: 5 6 3 2 1 4 7 8 5")
	p.expect(p.say("reverse arriba izquierda"), "Reversed: derecha abajo")
	p.expect(p.say("flip up, left"), "Flipped: down, right")
	p.expect(p.say("flip 2 5 6"), "I can't flip those moves", "no directions without a board")
	p.expect(p.say("reverse RDL to snail"), "Reversed: RUL", `I skipped "to snail"`)
	p.expect(p.say("could you give me the inverse of RDL2U"), "Reversed: DR2UL")
	p.expect(p.say("reverse R2DLU and then simplify it"), "Reversed: DRUL2", "simplify it")
	p.expect(p.say("convert uuldr to tile moves"), "Flipped: ddrul")
	p.shows(p.say("위 왼쪽 왼쪽 거꾸로 해줘"), "오른쪽 오른쪽 아래")
}

func TestALongMoveListIsWhole(t *testing.T) {
	p := newPerson(t)
	block := p.say("flip " + strings.Repeat("RD", 300))
	p.require(block, "every move", block.Block == strings.Repeat("LU", 300))
	file := p.say("flip " + strings.Repeat("up left ", 400))
	p.require(file, "every move", file.File != nil && strings.Count(file.File.Text, "down right") == 400)
}

func TestABoardWithAMoveListIsUsed(t *testing.T) {
	p := newPerson(t)
	p.expect(p.say("flip "+threeMoves+": 2 5 6"), "Flipped: drd", "u means that the blank", "on 1 0 3/4 2 5/7 8 6")
	p.expect(p.say("flip "+threeMoves+": drd"), "Flipped: ulu", "u means that a tile moves up")
	p.expect(p.say("simplify A_C/DBE/GHF: B D D E"), "Simplified: B E")
	p.shows(p.say("reverse "+threeMoves+": 2 7"), "Move 2 cannot be made on that board")
	p.shows(p.say("reverse "+threeMoves), "There is a board, but no moves")
	p.shows(p.say("flip B F C/A G D/_ H E to A B C/H _ D/G F E"), "There is a board, but no moves")
	p.expect(p.say("reverse 4x4 R3D3"), "Reversed: U3L3", `I skipped "4x4"`)
	p.shows(p.say("reverse 1 0 3/4 2 2/7 8 6: ULU"), "2 appears twice")
}

func TestTheWordsOfMoveListsStillCorrectABoard(t *testing.T) {
	p := newPerson(t)
	p.say("1 0 3/4 5 2/7 8 6")
	p.expect(p.say("flip 2 and 5 in what i sent"), "3 moves")
	p.say("3 0 1/4 2 5/7 8 6")
	p.expect(p.say("reverse the first row"), "3 moves")
}

func TestRewritingOnesOwnMovesIsPrivateAndNoHelp(t *testing.T) {
	inBubble(t, func(w *world) {
		today := w.puzzleIn(w.person("Early").say("daily"))
		p := w.person("Tidy")
		moves := " " + notation.WriteMoves(today, w.solution(today), notation.TileNumbers)
		for _, text := range []string{"simplify" + moves, "flip " + today.Board.String() + ":" + moves} {
			reply := p.say(text)
			p.require(reply, "a private answer", reply.Private && reply.Outcome == chat.Answered)
		}
		p.hides(p.finish(0, 0), "assisted")
	})
}

func TestMovesAloneAreCheckedAndNotRewritten(t *testing.T) {
	p := newPerson(t)
	for _, text := range []string{"ULU", "my solution: ULU", "DRDRDRULDLLURRDRULDLLUURULDRDRUULDDDLUUURDRRULDLLU"} {
		p.say(threeMoves)
		p.hides(p.say(text), "Flipped", "Reversed", "Simplified")
	}
}

func TestWhatIsLeftOutOfAMultiTileOrEverySolutionIsNamed(t *testing.T) {
	p := newPerson(t)
	p.expect(p.say("check "+fifteen+": 3 moves mtm"), "I can't judge a count of multi-tile moves", `"mtm"`)
	graded := p.say("check " + fifteen + ": R3U2L3 in multi-tile")
	p.expect(graded, "Solved in 8 moves", "you made 3 moves", "I grade in single-tile moves")
	p.hides(graded, `skipped "3`)
	p.shows(p.say("path all "+threeMoves+" as boards"), "only one solution as boards")
	p.shows(p.say("mtm all "+threeMoves), "only one solution")
	p.shows(p.say("mtm "+threeMoves+" in words"), "only in tile letters")
}
