package slack

import (
	"context"
	"errors"
	"slices"
	"strings"

	"puzzlebot/adapters/internal/dispatch"
	"puzzlebot/bot"
)

// A responder carries the answer to one question.
type responder struct {
	adapter *Adapter
	origin
	receipt *receipt
	hook    hook
	// editing is the message that the next reply takes the place of, if any.
	editing *target
}

// Defer only acknowledges, which leaves open who will see the answer.
func (r *responder) Defer(context.Context) error {
	r.receipt.send()
	return nil
}

// Send answers a command within its acknowledgement where it can. That takes no
// request and works in any channel, but such a message cannot be edited later
// or be given an image.
func (r *responder) Send(ctx context.Context, reply bot.Reply) error {
	final := !reply.Silent() && reply.Later == nil && reply.Image == nil
	if final && r.receipt != nil && r.receipt.sendWith(render(reply).shownTo(reply.Private)) {
		return nil
	}
	r.receipt.send()
	if reply.Replace && r.pressed != nil && (!reply.Private || r.pressed.ephemeral || isDirect(r.channel)) {
		r.editing = r.pressed
	}
	return r.answer(ctx, reply)
}

// Revise follows what Send showed with a new message where Slack offers no way
// to edit it: replace_original at a response URL edits only a pressed message.
func (r *responder) Revise(ctx context.Context, reply bot.Reply) error {
	return r.answer(ctx, reply)
}

func (r *responder) answer(ctx context.Context, reply bot.Reply) error {
	if reply.Silent() {
		return nil
	}
	err := r.show(ctx, reply)
	if errors.Is(err, errInDoubt) {
		r.admitDoubt(ctx, reply)
	}
	if r.warn(err) {
		return dispatch.ErrReported
	}
	return err
}

// admitDoubt gives the asker alone an answer that the channel may not have had.
// An edit, a search or a keypad would mislead as a second copy, so gets a note.
func (r *responder) admitDoubt(ctx context.Context, reply bot.Reply) {
	if r.editing != nil || reply.Later != nil || len(reply.Buttons) > 1 {
		reply = bot.Reply{Headline: "Slack did not confirm my answer", Text: "If you do not see it, please ask again."}
	} else {
		reply = remarking(reply, "Slack did not confirm my answer, so this copy is for you alone.")
	}
	_ = r.deliver(ctx, render(reply), r.respondPrivately, r.postPrivately) // the first failure is the one to log
}

func remarking(reply bot.Reply, remark string) bot.Reply {
	reply.Text = strings.TrimLeft(reply.Text+"\n"+remark, "\n")
	return reply
}

// warn logs the remedy for a standing problem, and reports whether err is one.
func (r *responder) warn(err error) bool {
	remedy := remedyFor(err)
	if remedy != "" {
		r.adapter.warnOnce(r.channel+remedy, "cannot post in a channel", "channel", r.channel, "error", err, "remedy", remedy)
	}
	return remedy != ""
}

// show delivers a reply by the best route that works.
func (r *responder) show(ctx context.Context, reply bot.Reply) error {
	if reply.Image != nil {
		var err error
		if reply, err = r.showImage(ctx, reply); reply.Image != nil {
			return err
		}
	}
	return r.deliver(ctx, render(reply), r.routes(reply)...)
}

// private reports whether a reply is for the asker's eyes only, as is any that
// takes the place of an ephemeral message.
func (r *responder) private(reply bot.Reply) bool {
	return reply.Private && !r.open || r.editing != nil && r.editing.ephemeral
}

// routes lists the ways to show a reply, best first.
func (r *responder) routes(reply bot.Reply) []route {
	var routes []route
	switch {
	case r.private(reply):
		routes = []route{r.respondPrivately, r.postPrivately}
	case reply.Later != nil:
		// Only a post can be edited, though it needs the bot to be in the channel.
		routes = []route{r.post, r.respond, r.postPrivately}
	default:
		routes = []route{r.respond, r.post, r.postPrivately}
	}
	if r.editing != nil {
		// A new message remains for when the old one has been deleted.
		routes = slices.Insert(routes, 0, r.replace, r.update)
	}
	return routes
}

// deliver takes each route in turn while it is certain that nothing has been shown.
func (r *responder) deliver(ctx context.Context, m message, routes ...route) error {
	var first error
	for _, send := range routes {
		err := send(ctx, m)
		switch {
		case errors.Is(err, errNoRoute):
			continue
		case err == nil && r.open:
			r.warn(first) // the asker was answered, but the channel was not
			return nil
		case err == nil || errors.Is(err, errInDoubt):
			return err
		case first == nil:
			first = err
		}
	}
	if first == nil {
		return errNoRoute
	}
	return first
}
