package boardverbs

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/intent"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/schedule"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

const (
	threeMoves = "1 0 3/4 2 5/7 8 6"
	solved     = "1 2 3/4 5 6/7 8 0"
	impossible = "2 1 3/4 5 6/7 8 0"
	farthest   = "8 6 7/2 5 4/3 0 1"
	fifteen    = "1 2 3 4/6 7 8 0/5 10 11 12/9 13 14 15"
)

func newVerbs() *Verbs {
	s := solver.New(solver.Options{SmallTables: true})
	return New(s, schedule.New(2, schedule.Budget{Bytes: 1 << 30}), time.Minute)
}

// about makes a question of a board, and of any moves after a colon.
func about(t *testing.T, text string) *question.Question {
	t.Helper()
	board, moves, hasMoves := strings.Cut(text, ":")
	contents, err := notation.Read(board, notation.Hints{})
	if err != nil {
		t.Fatal(err)
	}
	q := &question.Question{Language: words.Choose(), Subject: question.Subject{Readings: contents.Readings}}
	if hasMoves {
		contents, _ = notation.Read(moves, notation.Hints{Moves: true}) // moves alone are no board
		attempt, err := contents.MovesOn(q.Subject.Puzzle())
		if err != nil {
			t.Fatal(err)
		}
		q.Subject.Attempt = &attempt
	}
	return q
}

// expect runs a verb, and checks its headline and that the rest has some parts.
func expect(t *testing.T, verb question.Func, q *question.Question, headline string, parts ...string) chat.Reply {
	t.Helper()
	reply, err := verb(t.Context(), q)
	if err != nil || reply.Headline != headline {
		t.Errorf("got %q, %v; want %q", reply.Headline, err, headline)
	}
	for _, part := range parts {
		if rest := reply.Block + "\n" + reply.Text; !strings.Contains(rest, part) {
			t.Errorf("%s: %q is missing from\n%s", headline, part, rest)
		}
	}
	return reply
}

func TestSolvableGivesNoCount(t *testing.T) {
	v := newVerbs()
	for _, board := range []string{farthest, fifteen} {
		reply := expect(t, v.Solvable, about(t, board), "Yes, it can be solved")
		if reply.Text != "" || len(slices.Concat(reply.Buttons...)) != 2 {
			t.Errorf("got %+v", reply)
		}
	}
	expect(t, v.Solvable, about(t, solved), "Yes, it is already solved")
	expect(t, v.Solvable, about(t, impossible), "No, it cannot be solved (-1)", "lift out tiles 1 and 2")
}

func TestWhyGivesTheReasonOrCorrectsThePremise(t *testing.T) {
	v := newVerbs()
	expect(t, v.Why, about(t, impossible),
		"It cannot be solved: its inversions are 1 (odd), but the goal's are 0 (even)", "stays odd or stays even")
	expect(t, v.Why, about(t, "2 1 3 4/5 6 7 8/9 10 11 12/13 14 15 0"),
		"It cannot be solved: its inversions plus the blank's row are 1 + 3 (even), but the goal's are 0 + 3 (odd)")
	expect(t, v.Why, about(t, threeMoves), "It can be solved, in 3 moves", "4 (even) here, 0 (even) when solved")
	expect(t, v.Why, about(t, solved), "It is already solved")
}

func TestAMeasureLeadsWithItsOwnNumber(t *testing.T) {
	q := about(t, "3 2 1/4 5 6/7 0 8")
	expect(t, Manhattan, q, "Manhattan distance: 5", "1=2, 2=0, 3=2,",
		"Hamming distance: 3 · Manhattan plus linear conflict: 9 · Inversions: 3")
	expect(t, Hamming, q, "Hamming distance: 3", "the blank: 1, 3, 8\n")
	expect(t, Inversions, q, "Inversions: 3", "3=2, 2=1, 1=0,")
	expect(t, LinearConflict, q, "Manhattan plus linear conflict: 9", "Manhattan 5 + 4", "(3, 2) (3, 1) (2, 1)")
	expect(t, Hamming, about(t, solved), "Hamming distance: 0", "Every tile is in its place")
	expect(t, Inversions, about(t, solved+" to snail"), "Inversions: 0", "the goal has 7")
}

func TestWorkingAddsUpAndFitsOnEverySize(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	terms := regexp.MustCompile(`\d+=(\d+)`)
	sizes := []solver.Size{{Rows: 2, Cols: 2}, {Rows: 3, Cols: 4}, {Rows: 7, Cols: 2}, {Rows: 10, Cols: 10}}
	for _, size := range sizes {
		goal := solver.RandomBoard(solver.Standard(size), rng)
		q := about(t, fmt.Sprint(solver.RandomBoard(goal, rng), " to ", goal))
		q.Prose = intent.NewProse("hamming")
		for _, verb := range []question.Func{Manhattan, Inversions, Hamming, LinearConflict, Successors, Blank} {
			reply, err := verb(t.Context(), q)
			if err != nil || utf8.RuneCountInString(reply.Headline+reply.Block+reply.Text) > chat.MaxLength {
				t.Errorf("%s: %q does not fit, or failed: %v", size, reply.Headline, err)
			}
			sum := 0
			for _, term := range terms.FindAllStringSubmatch(reply.Text, -1) {
				n, _ := strconv.Atoi(term[1])
				sum += n
			}
			if sum > 0 && !strings.HasSuffix(reply.Headline, fmt.Sprint(": ", sum)) {
				t.Errorf("%s: the working of %q comes to %d", size, reply.Headline, sum)
			}
		}
	}
}

func TestSuccessorsHaveTheirCosts(t *testing.T) {
	q := about(t, threeMoves)
	expect(t, Successors, q, "3 legal moves: 2 up, 1 right, 3 left",
		"• 2 up: 1 2 3/4 0 5/7 8 6 (g=1, h=2, f=3)", "• 3 left: 1 3 0/4 2 5/7 8 6 (g=1, h=4, f=5)")
	q = about(t, "3 2 1/4 5 6/7 8 0")
	q.Prose = intent.NewProse("hamming")
	expect(t, Successors, q, "2 legal moves: 6 down, 8 right", "(g=1, h=5, f=6; with Hamming, g=1, h=3, f=4)")
}

func TestPositionAfterTheAskersMoves(t *testing.T) {
	v := newVerbs()
	reply := expect(t, v.Position, about(t, threeMoves+": 2 8"), "The board after 2 moves",
		"1 2 3\n4 8 5\n7 0 6", "Slide: 2↑ 8↑")
	if reply.About == nil || reply.About.Board.String() != "1 2 3/4 8 5/7 0 6" {
		t.Errorf("follow-ups are about %v", reply.About)
	}
	expect(t, v.Position, about(t, threeMoves+": 2 7"), "Move 2 is illegal: 7 is not next to the blank",
		"1 2 3\n4 0 5\n7 8 6", "just before")
	expect(t, v.Position, about(t, threeMoves+": 2 5 6"), "The board after 3 moves", "Solved.")
	expect(t, v.Position, about(t, impossible+": tile 6"), "The board after 1 move", "2 1 3\n4 5 0\n7 8 6")
}

func TestPositionOnAShortestSolution(t *testing.T) {
	v := newVerbs()
	after := func(board string, step int) *question.Question {
		q := about(t, board)
		q.Subject.Step = step
		return q
	}
	expect(t, v.Position, after(threeMoves, 2), "The board after move 2 of 3", "1 2 3\n4 5 0\n7 8 6", "Slide: 2↑ 5←")
	expect(t, v.Position, after(threeMoves, 0), "The board after move 0 of 3", "1 0 3")
	expect(t, v.Position, after(threeMoves, 9), "It is solved after 3 moves, so there is no move 9", "7 8 0")
	expect(t, v.Position, after(farthest, 4), "The board after move 4 of 31", "one of 40")
	expect(t, v.Position, after(fifteen, 1), "The board after move 1 of 8", " 6  7  0  8")
	expect(t, v.Position, after(solved, 1), "0 moves (already solved)")
	expect(t, v.Position, after(impossible, 1), "-1 (this board cannot be solved)")
}

func TestRateSaysYesOrNo(t *testing.T) {
	v := newVerbs()
	expect(t, v.Rate, about(t, threeMoves+": tile 2"), "Yes: 2 up is a best move")
	expect(t, v.Rate, about(t, threeMoves+": tile 3"), "No: 3 left costs 2 extra moves", "Slide 2 up instead.")
	expect(t, v.Rate, about(t, fifteen+": tile 4"), "No: 4 down costs 2 extra moves", "Slide 8 right instead.")
	expect(t, v.Rate, about(t, threeMoves+": tile 7"), "No, that move is illegal: 7 is not next to the blank",
		"3 legal moves")
	expect(t, v.Rate, about(t, solved+": tile 8"), "No: it is already solved")
	expect(t, v.Rate, about(t, impossible+": tile 8"), "No move helps: it cannot be solved (-1)")
	expect(t, v.Rate, about(t, threeMoves+": 2 5 6"), "Solved in 3 moves")
}

func TestBlankCountsFromOne(t *testing.T) {
	expect(t, Blank, about(t, threeMoves), "The blank is in row 1, column 2", "[0]")
	expect(t, Blank, about(t, "1 2/3 4/0 5"), "The blank is in row 3, column 1")
}

func TestHardestDealsOnlyFromATable(t *testing.T) {
	v := newVerbs()
	order := func(rest string) *question.Question {
		q := &question.Question{Language: words.Choose()}
		q.Rest = rest
		return q
	}
	for _, c := range []struct {
		rest, size string
		moves      int
	}{{"", "3x3", 31}, {"to snail", "3x3", 30}, {"2x3", "2x3", 21}} {
		headline := fmt.Sprintf("The hardest %s boards take %d moves", c.size, c.moves)
		reply := expect(t, v.Hardest, order(c.rest), headline)
		if moves, _ := v.lookUp(*reply.About); moves != c.moves {
			t.Errorf("%q: %v takes %d", c.rest, reply.About, moves)
		}
	}
	expect(t, v.Hardest, order("4x4"), "The hardest 4x4 boards take 80 moves", "can't deal one")
	expect(t, v.Hardest, order("4x4 to snail"), "I don't have the greatest distance for this 4x4 goal")
	expect(t, v.Hardest, order("5x5"), "I don't have the greatest distance for this 5x5 goal")
	expect(t, v.Hardest, order("1x9"), "I can't deal that", "from 2x2")
	expect(t, v.Hardest, order("purple"), "I can't deal that", "a size")
}

func TestPathIsInTheAskersConvention(t *testing.T) {
	v := newVerbs()
	q := about(t, threeMoves)
	q.Convention = notation.BlankWords
	expect(t, v.Path, q, "3 moves", "Move the blank: down, right, down")
	q.Prose = intent.NewProse("how many optimal")
	expect(t, v.Path, q, "1 optimal solution, of 3 moves", "Move the blank:\ndown, right, down")
	q.Subject = about(t, farthest).Subject
	expect(t, v.Path, q, "40 optimal solutions, of 31 moves each")
	q.Subject = about(t, fifteen).Subject
	expect(t, v.Path, q, "1 optimal solution, of 8 moves")
}
