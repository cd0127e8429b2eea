package bot

import (
	"context"
	"sync"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/daily"
)

// A Noticeboard is a channel that gets a post each day.
type Noticeboard struct {
	// Platform and Channel are named as in a Request.
	Platform, Channel string
	// Community returns the server or workspace that a channel belongs to.
	Community func(ctx context.Context, channel string) (string, error)
	// Post shows reply in a channel. The key is the same for every try at one
	// channel's day, for platforms that can refuse a duplicate.
	Post func(ctx context.Context, channel, key string, reply chat.Reply) error
}

// Announce posts each day's board to each noticeboard: when the day turns, or
// as soon after as it can. Processes that share a store post once between
// them. It returns within three seconds of the end of ctx, or at once if there
// is no store or no noticeboard.
//
// With Options.Settings, the noticeboards are defaults: a community may move
// its post to another time, zone or channel, or turn it off.
func (b *Bot) Announce(ctx context.Context, noticeboards ...Noticeboard) {
	if b.daily.Games.Store == nil {
		return
	}
	var channels sync.WaitGroup
	for _, n := range noticeboards {
		channels.Go(func() {
			b.daily.Games.PostInHosted(ctx, daily.Channel{Platform: n.Platform, ID: n.Channel}, n.Community, b.daily.Sender(n.Post))
		})
	}
	channels.Wait()
}

// AnnounceOn is Announce for the channels that a platform's communities choose
// in chat, with post as in a Noticeboard. It calls post for at most 16 at once,
// and leaves the pace to it. It first reloads the settings, so a process that
// takes a platform over should begin it anew.
func (b *Bot) AnnounceOn(ctx context.Context, platform string, post func(ctx context.Context, channel, key string, reply chat.Reply) error) {
	if b.daily.Games.Store != nil {
		b.daily.AnnounceOn(ctx, platform, post)
	}
}
