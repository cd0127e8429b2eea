package main

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"puzzlebot/bot/chat"
	"puzzlebot/config"
)

// A runner is an adapter that can only run.
type runner struct {
	adapter
	run func(context.Context) error
}

func (r runner) Run(ctx context.Context) error { return r.run(ctx) }

func (runner) Post(context.Context, chat.Destination, chat.Reply) (string, error) { return "", nil }

func (runner) Edit(context.Context, string, string, chat.Reply) error { return nil }

func TestOnePlatformOutlivesAnother(t *testing.T) {
	c := newCore(config.Config{DataDir: t.TempDir()}, slog.New(slog.DiscardHandler), inChannels)
	defer c.close()
	fail := func(context.Context) error { return errors.New("revoked") }
	last := func(ctx context.Context) error {
		<-ctx.Done()
		return nil
	}
	synctest.Test(t, func(t *testing.T) {
		var logged strings.Builder
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		began := time.Now()
		err := runReplicas(ctx, slog.New(slog.NewTextHandler(&logged, nil)), []*replica{
			newReplica(platform{name: "discord", adapter: runner{run: fail}}, c),
			newReplica(platform{name: "slack", adapter: runner{run: last}}, c),
		})
		failureLogged := strings.Contains(logged.String(), "platform=discord error=revoked")
		if err != nil || time.Since(began) != time.Hour || !failureLogged {
			t.Errorf("got %v after %v, with the log %q", err, time.Since(began), logged.String())
		}
	})
}

func TestShutdownDoesNotWaitForHungWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		began := time.Now()
		err := awaitShutdown(ctx, slog.New(slog.DiscardHandler), func() error {
			<-t.Context().Done()
			return nil
		})
		if took := time.Since(began); err != nil || took < 7*time.Second || took >= 8*time.Second {
			t.Errorf("got %v after %v", err, took)
		}
	})
}
