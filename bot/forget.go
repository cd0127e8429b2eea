package bot

import (
	"context"

	"puzzlebot/bot/internal/payload"
)

func forgetOffer() Reply {
	return offering("Press to go on where only you can see it", "Continue", actionForgetAsk)
}

func askToForget(_ context.Context, request Request) (Reply, error) {
	confirm := payload.For(actionForget).Number(request.askerTag())
	return Reply{
		Headline: "Delete all your daily puzzle data?",
		Text:     "Your attempts, your streak and your name go from every leaderboard. This cannot be undone.",
		Buttons:  buttonRow(button("Delete", confirm), button("Cancel", payload.For(actionForgetCancel))),
		Private:  true,
	}, nil
}

func (b *Bot) pressForget(ctx context.Context, request Request, fields *payload.Reader) (Reply, error) {
	asked := fields.Number()
	if err := fields.Close(); err != nil {
		return Reply{}, err
	}
	if asked != request.askerTag() {
		return b.withStore(ctx, request, askToForget) // a question put to someone else confirms nothing
	}
	return b.withStore(ctx, request, b.forget)
}

func (b *Bot) forget(ctx context.Context, request Request) (Reply, error) {
	player := request.player()
	if err := b.store.Forget(ctx, player); err != nil {
		return Reply{}, err
	}
	b.helped.remove(player, b.helped.of(player, b.today()))
	return Reply{Headline: "All your data is deleted", Private: true, Replace: true}, nil
}

func cancelForget(context.Context, Request) (Reply, error) {
	return Reply{Headline: "Nothing was deleted", Private: true, Replace: true}, nil
}
