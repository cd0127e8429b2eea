package link

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil"

	"puzzlebot/adapters"
)

func newTestLink() *Link {
	return New("test", adapters.Host{Log: slog.New(slog.DiscardHandler)}, DefaultPacing())
}

func TestConnectionsThatDropAtOnceBackOffToACap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		l := newTestLink()
		attempts := 0
		last := time.Now()
		err := l.Keep(ctx, func(context.Context) error {
			if pause := time.Since(last); attempts > 0 && (pause < 250*time.Millisecond || pause > 46*time.Second) {
				t.Errorf("a pause of %s", pause)
			}
			attempts++
			last = time.Now()
			l.Up()
			return io.EOF
		})
		if err != nil || attempts > 180 || testutil.ToFloat64(l.reconnects) != float64(attempts-1) {
			t.Errorf("%v after %d attempts", err, attempts)
		}
	})
}

func TestAStableConnectionIsRenewedAtOnceAndAFatalFaultStops(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newTestLink()
		start := time.Now()
		revoked := errors.New("revoked")
		err := l.Keep(t.Context(), func(context.Context) error {
			if l.State() != adapters.Connecting {
				t.Errorf("%s before connecting", l.State())
			}
			if time.Since(start) > 0 {
				return Fatal(revoked)
			}
			if l.Up(); l.State() != adapters.Connected {
				t.Errorf("%s when up", l.State())
			}
			<-time.After(time.Hour)
			return io.EOF
		})
		if !errors.Is(err, revoked) || time.Since(start) != time.Hour || l.State() != adapters.Stopped {
			t.Errorf("%v after %s, %s", err, time.Since(start), l.State())
		}
	})
}
