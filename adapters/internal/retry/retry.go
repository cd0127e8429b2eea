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
// failures after which a repeat cannot post twice.
func Again(err error, after time.Duration) error { return &passingError{err, after} }

type passingError struct {
	error
	after time.Duration
}

func (e *passingError) Unwrap() error { return e.error }

// Do calls attempt until it returns an error not marked by Again, or nil. It
// gives up at once when the wait it is asked for would outlast ctx.
func (p Policy) Do(ctx context.Context, attempt func(context.Context) error) error {
	pauses := backoff.ExponentialBackOff{
		InitialInterval: p.Pause, MaxInterval: 16 * p.Pause, Multiplier: 2, RandomizationFactor: 0.25,
	}
	for try := 1; ; try++ {
		err := p.once(ctx, attempt)
		passing, again := errors.AsType[*passingError](err)
		if !again || try >= p.Tries {
			return err
		}
		wait := max(passing.after, pauses.NextBackOff())
		if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) < wait {
			return err
		}
		if !Sleep(ctx, wait) {
			return err
		}
	}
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
