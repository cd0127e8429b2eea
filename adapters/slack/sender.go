package slack

import (
	"context"
	"errors"
	"fmt"

	"puzzlebot/bot/chat"
)

// postEditsPerMinute leaves most of the workspace's 50 calls of chat.update to answers.
const postEditsPerMinute = 20

var errEditsSpent = errors.New("chat.update: too many posts have been edited this minute")

// Community returns the ID of the workspace, which is the same for every channel.
func (a *Adapter) Community(ctx context.Context, _ string) (string, error) {
	if self := a.self.Load(); self != nil {
		return self.team, nil
	}
	self, err := a.web.identify(ctx)
	return self.team, err
}

// Post puts a reply in a channel unasked. Slack has no use for the key, so a post that may
// have landed is chat.Unconfirmed. One in a thread is not sent to the channel too, since that
// copy can have no buttons.
func (a *Adapter) Post(ctx context.Context, to chat.Destination, reply chat.Reply) (id string, err error) {
	m := render(reply)
	m.Thread = to.Under
	id, err = a.web.post(ctx, to.Channel, m)
	if errors.Is(err, errUnconfirmed) {
		a.log.Warn("a post may not have arrived, and is not repeated", "channel", to.Channel, "error", err)
		return "", &chat.PostError{Cause: chat.Unconfirmed, Err: err}
	}
	return id, postError(to.Channel, err)
}

// Edit replaces a message that Post made.
func (a *Adapter) Edit(ctx context.Context, channel, id string, reply chat.Reply) error {
	if !a.postEdits.allow() {
		return &chat.PostError{Cause: chat.RateLimited, Err: errEditsSpent}
	}
	err := a.web.update(ctx, channel, id, render(reply))
	if err != nil {
		a.postEdits.failed(err)
	}
	return postError(channel, err)
}

// postError adds the cause and any remedy to an error, if there is one.
func postError(channel string, err error) error {
	if err == nil {
		return nil
	}
	if remedy := remedyFor(codeOf(err)); remedy != "" {
		err = fmt.Errorf("cannot post in %s: %w; %s", channel, err, remedy)
	}
	return &chat.PostError{Cause: causeOf(err), Err: err}
}
