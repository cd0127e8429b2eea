package bot

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"puzzlebot/solver"
)

const cannot = "-1 (this board cannot be solved)"

func TestAnswerLeadsWithTheCountAndShowsBoardAndGoal(t *testing.T) {
	p := newPerson(t)
	for text, headline := range map[string]string{
		threeMoves:                    "3 moves",
		"1 2 3\n4 5 6\n7 0 8":         "1 move",
		"123456780":                   "0 moves (already solved)",
		impossible:                    cannot,
		"123456780 to blank-first":    "22 moves",
		"[[4,1,2],[5,0,3]]":           "5 moves",
		fifteen:                       "8 moves",
		"/puzzle " + threeMoves:       "3 moves",
		"Solve: " + threeMoves:        "3 moves",
		"help me with " + threeMoves:  "3 moves",
		"scramble: " + threeMoves:     "3 moves",
		"pathological: " + threeMoves: "3 moves",
	} {
		reply := p.say(text)
		p.expect(reply, headline)
		if reply.Private || reply.Outcome != Answered || p.read(reply.Block) != p.read(text) {
			t.Errorf("%q: %+v", text, reply)
		}
	}
}

func TestBadInputIsToldItsFaultInPrivate(t *testing.T) {
	p := newPerson(t)
	for text, fault := range map[string]string{
		"1 2 3/4 5 6/7 7 0":                    "7 appears twice and 8 is missing",
		"path 1 2 3/4 5 6/7 12 0":              "12 is not a tile",
		"hint":                                 "0 is the blank",
		"play 1 2 3/4 5 6/7 7 0":               "7 appears twice",
		threeMoves + strings.Repeat(" ", 8192): "8 KiB",
	} {
		reply := p.say(text)
		if !reply.Private || reply.Outcome != Refused || !strings.Contains(reply.Text, fault) || strings.Contains(reply.Headline, "-1") {
			t.Errorf("%.40q: %+v", text, reply)
		}
	}
}

func TestAVerbKeepsTheIndentationThatPlacesTheBlank(t *testing.T) {
	p := newPerson(t)
	if got := p.read(p.say("path\n  1 3\n4 2 5\n7 8 6").Block); got != p.read("013425786") {
		t.Errorf("read %s", got.Board)
	}
}

func TestAQuotedMessageIsNeverObeyed(t *testing.T) {
	p := newPerson(t)
	p.expect(p.send(Request{Text: "hint " + threeMoves, Quoted: true}), "3 moves")
	if reply := p.send(Request{Text: "play", Quoted: true}); reply.Outcome != Refused {
		t.Errorf("got %+v", reply)
	}
}

func TestMinusOneExplainsItself(t *testing.T) {
	p := newPerson(t)
	p.expect(p.say("1 2 3/4 5 6/8 7 0"), cannot,
		"Inversions: 1 (odd) on the board, 0 (even) in the goal", "Swap tiles 7 and 8 and it takes 0 moves", "snail goal (1 2 3/8 0 4/7 6 5)")
	p.expect(p.say(threeMoves+" to snail"), cannot, "standard goal", "it takes 3 moves")
	p.expect(p.say("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0"), cannot, "1 + 3 (even) on the board, 0 + 3 (odd) in the goal")

	large := p.say("2 1 3 4/6 7 8 0/5 10 11 12/9 13 14 15")
	p.expect(large, cannot, "Swap tiles 1 and 2 and it can be solved")
	p.expect(p.press(large, "Solve after the swap"), "8 moves")
}

func TestEveryClaimInAMinusOneIsTrue(t *testing.T) {
	p, rng := newPerson(t), rand.New(rand.NewPCG(1, 1))
	parities := regexp.MustCompile(`\((odd|even)\)`)
	swap := regexp.MustCompile(`Swap tiles (\d+) and (\d+) and it takes (\d+)`)
	for range 300 {
		size := []solver.Size{{Rows: 3, Cols: 3}, {Rows: 2, Cols: 3}, {Rows: 3, Cols: 2}, {Rows: 2, Cols: 4}}[rng.IntN(4)]
		goal := solver.RandomBoard(solver.Standard(size), rng)
		puzzle := solver.Puzzle{Board: solver.RandomBoard(goal.Swap(goal.Find(1), goal.Find(2)), rng), Goal: goal}
		reply := p.say(fmt.Sprintf("%s to %s", puzzle.Board, goal))

		if said := parities.FindAllString(reply.Text, -1); reply.Headline != cannot || len(said) != 2 || said[0] == said[1] {
			t.Fatalf("%v: %+v", puzzle, reply)
		}
		claim := swap.FindStringSubmatch(reply.Text)
		board := puzzle.Board
		puzzle.Board = board.Swap(board.Find(solver.Tile(digits(claim[1]))), board.Find(solver.Tile(digits(claim[2]))))
		if !puzzle.Solvable() || len(p.solution(puzzle)) != digits(claim[3]) {
			t.Fatalf("%s: %q is false", board, claim[0])
		}
	}
}

func TestExplainGivesTheHeuristics(t *testing.T) {
	p := newPerson(t)
	p.expect(p.say("explain 8 1 3/4 0 2/7 6 5"), "14 moves",
		"True distance: 14", "Inversions: 12", "Hamming: 5", "Manhattan: 10", "Linear conflict: 10")
	p.expect(p.say("explain 2 1 3/4 5 6/7 8 0"), cannot, "Hamming: 2", "Manhattan: 2", "Linear conflict: 4 (Manhattan + 2)")
}

func TestSharedFormsHoldInChat(t *testing.T) {
	file, err := os.ReadFile("../../shared/data/forms.jsonl")
	if err != nil {
		t.Skip("the shared sample forms are absent")
	}
	p := newPerson(t)
	for line := range strings.Lines(string(file)) {
		var form struct {
			Name, Text, Expect string
			Board, Goal        []int
			Cols               int
			Moves              *int
		}
		if err := json.Unmarshal([]byte(line), &form); err != nil {
			t.Fatal(err)
		}
		reply := p.say(form.Text)
		if reply.Private || form.Expect == "refuse" {
			if !reply.Private || form.Expect == "read" {
				t.Errorf("%s: %+v", form.Name, reply)
			}
			continue
		}
		size := solver.Size{Rows: len(form.Board) / form.Cols, Cols: form.Cols}
		board, _ := solver.NewBoard(size, form.Board)
		goal, _ := solver.NewBoard(size, form.Goal)
		if p.read(reply.Block) != (solver.Puzzle{Board: board, Goal: goal}) ||
			form.Moves != nil && !strings.HasPrefix(reply.Headline, fmt.Sprint(*form.Moves, " ")) {
			t.Errorf("%s: %+v", form.Name, reply)
		}
	}
}

func FuzzHandle(f *testing.F) {
	b := newTestBot(f)
	b.searches.limit = 5 * time.Millisecond
	for _, v := range b.verbs {
		f.Add(v.sample())
	}
	f.Add("play 2x4 hard to snail")
	f.Add("check " + fifteen + ": R3U2L3")
	f.Fuzz(func(t *testing.T, text string) {
		if reply := (person{t, b, "fuzzer"}).say(text); reply.Silent() {
			t.Errorf("%q got no answer", text)
		}
	})
}
