package boardverbs

import (
	"context"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/search"
)

func cancelButton(q *question.Question, s *search.Search) [][]chat.Button {
	return buttons.Row(buttons.New(q.Say("Cancel"), buttons.Cancel, s.ID))
}

// Cancel stops the asker's search.
func (v *Verbs) Cancel(_ context.Context, q *question.Question) (chat.Reply, error) {
	s, searching := v.searches.Of(q.Asker())
	if !searching {
		return chat.Refusal(q.Say("You have no search under way"), ""), nil
	}
	s.Cancel()
	return chat.Reply{Headline: q.Say("Cancelled")}, nil
}

// PressCancel stops the search that the button belongs to.
func (v *Verbs) PressCancel(_ context.Context, q *question.Question) (chat.Reply, error) {
	s, searching := v.searches.Of(q.Asker())
	if !searching || s.ID != q.Press.ID {
		return chat.Refusal(q.Say("That search has ended, or is someone else's"), ""), nil
	}
	s.Cancel()
	return chat.Reply{}, nil // the search's own message is about to say so
}
