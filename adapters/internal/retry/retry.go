// Package retry repeats a call to a platform a bounded number of times.
package retry

import (
	"context"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v5"
)

// A Policy bounds a call and its repeats.
type Policy struct {
	Tries   int           // attempts in all
	Timeout time.Duration // for each attempt
	Pause   time.Duration // before the second attempt; it doubles, with jitter
}

// Again marks err as worth another attempt, no sooner than after. Mark only
// failures after which a repeat cannot post twice. A nil err stays nil.
func Again(err error, after time.Duration) error {
	if err == nil {
		return nil
	}
	return &temporaryError{err, after}
}

type temporaryError struct {
	error
	after time.Duration
}

func (e *temporaryError) Unwrap() error { return e.error }

// Do calls attempt until it returns an error not marked by Again, or nil. It
// gives up at once when the wait it is asked for would outlast ctx, and always
// returns what the last attempt did.
func (p Policy) Do(ctx context.Context, attempt func(context.Context) error) error {
	var limit time.Duration // none
	if deadline, ok := ctx.Deadline(); ok {
		limit = time.Until(deadline)
	}
	s := &schedule{ExponentialBackOff: backoff.ExponentialBackOff{
		InitialInterval: p.Pause, MaxInterval: 16 * p.Pause, Multiplier: 2, RandomizationFactor: 0.25,
	}}
	try := func() (struct{}, error) {
		s.last = p.once(ctx, attempt)
		return struct{}{}, s.last
	}
	tries := uint(max(p.Tries, 1))
	_, _ = backoff.Retry(ctx, try,
		backoff.WithBackOff(s), backoff.WithMaxTries(tries), backoff.WithMaxElapsedTime(limit))
	return s.last
}

// A schedule pauses for at least as long as the last failure asked.
type schedule struct {
	backoff.ExponentialBackOff
	last error
}

func (s *schedule) NextBackOff() time.Duration {
	if temporary, ok := errors.AsType[*temporaryError](s.last); ok {
		return max(temporary.after, s.ExponentialBackOff.NextBackOff())
	}
	return backoff.Stop
}

func (p Policy) once(ctx context.Context, attempt func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, p.Timeout)
	defer cancel()
	return attempt(ctx)
}

// Sleep waits for d and reports false if ctx ends first.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
