package e2e

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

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
	s, rng := solver.New(solver.Options{}), rand.New(rand.NewPCG(1, 2))
	defer s.Close()
	for range 5000 {
		size := solver.Size{Rows: 3, Cols: 3}
		board, _ := solver.NewBoard(size, rng.Perm(size.Cells()))
		moves, err := s.Distance(b.Context(), solver.Puzzle{Board: board, Goal: solver.Standard(size)})
		if err != nil {
			b.Fatal(err)
		}
		c.boards, c.answers = append(c.boards, board.String()), append(c.answers, fmt.Sprint(moves, " "))
	}
	return c
}

type asking func(context.Context, fakechat.Person, string) (fakechat.Message, error)

// ask puts the crowd's i-th question, from a person who has not asked before.
func (c *crowd) ask(ctx context.Context, how asking, i int) error {
	person := fakechat.Person{ID: fmt.Sprint(1_000_000 + i), Name: "person", Community: "1", Channel: fmt.Sprint(3000 + i%100)}
	i %= len(c.boards)
	message, err := how(ctx, person, c.boards[i])
	if err == nil && !strings.HasPrefix(message.Text, c.answers[i]) {
		err = fmt.Errorf("%s was answered with %q", c.boards[i], message.Text)
	}
	return err
}

// gather starts one program for a crowd on each platform.
func gather(b *testing.B) (*server, []*crowd) {
	b.Helper()
	var crowds []*crowd
	var env []string
	for _, name := range platformNames() {
		c := newCrowd(b, name)
		crowds, env = append(crowds, c), append(env, c.fake.Env()...)
	}
	s := serve(b, b.TempDir(), env...)
	for _, c := range crowds {
		if err := c.fake.AwaitConnected(patiently(b)); err != nil {
			b.Fatal(err)
		}
	}
	return s, crowds
}

// BenchmarkLoad sends 1,000 commands a second for 30 s on both platforms at once.
// The fakes fail it if any is answered twice.
func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		s, crowds := gather(b)
		askSteadily(b, crowds, 30_000, time.Millisecond)
		s.reportPeakMemory(b)
		s.stop()
	}
}

// BenchmarkBesideSearches sends 200 commands a second for 15 s on both platforms,
// while the large tables are built and four people's hard boards are searched.
func BenchmarkBesideSearches(b *testing.B) {
	const hard4x4 = "0 15 8 3/12 11 7 4/14 10 6 5/9 13 2 1"
	for b.Loop() {
		s, crowds := gather(b)
		var searchers errgroup.Group
		for i, board := range []string{hard4x4, hard4x4, endless, endless} {
			searchers.Go(func() error {
				person := fakechat.Person{ID: fmt.Sprint(1 + i), Community: "1", Channel: fmt.Sprint(1 + i)}
				_, err := crowds[0].fake.Command(b.Context(), person, board)
				return err
			})
		}
		askSteadily(b, crowds, 3000, 5*time.Millisecond)
		if err := searchers.Wait(); err != nil {
			b.Fatal(err)
		}
		s.reportPeakMemory(b)
		s.stop()
	}
}

// askSteadily sends each crowd's commands at an interval, and reports their latency.
func askSteadily(b *testing.B, crowds []*crowd, commands int, interval time.Duration) {
	b.Helper()
	latencies := make([][]time.Duration, len(crowds))
	for platform := range crowds {
		latencies[platform] = make([]time.Duration, commands)
	}
	group, ctx := errgroup.WithContext(patiently(b))
	start := time.Now()
	for i := 0; i < commands && ctx.Err() == nil; i++ {
		// Latency counts from when a command was due, so a stall anywhere shows.
		due := start.Add(time.Duration(i) * interval)
		time.Sleep(time.Until(due))
		for platform, c := range crowds {
			group.Go(func() error {
				defer func() { latencies[platform][i] = time.Since(due) }()
				return c.ask(ctx, c.fake.Command, i)
			})
		}
	}
	if err := group.Wait(); err != nil {
		b.Fatal(err)
	}
	for platform, name := range platformNames() {
		slices.Sort(latencies[platform])
		b.ReportMetric(latencies[platform][commands/2].Seconds()*1000, name+"-p50-ms")
		b.ReportMetric(latencies[platform][commands*99/100].Seconds()*1000, name+"-p99-ms")
	}
}

// BenchmarkSoak sends 200,000 commands and mentions in rounds, with both
// platforms reconnecting after each. It logs the heap and the goroutines.
func BenchmarkSoak(b *testing.B) {
	const rounds, perRound, atOnce = 5, 20_000, 32
	for b.Loop() {
		s, crowds := gather(b)
		for round := range rounds {
			for _, c := range crowds {
				group, ctx := errgroup.WithContext(patiently(b))
				group.SetLimit(atOnce)
				for i := range perRound {
					how := []asking{c.fake.Command, c.fake.Mention}[i%2]
					group.Go(func() error { return c.ask(ctx, how, round*perRound+i) })
				}
				if err := group.Wait(); err != nil {
					b.Fatal(err)
				}
				if err := c.fake.Reconnect(patiently(b)); err != nil {
					b.Fatal(err)
				}
			}
			// The collector aims for twice the live heap.
			b.Logf("after %d requests: %.1f MB live, %.0f goroutines",
				(round+1)*perRound*len(crowds), s.metric("go_memstats_next_gc_bytes")/2e6, s.metric("go_goroutines"))
		}
		s.reportPeakMemory(b)
		s.stop()
	}
}

// reportPeakMemory reports nothing on a system without /proc.
func (s *server) reportPeakMemory(b *testing.B) {
	b.Helper()
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid))
	for line := range strings.Lines(string(status)) {
		var kibibytes float64
		if _, err := fmt.Sscanf(line, "VmHWM: %f", &kibibytes); err == nil {
			b.ReportMetric(kibibytes*1024/1e6, "peak-MB")
		}
	}
}
