package discord

import (
	"cmp"
	"context"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"puzzlebot/adapters/discord/internal/rest"
	"puzzlebot/adapters/internal/dispatch"
	"puzzlebot/bot/chat"
	"puzzlebot/solver/phrase"
)

// A messageResponder answers a mention, a direct message or a post of the bot's.
type messageResponder struct {
	place
	question string
	asReply  bool
	answer   string // the ID of what Send posted
}

// Defer does nothing, since a message has no deadline.
func (r *messageResponder) Defer(context.Context) error { return nil }

func (r *messageResponder) Send(ctx context.Context, reply chat.Reply) error {
	if reply.Silent() {
		return nil
	}
	return r.reportForbidden(r.show(reply, func(m rest.Message) error { return r.post(ctx, r.question, m) }))
}

func (r *messageResponder) post(ctx context.Context, nonce string, m rest.Message) error {
	if r.asReply {
		m.Reference = (&discordgo.Message{ID: r.question, ChannelID: r.channel}).SoftReference()
	}
	id, err := r.api.Post(ctx, r.channel, nonce, m)
	r.answer = cmp.Or(id, r.answer)
	if !r.asReply {
		return err
	}
	switch rest.Code(err) {
	case discordgo.ErrCodeCannotReplyWithoutPermissionToReadMessageHistory:
		const remedy = "give the bot the Read Message History permission in this channel"
		r.warnings.Once(r.channel, "may not answer as a reply", "channel", r.channel, "remedy", remedy)
	case discordgo.ErrCodeUnknownMessage, discordgo.ErrCodeInvalidFormBody:
		// The question cannot be replied to.
	default:
		return err
	}
	r.asReply = false
	m.Reference = nil
	return r.post(ctx, nonce, m)
}

func (r *messageResponder) Revise(ctx context.Context, reply chat.Reply) error {
	return r.reportForbidden(r.show(reply, func(m rest.Message) error {
		err := r.api.Edit(ctx, r.channel, r.answer, m)
		if rest.Code(err) != discordgo.ErrCodeUnknownMessage {
			return err
		}
		// The answer was deleted. Its own nonce would bring back the deleted message.
		return r.post(ctx, r.answer, m)
	}))
}

func (r *messageResponder) reportForbidden(err error) error {
	if rest.Status(err) != http.StatusForbidden {
		return err
	}
	r.warnings.Once(r.channel, "may not write in a channel", "channel", r.channel, "remedy", writeRemedy, "error", err)
	return dispatch.ErrReported
}

// A withheldResponder says how to ask, whatever the bot made of the empty text.
// Discord withholds the text of a message that mentions the bot's role, which has
// the bot's name and is easily picked instead of it.
type withheldResponder struct{ *messageResponder }

func (r withheldResponder) Send(ctx context.Context, _ chat.Reply) error {
	return r.messageResponder.Send(ctx, chat.Reply{
		Headline: r.say(phrase.New("Discord did not show me that message")),
		Block:    "/puzzle 1 0 3/4 2 5/7 8 6",
		Text:     r.say(phrase.New("Use the command, or mention me with your board. In the list that @ opens, pick the app, not the role of the same name.")),
	})
}
