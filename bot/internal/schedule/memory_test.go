package schedule

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"
)

func TestJobsTakeTurnsOnlyIfBothFit(t *testing.T) {
	for tables, firstEnds := range map[int64]time.Duration{0: 190 * ms, 30: 100 * ms} {
		onBench(t, func(b *bench) {
			b.memory.Tables = func() int64 { return tables }
			first := b.start(b.t.Context(), Job{User: "a", Bytes: 40}, 100)
			b.start(b.t.Context(), Job{User: "b", Bytes: 40}, 100)
			b.endsWithin(first, firstEnds, firstEnds+10*ms)
		})
	}
}

func TestAJobOverTheBudgetRunsAloneAndIsNotOvertaken(t *testing.T) {
	onBench(t, func(b *bench) {
		b.start(b.t.Context(), Job{User: "a", Bytes: 1}, 20)
		large := b.start(b.t.Context(), Job{User: "b", Bytes: 500}, 100)
		small := b.start(b.t.Context(), Job{User: "c", Bytes: 1}, 1)
		b.endsWithin(large, 120*ms, 120*ms)
		b.endsWithin(small, 121*ms, 121*ms)
	})
}

func TestAJobThatStatesNoBytesNeverWaitsForThem(t *testing.T) {
	onBench(t, func(b *bench) {
		b.start(b.t.Context(), Job{User: "a", Bytes: 500}, 100)
		b.start(b.t.Context(), Job{User: "b", Bytes: 500}, 100)
		b.endsWithin(b.start(b.t.Context(), Job{User: "c"}, 1), 0, 10*ms)
	})
}

func TestSlowJobsKeepNoQuickOneWaiting(t *testing.T) {
	onBench(t, func(b *bench) {
		first := b.start(b.t.Context(), Job{User: "a", Bytes: 30, Slow: true}, 1000)
		b.start(b.t.Context(), Job{User: "b", Bytes: 30, Slow: true}, 1000)
		quick := b.start(b.t.Context(), Job{User: "c", Bytes: 90}, 10)
		b.endsWithin(quick, 10*ms, 30*ms)
		b.endsWithin(first, 1010*ms, 1010*ms) // the second did not begin beside it
	})
}

func TestADownloadHoldsBytesAndNoCore(t *testing.T) {
	onBench(t, func(b *bench) {
		var read []time.Duration
		for range 3 {
			b.jobs.Go(func() {
				_ = b.Hold(b.t.Context(), Job{User: "a", Bytes: 25, Slow: true}, func() {
					time.Sleep(time.Second)
					_ = b.Run(b.t.Context(), Job{User: "a", Bytes: 500}, func(context.Context) {
						read = append(read, time.Since(b.began))
					})
				})
			})
		}
		synctest.Wait()
		b.endsWithin(b.start(b.t.Context(), Job{User: "b"}, 10), 10*ms, 10*ms)
		if got := fmt.Sprint(read); got != "[1s 1s 2s]" {
			b.t.Errorf("the files were read after %s", got)
		}
	})
}

func TestAJobThatGivesUpLetsOthersIn(t *testing.T) {
	onBench(t, func(b *bench) {
		ctx, cancel := context.WithTimeout(b.t.Context(), 50*ms)
		defer cancel()
		b.start(b.t.Context(), Job{User: "a", Bytes: 50}, 1000)
		large := b.start(ctx, Job{User: "b", Bytes: 90}, 100)
		small := b.start(b.t.Context(), Job{User: "c", Bytes: 10}, 1)
		b.endsWithin(large, 50*ms, 50*ms)
		b.endsWithin(small, 51*ms, 53*ms)
	})
}

func TestQuickJobsThatEachFitNeverExceedTheBudget(t *testing.T) {
	onBench(t, func(b *bench) {
		rng := rand.New(rand.NewPCG(1, 2))
		for range 200 {
			job := Job{User: fmt.Sprint(rng.IntN(10)), Bytes: rng.Int64N(101)}
			ctx, cancel := context.WithTimeout(b.t.Context(), time.Duration(rng.IntN(300))*ms)
			b.t.Cleanup(cancel)
			b.start(ctx, job, rng.IntN(20))
			time.Sleep(time.Duration(rng.IntN(10)) * ms)
			b.mu.Lock()
			if b.memory.quick > 100 {
				b.t.Errorf("%d bytes are held", b.memory.quick)
			}
			b.mu.Unlock()
		}
	})
}
