package discord

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/http"
	"strconv"

	"puzzlebot/adapters/discord/internal/gateway"
	"puzzlebot/adapters/discord/internal/rest"
	"puzzlebot/bot/chat"
)

const (
	writeRemedy = "give the bot the View Channel, Send Messages and Send Messages in Threads permissions in this channel"
	idRemedy    = "put in PUZZLEBOT_DAILY_CHANNELS the number that Copy Channel ID gives, with Developer Mode on"
	maxNonce    = 25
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

// Post shows a reply in a channel unasked. For some minutes, Discord drops
// another post there with the same key.
func (a *Adapter) Post(ctx context.Context, channel, key string, reply chat.Reply) error {
	digest := sha256.Sum256([]byte(channel + " " + key))
	nonce := hex.EncodeToString(digest[:])[:maxNonce]
	where := a.placeOf(chat.Request{Platform: platform, Channel: channel})
	return a.inChannel(ctx, channel, func(ctx context.Context) error {
		return where.show(reply, func(m rest.Message) error {
			_, err := a.api.Post(ctx, channel, nonce, m)
			return err
		})
	})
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
