package bot

import (
	"context"
	"errors"
	"slices"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/resolve"
	"puzzlebot/bot/internal/settings"
	"puzzlebot/bot/internal/words"
)

var errTooLong = errors.New("the message is too long")

// read decodes a request's button, or finds the words and the boards in its text.
// It returns the question even with an error, so that the asker can be told.
func (b *Bot) read(ctx context.Context, request chat.Request) (q *question.Question, m resolve.Message, err error) {
	files := b.resolver.OpenFiles(ctx, request.Platform, request.Attachments)
	q = b.newQuestion(request, files.Text)
	switch {
	case q.Payload != "":
		q.Press, err = b.buttons.Read(q.Payload)
		return q, m, err
	case len(q.Text)+len(files.Text) > resolve.MaxText:
		return q, m, errTooLong
	case q.Quoted:
		q.Arguments = q.Text
	default:
		q.Intent = b.lexicon.Parse(q.Text)
	}
	if files.Text != "" {
		if err := b.includeFileText(ctx, q, files); err != nil {
			return q, m, err
		}
	}
	return q, b.resolver.Read(ctx, q, files, b.asksForCheck(q)), nil
}

func (b *Bot) newQuestion(request chat.Request, fileText string) *question.Question {
	written := b.writtenIn(request, fileText)
	if request.Payload == "" {
		b.resolver.Memory.KeepLanguage(request, written)
	}
	in := b.settings.Of(settings.Owner(request))
	return &question.Question{
		Request:  request,
		Language: words.Choose(written, request.Locale, in.Tag),
		Settings: in,
		Goal:     in.DefaultGoal(),
	}
}

// includeFileText makes a question of its typed text and its text files together.
// A file names the verb only if none was typed, and then only one about a board.
func (b *Bot) includeFileText(ctx context.Context, q *question.Question, files resolve.Files) error {
	text, err := b.resolver.WithFileText(ctx, q, q.Arguments, files)
	q.Arguments = text
	if err != nil || q.Quoted {
		return err
	}
	whole := b.lexicon.Parse(text)
	if len(q.Verbs) > 0 {
		whole.Verbs = q.Verbs
		whole.Leads = q.Leads
	} else {
		whole.Verbs = slices.DeleteFunc(whole.Verbs, func(name string) bool { return !b.verb(name).TakesBoard })
	}
	q.Text = text
	q.Intent = whole
	return nil
}
