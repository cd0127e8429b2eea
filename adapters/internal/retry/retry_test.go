package retry

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestDo(t *testing.T) {
	fault := errors.New("fault")
	always := func(err error) func(context.Context, int) error {
		return func(context.Context, int) error { return err }
	}
	for name, c := range map[string]struct {
		attempt     func(ctx context.Context, try int) error
		want        error
		tries       int
		least, most time.Duration
	}{
		"success":             {always(nil), nil, 1, 0, 0},
		"a permanent fault":   {always(fault), fault, 1, 0, 0},
		"a temporary fault":   {always(Again(fault, 0)), fault, 3, 2250 * time.Millisecond, 3751 * time.Millisecond},
		"a wait is honoured":  {always(Again(fault, 20*time.Second)), fault, 3, 40 * time.Second, 40 * time.Second},
		"a wait past the end": {always(Again(fault, time.Hour)), fault, 1, 0, 0},
		"a hung attempt": {func(ctx context.Context, try int) error {
			if try == 2 {
				return nil
			}
			<-ctx.Done()
			return Again(ctx.Err(), 0)
		}, nil, 2, 5 * time.Second, 7 * time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			start := time.Now()
			tries := 0
			policy := Policy{Tries: 3, Timeout: 5 * time.Second, Pause: time.Second}
			err := policy.Do(ctx, func(ctx context.Context) error {
				tries++
				return c.attempt(ctx, tries)
			})
			took := time.Since(start)
			if !errors.Is(err, c.want) || tries != c.tries || took < c.least || took > c.most {
				t.Errorf("%s: %v after %d tries and %s", name, err, tries, took)
			}
		})
	}
}
