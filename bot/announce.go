package bot

import (
	"context"

	"puzzlebot/bot/chat"
)

// Announce posts each day's board on a platform: when it is due, or as soon after
// as it can. It posts in the host's channels, unless their community has chosen
// another or none. Processes that share a store post once between them.
//
// It first reloads the settings, so a process that takes a platform over should
// begin it anew. It returns within three seconds of the end of ctx, or at once
// if there is no store.
func (b *Bot) Announce(ctx context.Context, platform string, sender chat.Sender, hostChannels []string) {
	if b.daily.Games.Store != nil {
		b.daily.Announce(ctx, platform, sender, hostChannels)
	}
}
