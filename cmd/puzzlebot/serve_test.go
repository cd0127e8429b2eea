package main

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// A runner is an adapter that can only run.
type runner struct {
	adapter
	run func(context.Context) error
}

func (r runner) Run(ctx context.Context) error { return r.run(ctx) }

func TestOnePlatformOutlivesAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var logged strings.Builder
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		began := time.Now()
		err := runPlatforms(ctx, slog.New(slog.NewTextHandler(&logged, nil)), []platform{
			{name: "discord", adapter: runner{run: func(context.Context) error { return errors.New("revoked") }}},
			{name: "slack", adapter: runner{run: func(ctx context.Context) error { <-ctx.Done(); return nil }}},
		})
		if err != nil || time.Since(began) != time.Hour || !strings.Contains(logged.String(), "platform=discord error=revoked") {
			t.Errorf("got %v after %v, with the log %q", err, time.Since(began), logged.String())
		}
	})
}

func TestShutdownDoesNotWaitForHungWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		began := time.Now()
		err := withGrace(ctx, slog.New(slog.DiscardHandler), func() error {
			<-t.Context().Done()
			return nil
		})
		if took := time.Since(began); err != nil || took < 7*time.Second || took >= 8*time.Second {
			t.Errorf("got %v after %v", err, took)
		}
	})
}
