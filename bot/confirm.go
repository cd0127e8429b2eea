package bot

import (
	"context"
	"slices"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/payload"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/resolve"
)

// read is the reader's, except that Yes to a question about an image stands for the words
// that came with the image. If those are gone, or another's, it stands for their verb's button.
func (b *Bot) read(ctx context.Context, request chat.Request) (*question.Question, resolve.Message, error) {
	q, message, fault := b.reader.read(ctx, request)
	if press, isAnswer := b.resolver.AsAnswer(ctx, q); isAnswer {
		q, message, fault = b.reader.read(ctx, press)
		q.TypedLabel = true
	}
	yes := q.Press
	if fault != nil || yes.Action != buttons.Confirm {
		return q, message, fault
	}
	image := b.resolver.Memory.Images.Find(q.Request, yes.Image)
	if image.Words == "" || !image.SentBy(q.Request) {
		q.Press.Action = b.onPuzzle(payload.Action(yes.ID))
		q.WordsLost = yes.ID == 0
		return q, message, nil
	}
	request = q.Request
	request.Payload, request.Parent, request.Text = "", nil, image.Words
	request.Attachments = []chat.Attachment{{MediaType: "image/*"}} // never opened, since the press has the board
	q, message, fault = b.reader.read(ctx, request)
	q.Press = yes
	return q, message, fault
}

// onPuzzle returns the action if it is a verb's, and otherwise Solve.
func (b *Bot) onPuzzle(action payload.Action) payload.Action {
	isVerbs := slices.ContainsFunc(b.reader.verbs, func(v Verb) bool { return v.TakesBoard && v.action == action })
	if action != 0 && isVerbs || action == buttons.AnimateSlowly {
		return action
	}
	return buttons.Solve
}
