package removal

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"puzzlebot/adapters"
)

func TestReport(t *testing.T) {
	for name, c := range map[string]struct {
		outage, stopAfter time.Duration
		left              bool
	}{
		"outlasts an outage":      {time.Hour, 2 * time.Hour, true},
		"is made while stopping":  {0, 0, true},
		"is logged when given up": {time.Hour, time.Minute, false},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				ctx, cancel := context.WithTimeout(t.Context(), c.stopAfter)
				defer cancel()
				var logged strings.Builder
				began := time.Now()
				left := false
				Report(ctx, adapters.Host{
					Log: slog.New(slog.NewTextHandler(&logged, nil)),
					Leave: func(ctx context.Context, _, _ string) error {
						left = ctx.Err() == nil && time.Since(began) >= c.outage
						if !left {
							return errors.New("down")
						}
						return nil
					},
				}, "discord", "1")
				if left != c.left || left != (logged.Len() == 0) {
					t.Errorf("left: %t, with the log %q", left, logged.String())
				}
			})
		})
	}
}
