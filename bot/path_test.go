package bot_test

import (
	"bytes"
	"fmt"
	"image"
	"strings"
	"testing"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
)

func TestPathGivesOneNotationAndTheOthersOnButtons(t *testing.T) {
	p := newPerson(t)
	path := p.say("path " + threeMoves)
	p.require(path, "arrows alone", path.Headline == "3 moves" && path.Text == "Slide: 2↑ 5← 6↑")
	for _, c := range []struct{ label, text string }{
		{"Tile numbers", "Tiles to slide: 2 5 6"},
		{"Tile letters", "Tile letters (U = the tile moves up): ULU"},
		{"Blank letters", "Blank letters (u = the blank moves up): drd"},
		{"Tile words", "Slide: 2 up, 5 left, 6 up"},
		{"Blank words", "Move the blank: down, right, down"},
		{"Arrows", "Slide: 2↑ 5← 6↑"},
	} {
		path = p.press(path, c.label)
		p.require(path, c.text, path.Text == c.text && path.Private && !strings.Contains(labels(path), c.label))
	}
	p.expect(p.say("path "+hardest), "31 moves", "one of 40 optimal solutions")
	p.expect(p.say("path "+impossible), cannot)
	large := p.press(p.say("path "+fifteen), "Tile letters")
	p.shows(large, "R3U2L3")
	p.shows(large, "This is the only optimal solution.")
}

func TestPathCountsAndListsTheOptimalSolutionsOfA4x4(t *testing.T) {
	p := newPerson(t)
	// Six moves round a square lead to the same board in either direction.
	const twoWays = "1 2 3 4/5 6 7 8/9 10 0 15/13 14 12 11"
	p.expect(p.say("path "+twoWays), "6 moves", "This is one of 2 optimal solutions.")
	p.expect(p.say("path all "+twoWays), "2 optimal solutions, of 6 moves each", "LURDLU", "ULDRUL")
	p.expect(p.say("how many optimal solutions does "+twoWays+" have?"), "2 optimal solutions, of 6 moves each")
	p.expect(p.say("path all "+impossible), cannot)
}

func TestPathAllOutOfTimeGivesNoCount(t *testing.T) {
	p := newHurriedPerson(t)
	reply := p.say("path all " + endless)
	p.shows(reply, "At most", "I have not found all the optimal solutions")
}

func TestHintsLeadAlongThePath(t *testing.T) {
	p := newPerson(t)
	for _, board := range []string{hardest, "6 4 7/8 5 0/3 2 1", fifteen, "5 1 2 4/9 0 3 8/13 6 7 11/14 10 15 12"} {
		hint := p.say("hint " + board)
		path := p.movesIn(p.say("path " + board))
		for i, tile := range path {
			named := strings.HasPrefix(hint.Headline, fmt.Sprintf("Slide %d ", tile))
			p.require(hint, fmt.Sprintf("move %d of %v", i+1, path), named && hint.Hinted == tile && hint.Private)
			if i < len(path)-1 {
				hint = p.press(hint, labels(hint))
			}
		}
		p.require(hint, "no hint after the last", len(path) > 0 && hint.Buttons == nil)
	}
}

func TestHintIsPrivateAndGivesOnlyTheBestMoves(t *testing.T) {
	p := newPerson(t)
	for board, headline := range map[string]string{
		threeMoves: "Slide 2 up", hardest: "Slide 1 left, 3 right or 5 down", fifteen: "Slide 8 right",
		"123456780": "0 moves (already solved)", impossible: cannot,
	} {
		reply := p.say("hint " + board)
		p.expect(reply, headline)
		if !reply.Private {
			t.Errorf("%s: %+v", board, reply)
		}
	}
}

func TestAHintInTheOpenIsPutBehindAButton(t *testing.T) {
	p := newPerson(t)
	offer := p.send(chat.Request{Text: "hint " + threeMoves, Exposed: true})
	p.expect(offer, "Press for a hint that only you will see")
	if hint := p.press(offer, "Hint"); hint.Headline != "Slide 2 up" || !hint.Private || hint.Replace {
		t.Errorf("got %+v", hint)
	}
}

func TestStepsWalkTheSolutionInPlace(t *testing.T) {
	p := newPerson(t)
	view := p.press(p.say(threeMoves), "Steps")
	p.expect(view, "Start: move 0 of 3", "Next: slide 2 up")
	p.shows(view, " 4 [2] 5")
	if !view.Private || view.Replace || labels(view) != "First Back Next Last" {
		t.Fatalf("got %+v", view)
	}
	for _, step := range []struct{ press, headline, board string }{
		{"Back", "", ""},
		{"Next", "Tile 2 up: move 1 of 3", "123405786"},
		{"Last", "Tile 6 up: move 3 of 3", "123456780"},
		{"Next", "", ""},
		{"Back", "Tile 5 left: move 2 of 3", "123450786"},
		{"First", "Start: move 0 of 3", threeMoves},
	} {
		reply := p.press(view, step.press)
		p.expect(reply, step.headline)
		if reply.Silent() {
			continue
		}
		view = reply
		if !view.Replace || p.puzzleIn(view) != p.read(step.board) {
			t.Errorf("%s: %+v", step.press, view)
		}
	}
}

func TestTheLongestFifteenSolutionFitsItsButtons(t *testing.T) {
	p := newPerson(t)
	puzzle := p.read(fifteen + " to " + fifteen)
	var tiles []solver.Tile
	for range 40 {
		tiles = append(tiles, 8, 8)
	}
	steps := buttons.Steps(words.Choose(), game.Walk{Puzzle: puzzle, Tiles: tiles})
	view := p.press(chat.Reply{Buttons: buttons.Row(steps)}, "Steps")
	last := p.press(view, "Last")
	if !strings.HasSuffix(last.Headline, "move 80 of 80") || labels(last) != "First Back Next Last" {
		t.Errorf("got %+v", last)
	}
}

func TestPicturesComeWithWordsThatStandAlone(t *testing.T) {
	p := newPerson(t)
	goal := solver.Standard(solver.Size{Rows: 10, Cols: 10})
	for _, c := range []struct{ text, headline, format string }{
		{"picture " + threeMoves, "3 moves", "png"},
		{"picture " + impossible, cannot, "png"},
		{"picture " + fifteen, "A solvable 4x4 board", "png"},
		{"animate " + threeMoves, "3 moves", "gif"},
		{"animate " + fifteen, "8 moves", "gif"},
		{"animate 123456780", "0 moves (already solved)", "png"},
		{fmt.Sprint("animate ", goal.Swap(98, 99)), "1 move", "gif"},
	} {
		reply := p.say(c.text)
		p.expect(reply, c.headline)
		_, format, err := image.DecodeConfig(bytes.NewReader(reply.Image.Data))
		rightFormat := format == c.format && reply.Image.MediaType == "image/"+format
		described := strings.Contains(reply.Image.Alt, p.puzzleIn(reply).Board.String())
		if err != nil || !rightFormat || !described {
			t.Errorf("%s: a %s file (%v), %q", c.text, format, err, reply.Image.Alt)
		}
	}
	if reply := p.say("animate " + impossible); reply.Headline != cannot || reply.Image != nil {
		t.Errorf("got %+v", reply)
	}
}
