package search

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/schedule"
	"puzzlebot/solver"
)

func endless(ctx context.Context) { <-ctx.Done() }

func TestLongSearchesAreBoundedAndQuickWorkIsNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool(schedule.New(1, schedule.Budget{}), time.Hour)
		for user := range longAtOnce {
			if _, err := p.Begin(fmt.Sprint(user), time.Now()); err != nil {
				t.Fatalf("user %d: %v", user, err)
			}
		}
		for user, want := range map[string]error{"0": ErrUnderWay, "another": ErrBusy} {
			if _, err := p.Begin(user, time.Now()); !errors.Is(err, want) {
				t.Errorf("%s: got %v, want %v", user, err, want)
			}
			ran := false
			work := func(context.Context) { ran = true }
			inTime := p.RunWithTimeout(t.Context(), schedule.Job{User: user}, time.Second, work)
			if !ran || !inTime {
				t.Errorf("%s: quick work ran: %t, in time: %t", user, ran, inTime)
			}
		}
		time.Sleep(time.Hour + 1) // nobody finishes them
		if _, err := p.Begin("0", time.Now()); err != nil {
			t.Errorf("after the limit: %v", err)
		}
	})
}

func TestASearchEndsAtTheLimitCountedFromItsQuestion(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := NewPool(schedule.New(1, schedule.Budget{}), time.Minute)
		asked := time.Now()
		job := schedule.Job{User: "a"}
		if p.RunWithTimeout(t.Context(), job, time.Second, endless) {
			t.Error("endless work was done in time")
		}
		s, _ := p.Begin("a", asked)
		err := s.Finish(t.Context(), job, endless)
		_, searching := p.Of("a")
		if searching || !errors.Is(err, context.DeadlineExceeded) || time.Since(asked) != time.Minute {
			t.Errorf("ended with %v after %s, and is under way: %t", err, time.Since(asked), searching)
		}
	})
}

func TestAShortSolutionComesEvenWithNoTurn(t *testing.T) {
	goal := solver.Standard(solver.Size{Rows: 5, Cols: 5})
	puzzle := solver.Puzzle{Board: solver.RandomBoard(goal, rand.New(rand.NewPCG(1, 1))), Goal: goal}
	ended, end := context.WithCancel(t.Context())
	end()
	withNoCore := NewPool(schedule.New(0, schedule.Budget{}), time.Minute)
	found, err := withNoCore.Short(ended, Request{Puzzle: puzzle, Effort: 1})
	if err != nil || !game.Solved(game.After(puzzle, found.Tiles...)) || found.Optimal() {
		t.Errorf("got %+v, %v", found, err)
	}
}
