package review

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

var fourByFour = solver.Standard(solver.Size{Rows: 4, Cols: 4})

// wander makes random moves, of which about one in ten takes back the last.
func wander(from solver.Board, moves int, rng *rand.Rand) (tiles []solver.Tile) {
	for last := solver.Blank; len(tiles) < moves; {
		if tile, ok := from.Mover(solver.Direction(rng.IntN(4))); ok && (tile != last || rng.IntN(4) == 0) {
			tiles, last = append(tiles, tile), tile
			from, _ = from.Slide(tile)
		}
	}
	return tiles
}

// undoing returns a puzzle that is scrambled by some moves, and those moves backwards.
func undoing(scramble []solver.Tile) (solver.Puzzle, []solver.Tile) {
	puzzle := game.After(solver.Puzzle{Board: fourByFour, Goal: fourByFour}, scramble...)
	slices.Reverse(scramble)
	return puzzle, scramble
}

func inLetters(from solver.Board, tiles ...solver.Tile) string {
	return notation.Letters(from, tiles, notation.TileLetters)
}

func TestMistakesAreExactlyTheMovesThatLeadAway(t *testing.T) {
	s := solver.New(solver.Options{})
	rng := rand.New(rand.NewPCG(5, 6))
	goal := solver.Snail(solver.Size{Rows: 3, Cols: 3})
	distance := func(puzzle solver.Puzzle) int {
		moves, _ := s.Distance(t.Context(), puzzle) // a lookup cannot fail
		return moves
	}
	for range 200 {
		puzzle := solver.Puzzle{Board: solver.RandomBoard(goal, rng), Goal: goal}
		r := New(puzzle, wander(puzzle.Board, rng.IntN(60), rng))
		gains, err := r.Gains(t.Context(), s)
		if err != nil || r.Find(t.Context(), s) != nil {
			t.Fatal(r.walk, "was not reviewed")
		}
		var want, got []int
		for i, gained := range gains {
			if gained != (distance(r.walk.At(i+1)) < distance(r.walk.At(i))) {
				t.Fatalf("%v: move %d gained: %t", r.walk, i, gained)
			}
			if !gained {
				want = append(want, i)
			}
		}
		for _, m := range r.mistakes {
			got = append(got, m.from)
			if before := r.walk.At(m.from); distance(game.After(before, m.better...)) != max(0, distance(before)-1) {
				t.Errorf("%v: %+v is no better", r.walk, m)
			}
		}
		if !slices.Equal(got, want[:min(len(want), listed)]) || r.Lost() != 2*len(want) {
			t.Fatalf("%v: got %v, and %d lost; want the first of %v", r.walk, got, r.Lost(), want)
		}
	}
}

func TestStretchesCanBeReplacedAndAccountForTheLoss(t *testing.T) {
	s := solver.New(solver.Options{SmallTables: true})
	defer s.Close()
	rng := rand.New(rand.NewPCG(7, 8))
	routes := 0
	for range 30 {
		r := New(undoing(wander(fourByFour, 10+rng.IntN(45), rng)))
		if err := r.Find(t.Context(), s); err != nil {
			t.Fatal(err)
		}
		saved, end := 0, 0
		for _, stretch := range r.shortcuts.stretches() {
			if stretch.from < end || stretch.saves() <= 0 || !r.rejoins(stretch) {
				t.Errorf("%v: %+v is no shortcut", r.walk, stretch)
			}
			saved, end = saved+stretch.saves(), stretch.to
		}
		if r.route != nil {
			routes++
			if saved >= r.Lost() || !r.rejoins(*r.route) {
				t.Errorf("%v: the route %+v is needless or wrong", r.walk, r.route)
			}
			saved = r.route.saves()
		}
		if saved != r.Lost() {
			t.Errorf("%v: %d saved of %d", r.walk, saved, r.Lost())
		}
	}
	if routes == 0 {
		t.Error("no walk needed another route")
	}
}

func TestAStoppedReviewGoesOn(t *testing.T) {
	s := solver.New(solver.Options{SmallTables: true})
	defer s.Close()
	r := New(undoing([]solver.Tile{15, 14, 14, 11, 12, 15, 11, 12, 15, 11}))
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if err := r.Find(stopped, s); err == nil {
		t.Error("a stopped review claims to be whole")
	}
	if err := r.Find(t.Context(), s); err != nil {
		t.Fatal(err)
	}
	const want = "1 stretch lost 6 moves:"
	if got := r.AddTo(chat.Reply{}, words.Choose(), inLetters).Text; !strings.HasPrefix(got, want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func BenchmarkShortcutsInAHumanSolve(b *testing.B) {
	s := solver.New(solver.Options{})
	defer s.Close()
	rng := rand.New(rand.NewPCG(1, 2))
	for b.Loop() {
		w := game.Walk{Puzzle: solver.Puzzle{Board: solver.RandomBoard(fourByFour, rng), Goal: fourByFour}}
		stages, _ := w.Puzzle.Stages()
		for _, stage := range stages {
			w.Tiles = append(w.Tiles, stage.Moves...)
		}
		new(shortcuts).find(b.Context(), s, w)
	}
	b.ReportMetric(float64(s.TableBytes())/1e6, "table-MB")
}
