package slack

import (
	"context"
	"errors"
	"fmt"

	"puzzlebot/adapters/internal/removal"
	"puzzlebot/adapters/internal/retry"
)

// noteRemoval acts on the two events that Slack sends, in either order, when the
// app is removed. The socket has a token of its own, and may stay open after them.
func (a *Adapter) noteRemoval(c callback) {
	switch c.Event.Type {
	case "app_uninstalled":
		a.removals.Go(func() { removal.Report(a.serving, a.host, platform, c.workspace()) })
	case "tokens_revoked":
		if len(c.Event.Tokens.Bot) == 0 {
			return // people's own tokens
		}
	default:
		return
	}
	a.removals.Go(func() { a.recheckToken(c.Event.Type) })
}

// recheckToken asks Slack, since the app may have been installed again already.
func (a *Adapter) recheckToken(event string) {
	err := a.web.idempotent(a.serving, func(ctx context.Context) error {
		_, err := a.web.identify(ctx)
		return err
	})
	if _, rejected := errors.AsType[*tokenError](err); rejected {
		a.web.deauthorize(fmt.Errorf("after %s, %w", event, err))
	} else if err != nil && a.serving.Err() == nil {
		a.log.Warn("could not check the bot token", "after", event, "error", err)
	}
}

// stopWhenRejected returns when ctx ends, or calls stop soon after Slack rejects
// the token. It leaves time for an app_uninstalled that is still on its way,
// without which the workspace's settings would stay.
func (a *Adapter) stopWhenRejected(ctx context.Context, stop func()) {
	select {
	case <-a.web.authorized.Done():
		retry.Sleep(ctx, a.timings.lastEvents)
		stop()
	case <-ctx.Done():
	}
}
