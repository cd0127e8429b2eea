package schedule

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// A bench has one core and 100 bytes. In its bubble, sleeping stands for computing.
type bench struct {
	*Scheduler
	t     *testing.T
	began time.Time
	jobs  sync.WaitGroup
}

func onBench(t *testing.T, test func(*bench)) {
	synctest.Test(t, func(t *testing.T) {
		b := &bench{Scheduler: New(1, Budget{Bytes: 100}), t: t, began: time.Now()}
		test(b)
		b.jobs.Wait()
		if b.idle != 1 || len(b.waiting) != 0 {
			t.Errorf("%d cores are idle and %d jobs wait", b.idle, len(b.waiting))
		}
		if m := b.memory; m.quick != 0 || m.slow != 0 || len(m.waiting) != 0 {
			t.Errorf("memory is still held or awaited: %+v", m)
		}
	})
}

// start runs a job of so many milliseconds, which yields after each. It
// returns where the time of its end will be put.
func (b *bench) start(ctx context.Context, job Job, length int) *time.Duration {
	ended := new(time.Duration)
	b.jobs.Go(func() {
		_ = b.run(ctx, job, func(pause func()) {
			for i := 0; i < length && ctx.Err() == nil; i++ {
				time.Sleep(time.Millisecond)
				pause()
			}
		})
		*ended = time.Since(b.began)
	})
	synctest.Wait()
	return ended
}

func (b *bench) endsWithin(ended *time.Duration, from, to time.Duration) {
	b.t.Helper()
	b.jobs.Wait()
	if *ended < from || *ended > to {
		b.t.Errorf("ended after %s, want %s to %s", *ended, from, to)
	}
}

const ms = time.Millisecond

func TestAShortJobOvertakesLongOnes(t *testing.T) {
	onBench(t, func(b *bench) {
		for user := range 16 {
			b.start(b.t.Context(), Job{User: fmt.Sprint(user)}, 200)
		}
		time.Sleep(time.Second)
		b.endsWithin(b.start(b.t.Context(), Job{User: "bystander"}, 7), 1007*ms, 1009*ms)
	})
}

func TestLongJobsTakeTurnsOnOneCore(t *testing.T) {
	onBench(t, func(b *bench) {
		first := b.start(b.t.Context(), Job{User: "a"}, 500)
		second := b.start(b.t.Context(), Job{User: "b"}, 500)
		b.endsWithin(first, 980*ms, 1000*ms)
		b.endsWithin(second, 980*ms, 1000*ms)
	})
}

func TestAFloodWaitsBehindOthersUntilItIsForgotten(t *testing.T) {
	onBench(t, func(b *bench) {
		for range 100 {
			b.start(b.t.Context(), Job{User: "flooder", Estimate: 4 * ms}, 4)
		}
		time.Sleep(100 * ms)
		b.endsWithin(b.start(b.t.Context(), Job{User: "bystander"}, 20), 120*ms, 122*ms)
		time.Sleep(longestMemory)
		if b.recent("flooder", time.Now()) != 0 {
			b.t.Errorf("%s is still held against the user", b.recent("flooder", time.Now()))
		}
	})
}

func TestAHeavyJobGetsASmallerShare(t *testing.T) {
	onBench(t, func(b *bench) {
		b.start(b.t.Context(), Job{User: "a", Weight: 16}, 1000)
		b.endsWithin(b.start(b.t.Context(), Job{User: "b"}, 500), 500*ms, 580*ms)
	})
}

func TestAJobEndsWithItsContextWhetherWaitingOrPaused(t *testing.T) {
	onBench(t, func(b *bench) {
		ctx, cancel := context.WithTimeout(b.t.Context(), 50*ms)
		defer cancel()
		paused := b.start(ctx, Job{User: "a", Weight: 1000}, 1000)
		b.start(b.t.Context(), Job{User: "b"}, 200)
		err := b.Run(ctx, Job{User: "c", Estimate: time.Hour}, func(context.Context) { b.t.Error("it ran") })
		if err == nil {
			b.t.Error("no error for a job that had no turn")
		}
		b.endsWithin(paused, 50*ms, 50*ms)
	})
}
