package discord

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"puzzlebot/adapters/discord/internal/gateway"
	"puzzlebot/adapters/discord/internal/rest"
	"puzzlebot/bot/chat"
)

const (
	writeRemedy = "give the bot the View Channel, Send Messages and Send Messages in Threads permissions in this channel"
	idRemedy    = "put in PUZZLEBOT_DAILY_CHANNELS the number that Copy Channel ID gives, with Developer Mode on"
	maxNonce    = 25
	// discordgo names this code for voice channels, which now take messages.
	codeNotATextChannel = 50008
)

// Community returns the ID of the server that a channel is in.
func (a *Adapter) Community(ctx context.Context, channel string) (guild string, err error) {
	err = a.inChannel(ctx, channel, func(ctx context.Context) error {
		found, err := a.api.Channel(ctx, channel)
		if err == nil {
			guild = found.GuildID
		}
		return err
	})
	return guild, err
}

// Post shows a reply in a channel unasked. For some minutes, Discord answers
// another post there with the same key by returning the first.
func (a *Adapter) Post(ctx context.Context, to chat.Destination, reply chat.Reply) (id string, err error) {
	digest := sha256.Sum256([]byte(to.Channel + " " + to.Key))
	nonce := hex.EncodeToString(digest[:])[:maxNonce]
	r := messageResponder{
		place:    a.placeOf(chat.Request{Platform: platform, Channel: to.Channel}),
		question: to.Under,
		asReply:  to.Under != "",
	}
	err = a.unasked(ctx, to.Channel, func(ctx context.Context) error { return r.post(ctx, nonce, render(reply, "")) })
	return r.answer, err
}

// Edit replaces a message that Post made.
func (a *Adapter) Edit(ctx context.Context, channel, id string, reply chat.Reply) error {
	return a.unasked(ctx, channel, func(ctx context.Context) error {
		return a.api.EditOld(ctx, channel, id, render(reply, ""))
	})
}

// unasked is inChannel for a call that fails with a *chat.PostError.
func (a *Adapter) unasked(ctx context.Context, channel string, call func(context.Context) error) error {
	cause := chat.ChannelGone // if it is not even tried
	err := a.inChannel(ctx, channel, func(ctx context.Context) error {
		err := call(ctx)
		cause = causeOf(err)
		return err
	})
	if err != nil {
		return &chat.PostError{Cause: cause, Err: err}
	}
	return nil
}

// causeOf says why a call has failed.
func causeOf(err error) chat.Cause {
	code := rest.Code(err)
	switch code {
	case discordgo.ErrCodeMissingAccess, discordgo.ErrCodeMissingPermissions:
		return chat.Forbidden
	case discordgo.ErrCodeUnknownChannel:
		return chat.ChannelGone
	case discordgo.ErrCodeUnknownMessage:
		return chat.MessageGone
	case discordgo.ErrCodePerformedOperationOnArchivedThread, discordgo.ErrCodeThreadIsLocked:
		return chat.ChannelArchived
	case codeNotATextChannel:
		return chat.WrongChannel
	}
	status := rest.Status(err)
	// Discord gives a code when it denies access, and a proxy or a firewall does not.
	blocked := status == http.StatusForbidden && code == 0
	switch {
	case status == http.StatusTooManyRequests, errors.Is(err, rest.ErrLimited):
		return chat.RateLimited
	case status == 0, status >= http.StatusInternalServerError, blocked:
		return chat.Unreachable
	default:
		return chat.UnknownCause
	}
}

// A channelError is a failure that the operator can mend.
type channelError struct {
	cause  error
	remedy string
}

func (e *channelError) Error() string { return e.cause.Error() + ": " + e.remedy }
func (e *channelError) Unwrap() error { return e.cause }

// inChannel makes a call in a channel that the operator named, and adds the
// remedy to its failure.
func (a *Adapter) inChannel(ctx context.Context, channel string, call func(context.Context) error) error {
	if _, err := strconv.ParseUint(channel, 10, 64); err != nil {
		return &channelError{fmt.Errorf("%q is not a Discord channel ID", channel), idRemedy}
	}
	ctx, cancel := context.WithTimeout(ctx, a.timings.operation)
	defer cancel()
	err := call(ctx)
	if causeOf(err) == chat.MessageGone {
		return err
	}
	switch rest.Status(err) {
	case http.StatusUnauthorized:
		return gateway.ErrToken
	case http.StatusForbidden:
		return &channelError{err, "invite the bot to the server, and " + writeRemedy}
	case http.StatusNotFound:
		return &channelError{err, idRemedy}
	default:
		return err
	}
}
