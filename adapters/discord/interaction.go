package discord

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"

	"puzzlebot/adapters/discord/internal/rest"
	"puzzlebot/adapters/internal/dispatch"
	"puzzlebot/bot"
)

const (
	// original is the message that a callback made or, for a press, updates.
	original = "@original"
	// quickUpload is the largest image sent within the deadline for acknowledging.
	quickUpload = 128 << 10
)

// An interactionResponder answers a command or a press.
type interactionResponder struct {
	*Adapter
	id, secret, appID, channel string
	press, mayAttach           bool
	deadline                   time.Time

	deferred bool
	taken    bool // by another program, whose answer must be left alone
	// thinking is set while a deferral stands as a message, whose visibility is
	// fixed as thinkingPrivately says.
	thinking, thinkingPrivately bool
	answer                      string // the ID of what Send showed
}

type callback struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data any                               `json:"data,omitempty"`
}

// Defer shows nothing for a press. For a command it guesses that the answer will
// be for the channel.
func (r *interactionResponder) Defer(ctx context.Context) error {
	// Even if the call fails it may have arrived, and it is too late for another.
	r.deferred = true
	if r.press {
		return r.acknowledge(ctx, callback{Type: discordgo.InteractionResponseDeferredMessageUpdate}, nil)
	}
	return r.think(ctx, false)
}

func (r *interactionResponder) think(ctx context.Context, private bool) error {
	r.deferred, r.thinking, r.thinkingPrivately = true, true, private
	body := callback{Type: discordgo.InteractionResponseDeferredChannelMessageWithSource}
	if private {
		body.Data = struct {
			Flags discordgo.MessageFlags `json:"flags"`
		}{discordgo.MessageFlagsEphemeral}
	}
	return r.acknowledge(ctx, body, nil)
}

func (r *interactionResponder) Send(ctx context.Context, reply bot.Reply) error {
	if r.taken {
		return dispatch.ErrReported
	}
	if reply.Silent() {
		return r.showNothing(ctx)
	}
	if !r.deferred && reply.Image != nil && len(reply.Image.Data) > quickUpload {
		if err := r.think(ctx, reply.Private); err != nil {
			return err
		}
	}
	if r.thinking && r.thinkingPrivately != reply.Private {
		if err := r.withdraw(ctx); err != nil {
			return err
		}
	}
	return r.showIfAllowed(reply, func(d draft) error { return r.deliver(ctx, d, reply) })
}

func (r *interactionResponder) Revise(ctx context.Context, reply bot.Reply) error {
	return r.showIfAllowed(reply, func(d draft) error { return r.edit(ctx, r.answer, d) })
}

func (r *interactionResponder) showIfAllowed(reply bot.Reply, send func(draft) error) error {
	if reply.Image != nil && !r.mayAttach {
		return r.showWithoutImage(r.channel, reply, send)
	}
	return r.show(r.channel, reply, send)
}

func (r *interactionResponder) showNothing(ctx context.Context) (err error) {
	if !r.deferred {
		err = r.Defer(ctx)
	}
	if err == nil && r.thinking {
		err = r.withdraw(ctx)
	}
	return err
}

func (r *interactionResponder) deliver(ctx context.Context, d draft, reply bot.Reply) error {
	r.answer = original
	replace := r.press && reply.Replace
	if r.thinking || r.deferred && replace {
		return r.edit(ctx, original, d)
	}
	if replace {
		return r.acknowledge(ctx, callback{discordgo.InteractionResponseUpdateMessage, d}, d.image)
	}
	if reply.Private {
		d.Flags = discordgo.MessageFlagsEphemeral
	}
	if !r.deferred {
		return r.acknowledge(ctx, callback{discordgo.InteractionResponseChannelMessageWithSource, d}, d.image)
	}
	var followUp sent
	err := r.webhook(ctx, rest.Call{Method: http.MethodPost, Body: d, Image: d.image, Result: &followUp, Unrepeatable: true})
	r.answer = followUp.ID
	return err
}

// withdraw clears a deferral away. While it stands, Discord makes a follow-up an
// edit of it, and so would show a private reply to the whole channel.
func (r *interactionResponder) withdraw(ctx context.Context) error {
	err := r.webhook(ctx, rest.Call{Method: http.MethodDelete, Path: "/messages/" + original})
	if err != nil && rest.Code(err) != discordgo.ErrCodeUnknownMessage {
		if err := r.edit(ctx, original, render(bot.Reply{Headline: "Answered privately"}, "")); err != nil {
			return err
		}
	}
	r.thinking = false
	return nil
}

func (r *interactionResponder) edit(ctx context.Context, message string, d draft) error {
	return r.webhook(ctx, rest.Call{Method: http.MethodPatch, Path: "/messages/" + message, Body: d, Image: d.image})
}

func (r *interactionResponder) webhook(ctx context.Context, call rest.Call) error {
	call.Path, call.Interaction = "/webhooks/"+r.appID+"/"+r.secret+call.Path, r.secret
	return r.api.Do(ctx, call)
}

func (r *interactionResponder) acknowledge(ctx context.Context, body callback, image *bot.Image) error {
	ctx, cancel := context.WithDeadline(ctx, r.deadline)
	defer cancel()
	err := r.api.Do(ctx, rest.Call{
		Method: http.MethodPost, Path: "/interactions/" + r.id + "/" + r.secret + "/callback",
		Body: body, Image: image, Interaction: r.secret, Timeout: r.timings.callback,
	})
	switch rest.Code(err) {
	case discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged:
		r.taken = true
		r.warnOnce("another program answered first", "", "run only one program with this DISCORD_TOKEN")
		return dispatch.ErrReported
	case discordgo.ErrCodeUnknownInteraction:
		return fmt.Errorf("the acknowledgement missed Discord's 3 s deadline: %w", err)
	default:
		return err
	}
}
