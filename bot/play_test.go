package bot_test

import (
	"strings"
	"testing"

	"puzzlebot/solver"
)

func TestAGameEditsItselfToTheEnd(t *testing.T) {
	p := newPerson(t)
	game := p.say("play " + threeMoves)
	rightAccents := game.Buttons[0][0].Accent && !game.Buttons[1][1].Accent
	if labels(game) != "1 · 3/4 2 5/7 8 6/Undo Hint Restart" || game.Private || !rightAccents {
		t.Fatalf("got %+v", game)
	}
	for _, idle := range []string{"7", "5", "·", "Undo", "Restart"} {
		if reply := p.press(game, idle); !reply.Silent() {
			t.Errorf("%s: %+v", idle, reply)
		}
	}

	game = p.slide(game, 2, 8)
	p.expect(game, "Moves: 2")
	p.expect(p.press(game, "Hint"), "Slide 8 down")
	undone := p.press(game, "Undo")
	if undone.Headline != "Moves: 1" || labels(undone) != "1 2 3/4 · 5/7 8 6/Undo Hint Restart" || !undone.Replace {
		t.Errorf("Undo: %+v", undone)
	}
	fresh := p.press(game, "Restart")
	if fresh.Headline != "Moves: 0" || p.puzzleIn(fresh) != p.read(threeMoves) || !fresh.Replace {
		t.Errorf("Restart: %+v", fresh)
	}

	// Nothing is kept between presses, so another bot can finish the game.
	end := newPerson(t).slide(game, 8, 5, 6)
	p.expect(end, "Solved in 5 moves", "The fewest possible is 3, so that is 2 more")
	if !end.Replace || labels(end) != "Steps Restart" {
		t.Errorf("got %+v", end)
	}
}

func TestAPressSlidesALineOfTilesAndCountsEach(t *testing.T) {
	p := newPerson(t)
	game := p.slide(p.say("play "+fifteen), 6)
	p.require(game, "three tiles slid", game.Headline == "Moves: 3" && strings.Contains(labels(game), "/· 6 7 8/"))
	p.expect(p.press(game, "Undo"), "Moves: 2")
	p.expect(p.slide(game, 9, 15), "Solved in 8 moves", "That is the fewest")
}

func TestSomeoneElseGetsAPrivateCopy(t *testing.T) {
	p := newPerson(t)
	other := p.person("second")
	game := p.slide(p.say("play "+threeMoves), 2)
	for _, label := range []string{"5", "7", "Undo", "Restart"} {
		if reply := other.press(game, label); reply.Replace || !reply.Private || reply.Silent() {
			t.Errorf("%s: %+v", label, reply)
		}
	}
	if end := other.slide(game, 5, 6); end.Headline != "Solved in 3 moves" || !end.Replace {
		t.Errorf("the copy is not theirs: %+v", end)
	}
}

func TestALongFifteenGameStillFitsItsButtons(t *testing.T) {
	p := newPerson(t)
	const goal = "2 1 4 3/5 6 7 8/9 10 11 12/13 14 15 0"
	const board = "2 1 4 3/6 7 8 0/5 10 11 12/9 13 14 15"
	game := p.say("play " + board + " to " + goal)
	for range 100 {
		game = p.slide(game, 3, 3)
	}
	for range 128 {
		game = p.press(game, "Undo")
	}
	p.expect(game, "Moves: 72", "Undo reaches back no further")
	p.expect(p.slide(game, 8, 7, 6, 5, 9, 13, 14, 15), "Solved in 80 moves", "The fewest possible is 8")
}

func TestPlayDealsOrSaysWhyNot(t *testing.T) {
	p := newPerson(t)
	puzzle := p.puzzleIn(p.say("play easy to snail"))
	if len(p.solution(puzzle)) != 8 || puzzle.Goal != solver.Snail(puzzle.Goal.Size()) {
		t.Errorf("dealt %v", puzzle)
	}
	if game := p.say("play 4x4"); len(game.Buttons) != 5 || !p.puzzleIn(game).Solvable() {
		t.Errorf("got %+v", game)
	}
	if game := p.press(p.say(threeMoves), "Play"); game.Headline != "Moves: 0" || !game.Private || game.Replace {
		t.Errorf("got %+v", game)
	}
	p.expect(p.say("play "+impossible), cannot)
	p.expect(p.say("play 123456780"), "That board is already solved")
	for _, size := range []string{"5x5", "2x6", "5x2"} {
		p.expect(p.say("play "+size), "A "+size+" game does not fit on buttons")
	}
}
