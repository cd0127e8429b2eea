package slack

import (
	"context"
	"errors"
	"slices"

	"github.com/cenkalti/backoff/v5"
	slackapi "github.com/slack-go/slack"

	"puzzlebot/adapters/internal/retry"
)

const (
	// maxPostAttempts bounds the repeats of a post that is missing from the history.
	maxPostAttempts = 3
	historyPage     = 100
)

var errLost = errors.New("chat.postMessage: Slack lost the message each time")

// post makes a message and returns its timestamp. After a gateway error or a
// timeout it posts again only if it can read that the first did not arrive.
func (w *web) post(ctx context.Context, channel string, m message) (string, error) {
	attempt := func() (string, error) {
		ts, err := w.postOnce(ctx, channel, m)
		if m.Thread != "" && threadIsGone(err) {
			m.Thread = ""
			ts, err = w.postOnce(ctx, channel, m)
		}
		if !errors.Is(err, errUnconfirmed) {
			return ts, backoff.Permanent(err)
		}
		if !retry.Sleep(ctx, w.timings.historyDelay) {
			return "", backoff.Permanent(err)
		}
		history := w.history(ctx, channel, m.Thread)
		if i := slices.IndexFunc(history, m.matches); i >= 0 {
			return history[i].Timestamp, nil
		}
		if len(history) == 0 {
			return "", backoff.Permanent(err)
		}
		return "", errLost
	}
	ts, err := backoff.Retry(ctx, attempt,
		backoff.WithBackOff(&backoff.ZeroBackOff{}), backoff.WithMaxTries(maxPostAttempts))
	// Retry leaves the last attempt's error marked, which would stop a caller's retries too.
	if permanent, ok := errors.AsType[*backoff.PermanentError](err); ok {
		err = permanent.Err
	}
	return ts, err
}

func threadIsGone(err error) bool {
	switch codeOf(err) {
	case "thread_not_found", "message_not_found", "invalid_thread_ts", "cannot_reply_to_message",
		"restricted_action_thread_locked", "restricted_action_non_threadable_channel":
		return true
	default:
		return false
	}
}

// history returns the latest messages of a channel or thread, or none if they
// cannot be read. The manifest's scopes reach only direct messages.
func (w *web) history(ctx context.Context, channel, thread string) []slackapi.Message {
	ctx, cancel := context.WithTimeout(ctx, w.timings.calls.Timeout)
	defer cancel()
	if thread == "" {
		page, err := w.client.GetConversationHistoryContext(ctx,
			&slackapi.GetConversationHistoryParameters{ChannelID: channel, Limit: historyPage})
		if err != nil {
			return nil
		}
		return page.Messages
	}
	// A thread is listed from its start, so only the whole of it will do.
	replies, more, _, err := w.client.GetConversationRepliesContext(ctx,
		&slackapi.GetConversationRepliesParameters{ChannelID: channel, Timestamp: thread, Limit: historyPage})
	if err != nil || more {
		return nil
	}
	return replies
}

func (m message) matches(posted slackapi.Message) bool {
	return slices.ContainsFunc(posted.Blocks.BlockSet, func(b slackapi.Block) bool { return b.ID() == m.id })
}
