package slack

import (
	"context"
	"errors"
)

// A route is one way to show a message. It returns errNoRoute when the question
// did not come with what it needs.
type route func(context.Context, message) error

var errNoRoute = errors.New("there is nowhere to send the answer")

// replace edits the pressed message, even an ephemeral one, and is spared the
// workspace's small allowance of calls to chat.update.
func (r *responder) replace(ctx context.Context, m message) error {
	if r.editing != r.pressed {
		return errNoRoute
	}
	m.Replace = true
	return r.useHook(ctx, m)
}

func (r *responder) update(ctx context.Context, m message) error {
	if r.editing.ts == "" {
		return errNoRoute
	}
	return r.adapter.web.update(ctx, r.channel, r.editing.ts, m)
}

func (r *responder) respond(ctx context.Context, m message) error {
	m.Thread = r.thread
	return r.useHook(ctx, m.shownTo(false))
}

func (r *responder) respondPrivately(ctx context.Context, m message) error {
	m.Thread = r.thread
	return r.useHook(ctx, m.shownTo(true))
}

func (r *responder) useHook(ctx context.Context, m message) error {
	if r.hook.url == "" {
		return errNoRoute
	}
	return r.adapter.web.respond(ctx, &r.hook, m)
}

func (r *responder) post(ctx context.Context, m message) error {
	m.Thread = r.thread
	ts, err := r.adapter.web.post(ctx, r.channel, m)
	if err == nil {
		r.editing = &target{ts: ts}
	}
	return err
}

func (r *responder) postPrivately(ctx context.Context, m message) error {
	if r.user == "" {
		return errNoRoute
	}
	// An ephemeral message is not shown in a thread that has no replies yet.
	if !r.startsThread {
		m.Thread = r.thread
	}
	return r.adapter.web.postEphemeral(ctx, r.channel, r.user, m)
}
