package bot

import (
	"context"

	"puzzlebot/bot/internal/payload"
)

func (b *Bot) cancel(_ context.Context, request Request, _ string) (Reply, error) {
	t, searching := b.searches.of(request.askerKey())
	if !searching {
		return refusal("You have no search under way", ""), nil
	}
	t.cancel(errCancelled)
	return Reply{Headline: "Cancelled", Private: true}, nil
}

func (b *Bot) pressCancel(_ context.Context, request Request, fields *payload.Reader) (Reply, error) {
	id := fields.Number()
	if err := fields.Close(); err != nil {
		return Reply{}, err
	}
	t, searching := b.searches.of(request.askerKey())
	if !searching || t.id != id {
		return refusal("That search has ended, or is someone else's", ""), nil
	}
	t.cancel(errCancelled)
	// The search's own message is about to say so.
	return Reply{}, nil
}
