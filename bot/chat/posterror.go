package chat

import "errors"

// A PostError is how a Sender fails.
type PostError struct {
	// Cause may be told in chat, while Err is for the log.
	Cause Cause
	Err   error
}

func (e *PostError) Error() string { return e.Err.Error() }
func (e *PostError) Unwrap() error { return e.Err }

// A Cause is why a platform did not take a post.
type Cause int

// The causes, each of which has its own remedy or none.
const (
	UnknownCause    Cause = iota
	NotInvited            // the bot is not a member of the channel
	Forbidden             // the bot lacks a permission there
	ChannelGone           // it was deleted, or is hidden from the bot
	ChannelArchived       // or locked
	WrongChannel          // it is of a kind that takes no messages
	RateLimited           // the bot has sent too much
	Unreachable           // the platform, or the way to it, is down
	Unconfirmed           // the post may have been made, so a repeat might show it twice
	MessageGone           // the post to be edited was deleted
)

// CauseOf returns that of the PostError in err, or else UnknownCause.
func CauseOf(err error) Cause {
	if failure, ok := errors.AsType[*PostError](err); ok {
		return failure.Cause
	}
	return UnknownCause
}
