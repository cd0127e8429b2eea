package discord

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/bwmarrin/discordgo"

	"puzzlebot/adapters/discord/internal/rest"
	"puzzlebot/adapters/internal/dispatch"
	"puzzlebot/adapters/internal/upload"
	"puzzlebot/bot/chat"
	"puzzlebot/solver/phrase"
)

// original is the message that a callback made or, for a press, updates.
const original = "@original"

// An interactionResponder answers a command, a press or a form.
type interactionResponder struct {
	place
	interaction                   *discordgo.Interaction
	press, fromPrivate, mayAttach bool
	received                      time.Time

	deferred bool
	lost     bool // it has expired, or another program has answered it
	// thinking is set while a deferral stands as a message, whose visibility is
	// fixed as thinkingPrivately says.
	thinking, thinkingPrivately bool
	answer                      string // the ID of what Send showed
}

// Defer shows nothing for a press. Otherwise it guesses that the answer will be
// for the channel, unless it is to a form that was opened from a private message.
func (r *interactionResponder) Defer(ctx context.Context) error {
	switch {
	case r.deferred:
		return nil
	case r.press:
		r.deferred = true
		return r.ignoreUnconfirmed(r.acknowledge(ctx, discordgo.InteractionResponseDeferredMessageUpdate, nil))
	default:
		return r.showThinking(ctx, r.fromPrivate)
	}
}

// ignoreUnconfirmed takes an acknowledgement that may have arrived for one that has.
// It is too late for another, and the edit that follows will tell.
func (r *interactionResponder) ignoreUnconfirmed(err error) error {
	if !errors.Is(err, rest.ErrUnconfirmed) {
		return err
	}
	r.log.Warn("Discord was slow to confirm an acknowledgement", "channel", r.channel, "error", err)
	return nil
}

// SearchContext ends a search while the token can still show how far it got.
func (r *interactionResponder) SearchContext(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithDeadline(ctx, r.received.Add(r.timings.search))
}

func (r *interactionResponder) showThinking(ctx context.Context, private bool) error {
	r.deferred = true
	r.thinking = true
	r.thinkingPrivately = private
	var data *discordgo.InteractionResponseData
	if private {
		data = &discordgo.InteractionResponseData{Flags: discordgo.MessageFlagsEphemeral}
	}
	err := r.acknowledge(ctx, discordgo.InteractionResponseDeferredChannelMessageWithSource, data)
	return r.ignoreUnconfirmed(err)
}

func (r *interactionResponder) Send(ctx context.Context, reply chat.Reply) error {
	if r.lost {
		return dispatch.ErrReported
	}
	if reply.Form != nil && r.press && !r.deferred {
		return r.openForm(ctx, *reply.Form)
	}
	if reply.Silent() {
		return r.showNothing(ctx)
	}
	if !r.deferred && upload.In(reply) && r.mayAttach {
		if err := r.deferForUpload(ctx, reply); err != nil {
			return err
		}
	}
	if r.thinking && r.thinkingPrivately != reply.Private {
		if err := r.removeDeferral(ctx); err != nil {
			return err
		}
	}
	err := r.showIfAllowed(reply, func(m rest.Message) error { return r.deliver(ctx, m, reply) })
	if reply.Later != nil {
		return r.ignoreUnconfirmed(err)
	}
	return err
}

// deferForUpload acknowledges first, since an upload could miss the deadline.
func (r *interactionResponder) deferForUpload(ctx context.Context, reply chat.Reply) error {
	if r.press && reply.Replace {
		return r.Defer(ctx)
	}
	return r.showThinking(ctx, reply.Private)
}

func (r *interactionResponder) Revise(ctx context.Context, reply chat.Reply) error {
	edit := func(m rest.Message) error { return r.api.EditResponse(ctx, r.interaction, r.answer, m) }
	return r.showIfAllowed(reply, edit)
}

func (r *interactionResponder) showIfAllowed(reply chat.Reply, send func(rest.Message) error) error {
	if upload.In(reply) && !r.mayAttach {
		return r.showWithoutPermission(reply, send)
	}
	return r.show(reply, send)
}

func (r *interactionResponder) showNothing(ctx context.Context) error {
	err := r.Defer(ctx)
	if err == nil && r.thinking {
		err = r.removeDeferral(ctx)
	}
	return err
}

func (r *interactionResponder) deliver(ctx context.Context, m rest.Message, reply chat.Reply) (err error) {
	r.answer = original
	replace := r.press && reply.Replace
	if r.thinking || r.deferred && replace {
		return r.api.EditResponse(ctx, r.interaction, original, m)
	}
	if replace {
		return r.acknowledge(ctx, discordgo.InteractionResponseUpdateMessage, callbackData(m))
	}
	if reply.Private {
		m.Flags = discordgo.MessageFlagsEphemeral
	}
	if !r.deferred {
		return r.acknowledge(ctx, discordgo.InteractionResponseChannelMessageWithSource, callbackData(m))
	}
	r.answer, err = r.api.FollowUp(ctx, r.interaction, m)
	return err
}

// callbackData is a message without its file.
func callbackData(m rest.Message) *discordgo.InteractionResponseData {
	return &discordgo.InteractionResponseData{
		Content: m.Content, Components: m.Components, AllowedMentions: &m.AllowedMentions, Flags: m.Flags,
		Attachments: &[]*discordgo.MessageAttachment{},
	}
}

// removeDeferral must come before a follow-up, which Discord would otherwise make an
// edit of it, and so would show a private reply to the whole channel.
func (r *interactionResponder) removeDeferral(ctx context.Context) error {
	err := r.api.DeleteResponse(ctx, r.interaction)
	if err != nil && rest.Code(err) != discordgo.ErrCodeUnknownMessage {
		notice := render(chat.Reply{Headline: r.say(phrase.New("Answered privately"))}, "")
		if err := r.api.EditResponse(ctx, r.interaction, original, notice); err != nil {
			return err
		}
	}
	r.thinking = false
	return nil
}

func (r *interactionResponder) acknowledge(
	ctx context.Context, kind discordgo.InteractionResponseType, data *discordgo.InteractionResponseData,
) error {
	ctx, cancel := context.WithDeadline(ctx, r.received.Add(discordgo.InteractionDeadline))
	defer cancel()
	err := r.api.Respond(ctx, r.interaction, &discordgo.InteractionResponse{Type: kind, Data: data}, r.timings.callback)
	if errors.Is(err, rest.ErrUnconfirmed) {
		return err
	}
	switch rest.Code(err) {
	case discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged:
		r.lost = true
		r.warnings.Once("", "another program answered first", "remedy", "run only one program with this DISCORD_TOKEN")
		return dispatch.ErrReported
	case discordgo.ErrCodeUnknownInteraction:
		r.lost = true
		return fmt.Errorf("the acknowledgement missed Discord's 3 s deadline: %w", err)
	default:
		return err
	}
}
