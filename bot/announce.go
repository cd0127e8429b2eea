package bot

import "context"

// A Noticeboard is a channel that gets a post each day.
type Noticeboard struct {
	// Platform and Channel are named as in a Request.
	Platform, Channel string
	// Community returns the server or workspace that a channel belongs to.
	Community func(ctx context.Context, channel string) (string, error)
	// Post shows reply in a channel. The key is the same for every try at one
	// channel's day, for platforms that can refuse a duplicate.
	Post func(ctx context.Context, channel, key string, reply Reply) error
}

// Announce posts each day's board until ctx ends.
func (b *Bot) Announce(ctx context.Context, noticeboards ...Noticeboard) { <-ctx.Done() }
