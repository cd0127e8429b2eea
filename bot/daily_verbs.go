package bot

import (
	"context"

	"puzzlebot/bot/internal/payload"
	"puzzlebot/solver/notation"
)

// A storedFunc needs the store, and returns no error but the store's.
type storedFunc func(ctx context.Context, request Request) (Reply, error)

// withStore turns the store's absence or failure into a reply.
func (b *Bot) withStore(ctx context.Context, request Request, run storedFunc) (Reply, error) {
	advice := "This bot has nowhere to keep scores."
	if b.store != nil {
		if reply, err := run(ctx, request); err == nil {
			return reply, nil
		}
		advice = "I can't reach my records. Every move you have seen is saved, so please try again soon."
	}
	return Reply{Headline: "The daily puzzle is unavailable", Text: advice + " Solving still works.", Private: true, Outcome: Unavailable}, nil
}

// personal makes a verb whose reply is for the asker alone. Where everyone
// would see that, it gives the offer, whose button leads to the same reply.
func (b *Bot) personal(run storedFunc, offer Reply) verbFunc {
	return func(ctx context.Context, request Request, arguments string) (Reply, error) {
		// In "daily puzzle: 1 0 3 ..." the word is a label, and must start no clock.
		if reading, err := notation.Read(arguments, notation.Goal{}); err == nil {
			return runOn(ctx, request, reading, b.solve)
		}
		if request.Exposed && b.store != nil {
			return offer, nil
		}
		return b.withStore(ctx, request, run)
	}
}

// offering is a reply that holds nothing but a button.
func offering(headline, label string, action payload.Action) Reply {
	return Reply{Headline: headline, Buttons: buttonRow(button(label, payload.For(action)))}
}

// onStore makes an action that has no fields.
func (b *Bot) onStore(run storedFunc) pressFunc {
	return func(ctx context.Context, request Request, fields *payload.Reader) (Reply, error) {
		if err := fields.Close(); err != nil {
			return Reply{}, err
		}
		return b.withStore(ctx, request, run)
	}
}

// onDay makes an action whose only field is a day.
func (b *Bot) onDay(run func(ctx context.Context, request Request, day Day) (Reply, error)) pressFunc {
	return func(ctx context.Context, request Request, fields *payload.Reader) (Reply, error) {
		day := Day(fields.Number())
		if err := fields.Close(); err != nil {
			return Reply{}, err
		}
		return b.withStore(ctx, request, func(ctx context.Context, request Request) (Reply, error) {
			return run(ctx, request, day)
		})
	}
}

func (r Request) player() Player { return Player{r.Platform, r.User} }
