package slack

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"puzzlebot/adapters/internal/retry"
	"puzzlebot/adapters/internal/upload"
	"puzzlebot/bot/chat"
	"puzzlebot/solver/phrase"
)

// showUpload shows a reply's picture with its words if it can, or else shares its
// upload ahead of them. It returns what remains to be shown, if anything, which
// says why if the upload is missing.
func (r *responder) showUpload(ctx context.Context, reply chat.Reply) (rest chat.Reply, err error) {
	switch {
	case r.private(reply) && (reply.Image == nil || !isDirect(r.channel)):
		// In its own direct messages, the only ones in which the bot can post, a post is private enough.
		return r.withoutUpload(reply, phrase.New("Slack shows no uploads in a message that only you can see.")), nil
	case reply.Image != nil && r.editing != nil && r.editing != r.pressed:
		// Slack accepts an edit that adds a picture, but shows it as broken.
		apart := *r // a copy, so that later edits still go to the words
		err = apart.sendImage(ctx, chat.Reply{Headline: reply.Headline, Image: reply.Image})
		if err == nil || errors.Is(err, errUnconfirmed) {
			reply.Image = nil
			return reply, nil
		}
	case reply.Image != nil:
		replaces := r.editing != nil
		err = r.sendImage(ctx, reply)
		if err == nil && replaces {
			r.adapter.web.deletePressed(ctx, r.hook)
		}
		if err == nil || errors.Is(err, errUnconfirmed) {
			return chat.Reply{}, err
		}
	default:
		// No block can hold a text file, so it is a message of its own.
		_, err = r.adapter.web.upload(ctx, upload.Of(reply), r.channel, r.thread)
		if err == nil {
			return reply, nil
		}
	}
	return r.withoutUpload(reply, r.explainUpload(err)), nil
}

func (r *responder) explainUpload(err error) phrase.Phrase {
	code := codeOf(err)
	switch code {
	case "not_in_channel", "channel_not_found":
		return phrase.New("I can upload only where I am a member. Invite me here, or send me a direct message.")
	case "missing_scope":
		r.adapter.warnings.Once("", "cannot upload pictures", "error", botScopeError(uploadScope))
		return phrase.New("I am not allowed to upload files in this workspace.")
	default:
		r.adapter.warnings.Once(code, "cannot upload pictures", "error", err)
		return phrase.New("Slack did not take the upload.")
	}
}

// sendImage posts a new message. It refers to the upload from a block instead of
// sharing it as a file, so that the words can be edited.
func (r *responder) sendImage(ctx context.Context, reply chat.Reply) error {
	file, err := r.adapter.web.upload(ctx, upload.Of(reply), "", "")
	if err != nil {
		return err
	}
	m := renderWith(reply, file)
	return r.adapter.timings.imageWait.Do(ctx, func(ctx context.Context) error {
		err := r.post(ctx, m)
		if codeOf(err) == "invalid_blocks" { // until Slack has processed the file
			return retry.Again(err, 0)
		}
		return err
	})
}

// deletePressed reports no failure, since a message that stays does no harm.
func (w *web) deletePressed(ctx context.Context, h hook) {
	ctx, cancel := context.WithTimeout(ctx, w.timings.calls.Timeout)
	defer cancel()
	body := strings.NewReader(`{"delete_original":true}`)
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, h.url, body)
	if err != nil {
		return
	}
	request.Header.Set("Content-Type", "application/json")
	if response, err := w.transport.Do(request); err == nil {
		_ = response.Body.Close()
	}
}

func (r *responder) withoutUpload(reply chat.Reply, why phrase.Phrase) chat.Reply {
	return r.withNote(upload.Drop(reply, why))
}
