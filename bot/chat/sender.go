package chat

import "context"

// A Sender posts in a platform's channels without being asked.
type Sender interface {
	// Community returns the server or workspace that a channel belongs to.
	Community(ctx context.Context, channel string) (string, error)
	// Post shows reply in a channel. The key is the same for every try at one
	// channel's day, for platforms that can refuse a duplicate. The bot makes at
	// most 16 posts at once, and leaves their pace to the Sender.
	Post(ctx context.Context, channel, key string, reply Reply) error
}
