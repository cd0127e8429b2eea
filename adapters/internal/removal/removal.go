// Package removal tells the host that the bot has been removed from a community.
package removal

import (
	"context"
	"time"

	"puzzlebot/adapters"
	"puzzlebot/adapters/internal/retry"
	"puzzlebot/bot"
)

// retryPolicy goes on for some hours, since a platform tells of a removal only once.
func retryPolicy(timeout time.Duration) retry.Policy {
	return retry.Policy{Tries: 1000, Timeout: timeout, Pause: time.Second}
}

// Report calls host.Leave until it succeeds or ctx ends. It makes one attempt even after that.
func Report(ctx context.Context, host adapters.Host, platform, community string) {
	if host.Leave == nil || community == "" {
		return
	}
	const timeout = 5 * time.Second
	err := retryPolicy(timeout).Do(ctx, func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
		defer cancel()
		return retry.Again(host.Leave(ctx, platform, community), 0)
	})
	if err != nil {
		host.Log.Warn("could not delete the settings of a community that removed the bot",
			"platform", platform, "community", community, "error", err)
	}
}

// Reconcile calls host.Reconcile until it succeeds or ctx ends. The next start does what is left.
func Reconcile(ctx context.Context, host adapters.Host, roster bot.Roster) {
	if host.Reconcile == nil {
		return
	}
	err := retryPolicy(time.Minute).Do(ctx, func(ctx context.Context) error {
		return retry.Again(host.Reconcile(ctx, roster), 0)
	})
	if err != nil && ctx.Err() == nil {
		host.Log.Warn("could not look for communities that removed the bot", "platform", roster.Platform, "error", err)
	}
}
