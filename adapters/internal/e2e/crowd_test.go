package e2e

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"puzzlebot/adapters/internal/fakechat"
	"puzzlebot/adapters/internal/fakediscord"
	"puzzlebot/solver"
)

// A crowd is many people asking about seeded boards on one platform.
type crowd struct {
	fake    fakechat.Platform
	boards  []string
	answers []string
}

func newCrowd(b *testing.B, name string) *crowd {
	b.Helper()
	c := &crowd{fake: startFake(b, name)}
	if discord, ok := c.fake.(*fakediscord.Server); ok {
		discord.SkipSchema() // it would take the cores that are being measured
	}
	s := solver.New(solver.Options{})
	rng := rand.New(rand.NewPCG(1, 2))
	defer s.Close()
	for range 5000 {
		size := solver.Size{Rows: 3, Cols: 3}
		board, _ := solver.NewBoard(size, rng.Perm(size.Cells()))
		moves, err := s.Distance(b.Context(), solver.Puzzle{Board: board, Goal: solver.Standard(size)})
		if err != nil {
			b.Fatal(err)
		}
		c.boards = append(c.boards, board.String())
		c.answers = append(c.answers, fmt.Sprint(moves, " "))
	}
	return c
}

type asking func(context.Context, fakechat.Person, string) (fakechat.Message, error)

// newcomer is the i-th of the people who ask once.
func newcomer(i int) fakechat.Person {
	return fakechat.Person{
		ID: fmt.Sprint(1_000_000 + i), Name: "person",
		Community: "1", Channel: fmt.Sprint(3000 + i%100),
	}
}

// ask puts the crowd's i-th question, and checks its answer.
func (c *crowd) ask(ctx context.Context, how asking, person fakechat.Person, i int) error {
	i %= len(c.boards)
	message, err := how(ctx, person, c.boards[i])
	if err == nil && !strings.HasPrefix(message.Text, c.answers[i]) {
		err = fmt.Errorf("%s was answered with %q", c.boards[i], message.Text)
	}
	return err
}

// A result is how one question fared.
type result struct {
	message fakechat.Message
	err     error
	took    time.Duration
}

// paced asks n questions at an interval, without waiting for one to ask the next.
// Time counts from when a question was due, so a stall anywhere shows.
func paced(n int, interval time.Duration, ask func(i int) (fakechat.Message, error)) []result {
	results := make([]result, n)
	start := time.Now()
	var asking sync.WaitGroup
	for i := range results {
		due := start.Add(time.Duration(i) * interval)
		time.Sleep(time.Until(due))
		asking.Go(func() {
			message, err := ask(i)
			results[i] = result{message, err, time.Since(due)}
		})
	}
	asking.Wait()
	return results
}

// percentile is in milliseconds.
func percentile(results []result, percent int) float64 {
	sorted := slices.SortedFunc(slices.Values(results), func(a, b result) int { return cmp.Compare(a.took, b.took) })
	return sorted[min(len(sorted)*percent/100, len(sorted)-1)].took.Seconds() * 1000
}

func requireAnswers(b *testing.B, results []result) {
	b.Helper()
	failed := slices.DeleteFunc(slices.Clone(results), func(r result) bool { return r.err == nil })
	if len(failed) > 0 {
		b.Errorf("%d of %d questions failed, the first with: %v", len(failed), len(results), failed[0].err)
	}
}
