package e2e

import (
	"slices"
	"sync"
	"testing"
	"time"

	"puzzlebot/adapters/internal/fakechat"
)

// BenchmarkCeiling raises the rate of commands on both platforms by a quarter at a
// time. It reports the last rate at which all were answered rightly, and 99% in time.
func BenchmarkCeiling(b *testing.B) {
	const step, inTimeMS, limit = 2 * time.Second, 250, 45 * time.Second
	for b.Loop() {
		s, crowds := gather(b)
		ctx := bounded(b)
		began := time.Now()
		asked := 0
		keepsUp := func(perSecond int) bool {
			each := perSecond / len(crowds) * int(step/time.Second)
			byPlatform := make([][]result, len(crowds))
			var platforms sync.WaitGroup
			for platform, c := range crowds {
				platforms.Go(func() {
					byPlatform[platform] = paced(each, step/time.Duration(each), func(i int) (fakechat.Message, error) {
						return fakechat.Message{}, c.ask(ctx, c.fake.Command, newcomer(asked+i), i)
					})
				})
			}
			platforms.Wait()
			asked += each
			results := slices.Concat(byPlatform...)
			failed := slices.ContainsFunc(results, func(r result) bool { return r.err != nil })
			return percentile(results, 99) <= inTimeMS && !failed
		}

		keepsUp(100) // builds the table
		ceiling := 0
		for rate := 1000; ; rate += rate / 4 {
			// A rate gets a second try, since any machine can stall once.
			if first := keepsUp(rate); !first && !keepsUp(rate) {
				break
			}
			ceiling = rate
			if time.Since(began) > limit {
				b.Log("the time ran out below the ceiling")
				break
			}
		}
		b.ReportMetric(float64(ceiling), "commands/s")
		s.stop()
	}
}
