// Package link keeps an adapter connected to its platform and reports how it stands.
package link

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"puzzlebot/adapters"
	"puzzlebot/adapters/internal/retry"
)

// Pacing spaces the attempts to connect.
type Pacing struct {
	// First is the pause after one failure. It doubles up to Cap, with jitter.
	First, Cap time.Duration
	// Stable is how long a connection must last for earlier failures to be
	// forgotten, and for the next attempt to follow with no pause.
	Stable time.Duration
}

// DefaultPacing is the pacing for a real platform.
func DefaultPacing() Pacing {
	return Pacing{First: 500 * time.Millisecond, Cap: 30 * time.Second, Stable: 30 * time.Second}
}

// Fatal marks a failure that no new attempt can mend. Its text should name the
// setting at fault and the remedy.
func Fatal(err error) error { return &fatalError{err} }

type fatalError struct{ error }

func (e *fatalError) Unwrap() error { return e.error }

// A Link is one platform's connection over time.
type Link struct {
	pacing     Pacing
	log        *slog.Logger
	reconnects prometheus.Counter

	mu    sync.Mutex
	state adapters.State
	since time.Time
}

// New returns a Link that is Connecting.
func New(platform string, host adapters.Host, pacing Pacing) *Link {
	l := &Link{pacing: pacing, log: host.Log.With("platform", platform), state: adapters.Connecting}
	metrics := promauto.With(host.Metrics)
	labels := prometheus.Labels{"platform": platform}
	l.reconnects = metrics.NewCounter(prometheus.CounterOpts{
		Name: "puzzlebot_reconnects_total", Help: "Attempts to connect after the first.", ConstLabels: labels,
	})
	metrics.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "puzzlebot_connected", Help: "1 while the platform is connected.", ConstLabels: labels,
	}, func() float64 {
		if l.State() == adapters.Connected {
			return 1
		}
		return 0
	})
	return l
}

// State is safe to call at any time.
func (l *Link) State() adapters.State {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.state
}

// Up records that the attempt under way has connected.
func (l *Link) Up() {
	l.enter(adapters.Connected)
	l.log.Info("connected")
}

// enter changes the state and returns how long the link had been connected.
func (l *Link) enter(state adapters.State) (uptime time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.state == adapters.Connected {
		uptime = time.Since(l.since)
	}
	l.state = state
	l.since = time.Now()
	return uptime
}

// Keep calls connect again and again. Each call makes one connection, calls
// Up, and returns why it ended, free of secrets. Keep returns the first Fatal
// error, or nil once ctx ends.
func (l *Link) Keep(ctx context.Context, connect func(context.Context) error) error {
	defer l.enter(adapters.Stopped)
	pauses := backoff.ExponentialBackOff{
		InitialInterval: l.pacing.First, MaxInterval: l.pacing.Cap, Multiplier: 2, RandomizationFactor: 0.5,
	}
	for {
		err := connect(ctx)
		if _, fatal := errors.AsType[*fatalError](err); fatal {
			return err
		}
		if ctx.Err() != nil {
			return nil
		}
		// Both platforms end healthy connections every few hours.
		level := slog.LevelInfo
		var pause time.Duration
		uptime := l.enter(adapters.Connecting)
		if uptime >= l.pacing.Stable {
			pauses.Reset()
		} else {
			level = slog.LevelWarn
			pause = pauses.NextBackOff()
		}
		l.log.Log(ctx, level, "reconnecting", "cause", err, "in", pause.Round(time.Millisecond).String())
		if !retry.Sleep(ctx, pause) {
			return nil
		}
		l.reconnects.Inc()
	}
}
