package boardverbs

import (
	"context"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/payload"
	"puzzlebot/bot/internal/question"
)

// These stand in for a reply that must be private, where everyone would see it.

// OfferHint puts a hint behind a button, if there is a move to hint at.
func (v *Verbs) OfferHint(ctx context.Context, q *question.Question) (chat.Reply, error) {
	puzzle := q.Subject.Puzzle()
	if puzzle.Solved() || !puzzle.Solvable() {
		return v.Hint(ctx, q)
	}
	return offer(q, q.Say("Press for a hint that only you will see"), q.Say("Hint"), buttons.Hint), nil
}

// OfferPath puts a solution of today's puzzle behind a button.
func OfferPath(_ context.Context, q *question.Question) (chat.Reply, error) {
	reply := offerSpoiler(q, q.Say("Path"), buttons.Path)
	reply.Buttons = buttons.Row(revealButton(q, q.Say("Path")))
	return reply, nil
}

// OfferAnimation is OfferPath for Animate.
func OfferAnimation(_ context.Context, q *question.Question) (chat.Reply, error) {
	return offerSpoiler(q, q.Say("Animate"), animation(q)), nil
}

// OfferToTeach is OfferPath for Teach.
func OfferToTeach(_ context.Context, q *question.Question) (chat.Reply, error) {
	return offerSpoiler(q, q.Say("Teach me"), buttons.Teach), nil
}

// OfferGame is OfferPath for Play.
func OfferGame(_ context.Context, q *question.Question) (chat.Reply, error) {
	return offerSpoiler(q, q.Say("Play"), buttons.OpenGame), nil
}

// OfferNothing is for a reply that no button can give, such as a grade.
func OfferNothing(_ context.Context, q *question.Question) (chat.Reply, error) {
	return refuseInPublic(q), nil
}

func refuseInPublic(q *question.Question) chat.Reply {
	return chat.Refusal(q.Say("Everyone would see the moves here"),
		q.Say("Ask with /puzzle or in a direct message."))
}

func offerSpoiler(q *question.Question, label string, action payload.Action) chat.Reply {
	return offer(q, q.Say("Press to see this privately"), label, action)
}

func offer(q *question.Question, headline, label string, action payload.Action) chat.Reply {
	puzzle := q.Subject.Puzzle()
	return chat.Reply{
		Headline: headline,
		Block:    q.Draw(puzzle),
		Buttons:  buttons.Row(buttons.OnPuzzle(label, action, puzzle)),
	}
}
