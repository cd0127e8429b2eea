package chat

import "context"

// A Sender posts in a platform's channels without being asked. Post and Edit fail with a *PostError.
type Sender interface {
	// Community returns the server or workspace that a channel belongs to.
	Community(ctx context.Context, channel string) (string, error)
	// Post shows reply, which has no Image or File, and returns the message's ID.
	// The bot makes at most 16 posts at once, and leaves their pace to the Sender.
	Post(ctx context.Context, to Destination, reply Reply) (id string, err error)
	// Edit puts reply in the place of a post, and never makes a new message. An edit
	// can wait, so it is RateLimited rather than spend calls that answers need.
	Edit(ctx context.Context, channel, id string, reply Reply) error
}

// A Destination says where a post goes.
type Destination struct {
	Channel string
	// Key is the same for every try at one post, for platforms that can refuse a duplicate.
	Key string
	// Under is the ID of an earlier post that this one answers, if any. Where
	// that cannot be answered, as when it has been deleted, the post stands alone.
	Under string
}
