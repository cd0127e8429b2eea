package dailyverbs

import (
	"context"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/question"
)

// OfferToForget answers a mention with a button that does AskToForget.
func OfferToForget(_ context.Context, q *question.Question) (chat.Reply, error) {
	button := buttons.New(q.Say("Continue"), buttons.ForgetAsk)
	return offer(q.Say("Press to go on where only you can see it"), button), nil
}

// AskToForget asks for confirmation before anything is deleted.
func AskToForget(_ context.Context, q *question.Question) (chat.Reply, error) {
	return chat.Reply{
		Headline: q.Say("Delete all your daily puzzle data?"),
		Text: chat.Lines(
			q.Say("Your attempts, your fewest-moves solutions, your streak and your name go from every leaderboard. This cannot be undone."),
			q.Say("If you have begun today's puzzle, another go at it counts as assisted.")),
		Buttons: buttons.Row(
			buttons.New(q.Say("Delete"), buttons.Forget, q.AskerTag()),
			buttons.New(q.Say("Cancel"), buttons.ForgetCancel)),
	}, nil
}

// Forget deletes the record of the person who was asked.
func (v *Verbs) Forget(ctx context.Context, q *question.Question) (chat.Reply, error) {
	if q.Press.ID != q.AskerTag() {
		return AskToForget(ctx, q) // a question put to someone else confirms nothing
	}
	if v.Games.Forget(ctx, player(q)) != nil {
		return chat.Reply{ //nolint:nilerr // the store has logged it, and this advice is not the usual one
			Headline: q.Say("I could not confirm that your data is deleted"),
			Text:     q.Say("My records are unavailable. Please press Delete again soon."),
			Outcome:  chat.Unavailable,
		}, nil
	}
	return chat.Reply{Headline: q.Say("All your data is deleted"), Replace: true}, nil
}

// CancelForget withdraws the question.
func CancelForget(_ context.Context, q *question.Question) (chat.Reply, error) {
	return chat.Reply{Headline: q.Say("Nothing was deleted"), Replace: true}, nil
}
