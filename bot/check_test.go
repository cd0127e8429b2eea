package bot

import (
	"math/rand/v2"
	"slices"
	"testing"

	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

func TestCheckGradesASolution(t *testing.T) {
	p := newPerson(t)
	check := func(moves string) Reply { return p.say("check " + threeMoves + ": " + moves) }
	p.expect(check("2 5 6"), "Solved in 3 moves", "tile numbers", "that is optimal", "No move wasted")
	p.expect(check("ULU"), "Solved in 3 moves", "U = the tile moves up")
	p.expect(check("drd"), "Solved in 3 moves", "U = the blank moves up")
	p.expect(check("2 4 4 5 6"), "Solved in 5 moves", "The optimum is 3, so that is 2 over", "each: move 2 (4 right).")
	p.expect(check("2 8"), "Not solved after 2 moves", "The optimum is 3.", "1 2 3/4 8 5/7 0 6, 3 moves from the goal", "move 2 (8 up)")
	p.expect(check("2 7 6"), "Move 2 is illegal: 7 is not next to the blank", "2 moves from the goal")
	p.expect(p.say("check "+impossible+": 6"), "Not solved after 1 move", cannot)
	p.expect(p.say("check "+fifteen+": 4 4 8 7 6 5 9 13 14 15"), "Solved in 10 moves", "2 over", "move 1 (4 down)")
	if reply := p.say("check " + threeMoves); reply.Outcome != Refused || !reply.Private {
		t.Errorf("no moves: %+v", reply)
	}
}

func TestWastedMovesAreExactlyThoseThatLoseGround(t *testing.T) {
	p, rng := newPerson(t), rand.New(rand.NewPCG(5, 6))
	goal := solver.Snail(solver.Size{Rows: 3, Cols: 3})
	for range 200 {
		var attempt notation.Attempt
		attempt.Puzzle = solver.Puzzle{Board: solver.RandomBoard(goal, rng), Goal: goal}
		var want []int
		now := attempt.Puzzle
		for range rng.IntN(80) {
			if tile, ok := now.Board.Mover(solver.Direction(rng.IntN(4))); ok {
				next := after(now, []solver.Tile{tile})
				if len(p.solution(next)) > len(p.solution(now)) {
					want = append(want, len(attempt.Tiles))
				}
				now, attempt.Tiles = next, append(attempt.Tiles, tile)
			}
		}
		got, err := p.bot.wastedMoves(t.Context(), attempt,
			checkpoint{0, len(p.solution(attempt.Puzzle))}, checkpoint{len(attempt.Tiles), len(p.solution(now))})
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("%v: got %v, %v; want %v", attempt, got, err, want)
		}
	}
}
