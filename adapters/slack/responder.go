package slack

import (
	"context"
	"errors"
	"slices"
	"strings"

	"puzzlebot/adapters/internal/dispatch"
	"puzzlebot/adapters/internal/upload"
	"puzzlebot/bot/chat"
	"puzzlebot/solver/phrase"
)

// A responder delivers the answer to one question.
type responder struct {
	adapter *Adapter
	origin
	// asker has the parts of the request that decide its language.
	asker chat.Request
	ack   *pendingAck
	hook  hook
	// editing is the message that the next reply takes the place of, if any.
	editing    *target
	formOpened bool
}

// Defer acknowledges, which leaves open who will see the answer.
func (r *responder) Defer(ctx context.Context) error {
	r.ack.send()
	if r.wantsForm {
		r.openForm(ctx, &chat.Form{})
	}
	return nil
}

// Send answers a command within its acknowledgement where it can. That takes no
// request and works in any channel, but such a message cannot be edited later
// or follow an upload.
func (r *responder) Send(ctx context.Context, reply chat.Reply) error {
	defer func() { r.asker.Text = "" }() // a responder is kept for edits, and people's text is not
	if r.wantsForm {
		reply.Form = &chat.Form{} // the reply is for when it cannot be opened
	}
	final := !reply.Silent() && reply.Later == nil && !upload.In(reply) && reply.Form == nil
	if final && r.ack != nil {
		sent := r.ack.sendWith(render(reply).shownTo(reply.Private))
		if sent {
			return nil
		}
	}
	r.ack.send()
	if r.openForm(ctx, reply.Form) {
		return nil
	}
	if reply.Replace && r.mayReplacePressed(reply) {
		r.editing = r.pressed
	}
	return r.answer(ctx, reply)
}

// mayReplacePressed keeps a private reply out of a message that others see.
func (r *responder) mayReplacePressed(reply chat.Reply) bool {
	return r.pressed != nil && (!reply.Private || r.pressed.ephemeral || isDirect(r.channel))
}

// Revise follows what Send showed with a new message where Slack offers no way
// to edit it: replace_original at a response URL edits only a pressed message.
func (r *responder) Revise(ctx context.Context, reply chat.Reply) error {
	return r.answer(ctx, reply)
}

func (r *responder) answer(ctx context.Context, reply chat.Reply) error {
	if reply.Silent() {
		return nil
	}
	err := r.show(ctx, reply)
	if errors.Is(err, errUnconfirmed) {
		r.sendPrivateCopy(ctx, reply)
	}
	if r.warn(err) {
		return dispatch.ErrReported
	}
	return err
}

// sendPrivateCopy gives the asker alone an answer that the channel may not have had.
// An edit, a search or a keypad would mislead as a second copy, so gets a note.
func (r *responder) sendPrivateCopy(ctx context.Context, reply chat.Reply) {
	if r.editing != nil || reply.Later != nil || len(reply.Buttons) > 1 {
		reply = chat.Reply{
			Headline: r.say(phrase.New("Slack did not confirm my answer")),
			Text:     r.say(phrase.New("If you do not see it, please ask again.")),
		}
	} else {
		reply = r.withNote(reply, phrase.New("Slack did not confirm my answer, so this copy is for you alone."))
	}
	_ = r.deliver(ctx, render(reply), r.respondPrivately, r.postPrivately) // the first failure is the one to log
}

// say words one of the adapter's own sentences for the asker.
func (r *responder) say(p phrase.Phrase) string {
	return r.adapter.host.Say(r.adapter.profiles.applyTo(r.asker), p)
}

func (r *responder) withNote(reply chat.Reply, note phrase.Phrase) chat.Reply {
	reply.Text = strings.TrimLeft(reply.Text+"\n"+r.say(note), "\n")
	return reply
}

// warn logs the remedy for a standing problem, and reports whether err is one.
func (r *responder) warn(err error) bool {
	remedy := remedyFor(codeOf(err))
	if remedy != "" {
		r.adapter.warnings.Once(r.channel+remedy, "cannot post in a channel",
			"channel", r.channel, "error", err, "remedy", remedy)
	}
	return remedy != ""
}

// show delivers a reply by the best route that works.
func (r *responder) show(ctx context.Context, reply chat.Reply) error {
	if upload.In(reply) {
		var err error
		reply, err = r.showUpload(ctx, reply)
		if reply.Silent() {
			return err
		}
	}
	return r.deliver(ctx, render(reply), r.routes(reply)...)
}

// private reports whether a reply is for the asker's eyes only, as is any that
// takes the place of an ephemeral message.
func (r *responder) private(reply chat.Reply) bool {
	replacesEphemeral := r.editing != nil && r.editing.ephemeral
	return replacesEphemeral || reply.Private && !r.alwaysPublic
}

// routes lists the ways to show a reply, best first.
func (r *responder) routes(reply chat.Reply) []route {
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
		case err == nil && r.alwaysPublic:
			r.warn(first) // the asker was answered, but the channel was not
			return nil
		case err == nil || errors.Is(err, errUnconfirmed):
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
