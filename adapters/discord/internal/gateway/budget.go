package gateway

import (
	"time"

	"golang.org/x/time/rate"
)

// identifyReserve is how much of Discord's daily allowance is never used.
const identifyReserve = 5

// A budget lets the first few new sessions follow each other quickly, and slows
// a long run of them to a trickle.
type budget struct {
	timings Timings
	tokens  *rate.Limiter
	last    time.Time
}

func newBudget(timings Timings) *budget {
	return &budget{timings: timings, tokens: rate.NewLimiter(rate.Every(timings.IdentifyRefill), timings.IdentifyBurst)}
}

// wait returns how long after now the next Identify may be sent.
func (b *budget) wait(now time.Time) time.Duration {
	refilled := time.Duration((1 - b.tokens.TokensAt(now)) * float64(b.timings.IdentifyRefill))
	return max(0, refilled, b.last.Add(b.timings.IdentifySpacing).Sub(now))
}

// spend records an Identify. A connection that fails before one costs nothing.
func (b *budget) spend(now time.Time) {
	b.tokens.ReserveN(now, 1)
	b.last = now
}
