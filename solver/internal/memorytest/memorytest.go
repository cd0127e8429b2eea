// Package memorytest measures the heap, for tests that hold a stated size against
// the real one. Such a test must not run in parallel with others.
package memorytest

import (
	"context"
	"runtime"

	"puzzlebot/solver/internal/yield"
)

// Live returns the size of all that is reachable.
func Live() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// Peak returns the most that work adds to Live, judged at one of its yields in every few.
func Peak(ctx context.Context, every int, work func(context.Context)) int64 {
	before := Live()
	peak, yields := before, 0
	work(yield.With(ctx, func() {
		yields++
		if yields%every == 0 {
			peak = max(peak, Live())
		}
	}))
	return peak - before
}
