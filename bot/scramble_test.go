package bot_test

import (
	"strings"
	"testing"

	"puzzlebot/bot"
	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
)

func TestScrambleDealsWhatWasOrdered(t *testing.T) {
	skipIfShort(t)
	p := newPerson(t)
	three := solver.Size{Rows: 3, Cols: 3}
	for _, c := range []struct {
		arguments string
		goal      solver.Board
		moves     int
	}{
		{"", solver.Standard(three), 16},
		{"easy", solver.Standard(three), 8},
		{"HARD", solver.Standard(three), 24},
		{"1", solver.Standard(three), 1},
		{"31 moves", solver.Standard(three), 31},
		{"30 to snail", solver.Snail(three), 30},
		{"hard snail", solver.Snail(three), 23},
		{"2x4 36", solver.Standard(solver.Size{Rows: 2, Cols: 4}), 36},
		{"easy, 4x4!", solver.Standard(solver.Size{Rows: 4, Cols: 4}), 12},
		{"4x4 33 to snail", solver.Snail(solver.Size{Rows: 4, Cols: 4}), 33},
		{"2x6 36", solver.Standard(solver.Size{Rows: 2, Cols: 6}), 36},
		{"5 goal: 3 0 1/2 4 5", p.read("3 0 1/2 4 5").Board, 5},
	} {
		reply := p.say("scramble " + c.arguments)
		p.expect(reply, "A scramble that takes "+words.Moves(c.moves).String())
		puzzle := p.read(strings.TrimPrefix(reply.Text, "To copy: "))
		if puzzle != p.read(reply.Block) || puzzle.Goal != c.goal || len(p.solution(puzzle)) != c.moves {
			t.Errorf("%q: %+v", c.arguments, reply)
		}
	}
}

func TestScrambleDealsLargeBoardsAtRandom(t *testing.T) {
	p := newPerson(t)
	seen := map[solver.Puzzle]bool{}
	for _, size := range []string{"4x4", "4x4", "4x4", "3x4", "10x10"} {
		reply := p.say("scramble " + size)
		p.expect(reply, "A random solvable "+size+" board")
		puzzle := p.read(reply.Block)
		if !puzzle.Solvable() || seen[puzzle] || puzzle.Board.Size().String() != size {
			t.Errorf("dealt %s", puzzle.Board)
		}
		seen[puzzle] = true
	}
}

func TestAnImpossibleOrderIsToldWhatIsPossible(t *testing.T) {
	p := newPerson(t)
	for arguments, advice := range map[string]string{
		"32":                     "from 0 to 31",
		"-1":                     "from 0 to 31",
		"1000000000000000000000": "from 0 to 31",
		"31 to snail":            "from 0 to 30",
		"4x4 49":                 "from 0 to 48",
		"5x5 20":                 "up to 4x4",
		"11x2":                   "2x2 to 10x10",
		"salty":                  "easy, medium, hard",
		"easy hard":              "easy, medium, hard",
	} {
		p.expect(p.say("scramble "+arguments), "I can't deal that", advice)
	}
}

func TestAWalkOutOfTimeDealsNothing(t *testing.T) {
	p := newPerson(t)
	p.restart(bot.Options{SearchLimit: -1})
	if reply := p.say("scramble 4x4 hard"); reply.Outcome != chat.Unfinished || reply.Block != "" {
		t.Errorf("got %+v", reply)
	}
}

func TestABatchHasSoManyDifferentBoardsOfTheKindOrdered(t *testing.T) {
	p := newPerson(t)
	for text, want := range map[string]struct{ boards, cells, distance int }{
		"scramble 4x4 x12":            {12, 16, -1},
		"scramble ×5 easy":            {5, 9, 8},
		"scramble 20 x2":              {2, 9, 20},
		"scramble 4x4 10 moves x 3":   {3, 16, 10},
		"scramble 2 x4":               {4, 9, 2},
		"scramble 5x5 x100":           {100, 25, -1},
		"give me three 4x4 scrambles": {3, 16, -1},
		"어려운 문제 5개 만들어줘":              {5, 9, 24},
	} {
		reply := p.person(text).say(text)
		list := reply.Block
		if reply.File != nil {
			list = reply.File.Text
		}
		boards := map[solver.Board]bool{}
		for line := range strings.Lines(list) {
			puzzle := p.read(line)
			boards[puzzle.Board] = true
			isRight := puzzle.Solvable() && puzzle.Board.Size().Cells() == want.cells
			isAsFar := want.distance < 0 || len(p.solution(puzzle)) == want.distance
			p.require(reply, "boards for "+text, isRight && isAsFar)
		}
		p.require(reply, "the number in "+text, len(boards) == want.boards)
	}
	p.expect(p.say("scramble 2x2 x5"), "5 scrambles that take 3 moves each", "more than once")
	for _, text := range []string{"scramble x101", "scramble x0", "scramble x99999999999999999999"} {
		p.expect(p.say(text), "I can't deal that", "from 1 to 100 boards")
	}
	p.expect(p.say("play x3"), "I can't deal that", "A game has one board")
}
