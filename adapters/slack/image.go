package slack

import (
	"context"
	"errors"

	"puzzlebot/adapters/internal/retry"
	"puzzlebot/bot"
)

// showImage shows a reply with its image. If it cannot, and has shown nothing,
// it returns the reply to show instead, which has no image and says why.
func (r *responder) showImage(ctx context.Context, reply bot.Reply) (bot.Reply, error) {
	send := r.post
	switch {
	case r.private(reply):
		return withoutImage(reply, "Slack shows no uploads in a message that only you can see."), nil
	case r.editing != nil:
		send = r.update
	}
	err := r.sendImage(ctx, reply, send)
	switch code := codeOf(err); {
	case err == nil || errors.Is(err, errInDoubt):
		return reply, err
	case code == "not_in_channel", code == "channel_not_found":
		return withoutImage(reply, "I can upload only where I am a member. Invite me here, or send me a direct message."), nil
	case code == "missing_scope":
		r.adapter.warnOnce("", "cannot upload pictures", "error", botScopeError(uploadScope))
		return withoutImage(reply, "I am not allowed to upload files in this workspace."), nil
	default:
		r.adapter.warnOnce(code, "cannot upload pictures", "error", err)
		return withoutImage(reply, "Slack did not take the upload."), nil
	}
}

// sendImage refers to the upload from a block instead of sharing it as a file,
// so that it can also be added to a message that is already there.
func (r *responder) sendImage(ctx context.Context, reply bot.Reply, send route) error {
	file, err := r.adapter.web.upload(ctx, reply)
	if err != nil {
		return err
	}
	m := renderWith(reply, file)
	return r.adapter.timings.imageWait.Do(ctx, func(ctx context.Context) error {
		err := send(ctx, m)
		if codeOf(err) == "invalid_blocks" { // until Slack has processed the file
			return retry.Again(err, 0)
		}
		return err
	})
}

func withoutImage(reply bot.Reply, why string) bot.Reply {
	reply.Image = nil
	return remarking(reply, "No picture: "+why)
}
