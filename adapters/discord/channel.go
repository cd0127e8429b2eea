package discord

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/http"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"puzzlebot/adapters/discord/internal/gateway"
	"puzzlebot/adapters/discord/internal/rest"
	"puzzlebot/adapters/internal/dispatch"
	"puzzlebot/bot"
)

const (
	writeRemedy = "give the bot the View Channel, Send Messages and Send Messages in Threads permissions in this channel"
	idRemedy    = "put in PUZZLEBOT_DAILY_CHANNELS the number that Copy Channel ID gives, with Developer Mode on"
	maxNonce    = 25
)

// Community returns the ID of the server that a channel is in.
func (a *Adapter) Community(ctx context.Context, channel string) (string, error) {
	var found struct {
		GuildID string `json:"guild_id"`
	}
	err := a.inChannel(ctx, channel, func(ctx context.Context) error {
		return a.api.Get(ctx, "/channels/"+channel, &found)
	})
	return found.GuildID, err
}

// Post shows a reply in a channel unasked. For some minutes, Discord drops
// another post there with the same key.
func (a *Adapter) Post(ctx context.Context, channel, key string, reply bot.Reply) error {
	digest := sha256.Sum256([]byte(channel + " " + key))
	nonce := hex.EncodeToString(digest[:])[:maxNonce]
	return a.inChannel(ctx, channel, func(ctx context.Context) error {
		return a.show(channel, reply, func(d draft) error {
			_, err := a.create(ctx, channel, nonce, d)
			return err
		})
	})
}

// inChannel does an errand in a channel that the operator named, and adds the
// remedy to its failure.
func (a *Adapter) inChannel(ctx context.Context, channel string, errand func(context.Context) error) error {
	if _, err := strconv.ParseUint(channel, 10, 64); err != nil {
		return fmt.Errorf("%q is not a Discord channel ID: %s", channel, idRemedy)
	}
	ctx, cancel := context.WithTimeout(ctx, a.timings.errand)
	defer cancel()
	err := errand(ctx)
	switch rest.Status(err) {
	case http.StatusUnauthorized:
		return gateway.ErrToken
	case http.StatusForbidden:
		return fmt.Errorf("%w: invite the bot to the server, and %s", err, writeRemedy)
	case http.StatusNotFound:
		return fmt.Errorf("%w: %s", err, idRemedy)
	default:
		return err
	}
}

// create posts a message and returns its ID. The nonce makes a retry safe.
func (a *Adapter) create(ctx context.Context, channel, nonce string, d draft) (string, error) {
	d.Nonce, d.EnforceNonce = nonce, true
	var created sent
	err := a.api.Do(ctx, rest.Call{
		Method: http.MethodPost, Path: "/channels/" + channel + "/messages", Body: d, Image: d.image, Result: &created,
	})
	return created.ID, err
}

// A messageResponder answers a mention or a direct message.
type messageResponder struct {
	*Adapter
	channel, question string
	asReply           bool
	answer            string // the ID of what Send posted
}

// Defer does nothing, since a message has no deadline.
func (r *messageResponder) Defer(context.Context) error { return nil }

func (r *messageResponder) Send(ctx context.Context, reply bot.Reply) error {
	if reply.Silent() {
		return nil
	}
	return r.reportForbidden(r.show(r.channel, reply, func(d draft) error { return r.post(ctx, d) }))
}

func (r *messageResponder) post(ctx context.Context, d draft) (err error) {
	if r.asReply {
		d.Reference = (&discordgo.Message{ID: r.question, ChannelID: r.channel}).SoftReference()
	}
	r.answer, err = r.create(ctx, r.channel, r.question, d)
	if !r.asReply {
		return err
	}
	switch rest.Code(err) {
	case discordgo.ErrCodeCannotReplyWithoutPermissionToReadMessageHistory:
		r.warnOnce("may not answer as a reply", r.channel, "give the bot the Read Message History permission in this channel")
	case discordgo.ErrCodeUnknownMessage, discordgo.ErrCodeInvalidFormBody:
		// The question cannot be replied to.
	default:
		return err
	}
	r.asReply, d.Reference = false, nil
	return r.post(ctx, d)
}

func (r *messageResponder) Revise(ctx context.Context, reply bot.Reply) error {
	path := "/channels/" + r.channel + "/messages/" + r.answer
	return r.reportForbidden(r.show(r.channel, reply, func(d draft) error {
		return r.api.Do(ctx, rest.Call{Method: http.MethodPatch, Path: path, Body: d, Image: d.image})
	}))
}

func (r *messageResponder) reportForbidden(err error) error {
	if rest.Status(err) != http.StatusForbidden {
		return err
	}
	r.warnOnce("may not write in a channel", r.channel, writeRemedy, "error", err)
	return dispatch.ErrReported
}

// A withheldResponder says how to ask, whatever the bot made of the empty text.
// Discord withholds the text of a message that mentions the bot's role, which has
// the bot's name and is easily picked instead of it, or that replies to a
// command's answer.
type withheldResponder struct{ *messageResponder }

func (r withheldResponder) Send(ctx context.Context, _ bot.Reply) error {
	return r.messageResponder.Send(ctx, bot.Reply{
		Headline: "Discord did not show me that message",
		Block:    "/puzzle 1 0 3/4 2 5/7 8 6",
		Text:     "Use the command, or mention me with your board. In the list that @ opens, pick the app, not the role of the same name.",
	})
}
