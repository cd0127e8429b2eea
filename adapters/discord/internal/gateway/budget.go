package gateway

import (
	"time"

	"golang.org/x/time/rate"
)

// identifyReserve is how much of Discord's daily allowance is never used.
const identifyReserve = 5

// A budget lets the first few new sessions follow each other quickly, and slows
// a long run of them to a trickle. All shards share one.
type budget struct {
	timings Timings
	tokens  *rate.Limiter
	spacing time.Duration
	last    map[int]time.Time // by bucket
}

func newBudget(timings Timings) *budget {
	return &budget{
		timings: timings, spacing: timings.IdentifySpacing, last: map[int]time.Time{},
		tokens: rate.NewLimiter(rate.Every(timings.IdentifyRefill), timings.IdentifyBurst),
	}
}

// allowShards makes room for each further shard to start, and to lose its session
// once. What has been spent stays spent.
func (b *budget) allowShards(shards int, now time.Time) {
	spent := b.tokens.Burst() - int(b.tokens.TokensAt(now))
	burst := b.timings.IdentifyBurst + 2*(shards-1)
	if burst > b.tokens.Burst() {
		b.tokens = rate.NewLimiter(b.tokens.Limit(), burst)
		b.tokens.ReserveN(now, spent)
		// Every start now runs at the limit, and Discord times each Identify as it arrives.
		b.spacing = b.timings.IdentifySpacing * 21 / 20
	}
}

// wait returns how long after now a bucket's next Identify may be sent.
func (b *budget) wait(bucket int, now time.Time) time.Duration {
	refilled := time.Duration((1 - b.tokens.TokensAt(now)) * float64(b.timings.IdentifyRefill))
	return max(0, refilled, b.last[bucket].Add(b.spacing).Sub(now))
}

// spend records an Identify. A connection that fails before one costs nothing.
func (b *budget) spend(bucket int, now time.Time) {
	b.tokens.ReserveN(now, 1)
	b.last[bucket] = now
}
