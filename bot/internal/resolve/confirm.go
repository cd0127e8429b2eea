package resolve

import (
	"cmp"
	"context"
	"slices"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/memory"
	"puzzlebot/bot/internal/payload"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver/phrase"
)

var errTilesGone = phrase.Errorf("I no longer have your screenshot. Please send it again.")

// withImage remembers an image that is about to be asked about, or finds that of an earlier picture puzzle.
func (r *Resolver) withImage(q *question.Question, m Message, s question.Subject) question.Subject {
	last := r.Memory.Last(q.Request)
	isLast := last.HasPuzzle() && !m.BringsBoard() && (s.Puzzle() == last.Puzzle || s.Before == last.Puzzle)
	switch {
	case s.FromImage && s.Unsure:
		s.Image = r.Memory.Images.Keep(q.Request, s.Image)
	case s.Err != nil:
	case q.Press.Pictured:
		s.Image = r.picture(q, q.Press.Image)
	case q.Payload == "" && isLast && last.Picture != 0:
		s.Image = r.picture(q, last.Picture)
	}
	s.Private = s.Private || s.Image.Private
	return s
}

// picture returns a picture puzzle's image, with no tiles if those are gone.
func (r *Resolver) picture(q *question.Question, id int) memory.Image {
	return cmp.Or(r.Memory.Images.Find(q.Request, id), memory.Image{ID: id, Pictured: true})
}

// awaiting returns the picture puzzle that the asker has yet to confirm, or the zero Image.
func (r *Resolver) awaiting(q *question.Question) memory.Image {
	if last := r.Memory.Last(q.Request); !last.HasPuzzle() {
		return r.Memory.Images.Find(q.Request, last.Picture)
	}
	return memory.Image{}
}

// AsAnswer returns the press for which a word such as "yeah" or "nope" stands, while a picture awaits one.
func (r *Resolver) AsAnswer(ctx context.Context, q *question.Question) (press chat.Request, ok bool) {
	if q.Payload != "" || q.Quoted || len(q.Attachments) > 0 || !r.isAbout(ctx, q, r.awaiting(q)) {
		return press, false
	}
	press = q.Request
	for _, label := range words.AnswerLabels(q.Text) {
		press.Text = label
		if press, ok := r.Memory.AsPress(press); ok {
			return press, true
		}
	}
	return press, false
}

// isAbout reports whether a message may answer the question about a picture, and does not reply to another.
func (r *Resolver) isAbout(ctx context.Context, q *question.Question, image memory.Image) bool {
	switch {
	case image.Picture == nil:
		return false
	case q.Parent == nil, r.Memory.InThread(q.Request).Picture == image.ID:
		return true
	}
	parent := r.read(ctx, q, q.Parent.Text, false)
	return parent.HasBoard() && parent.contents.Readings[0].Puzzle.Board == image.Puzzle.Board
}

// sentWith is for a new image. Others see it only if it is in a message in their channel, not in a command.
func sentWith(q *question.Question, files Files) memory.Image {
	image := memory.Image{Action: askedAction(q), Private: !q.Exposed && (!q.Quoted || q.FromPrivate)}
	switch {
	case q.Quoted:
	case files.Text != "":
		image.Words = q.Command + " " + q.Text // which then lacks the verb
	default:
		image.Words = q.Text
	}
	return image
}

// askedAction is that of the button that comes nearest to the question.
func askedAction(q *question.Question) payload.Action {
	if q.Action == buttons.Animate && q.Has("slow") {
		return buttons.AnimateSlowly
	}
	return q.Action
}

// continued keeps the words that came with a screenshot, unless a later message asks for something else.
func continued(q *question.Question, image memory.Image) memory.Image {
	later := sentWith(q, Files{})
	// "Here is the solved picture" asks for neither of these.
	if q.Command != "" || !slices.Contains([]payload.Action{0, buttons.Solve, buttons.Picture}, later.Action) {
		image.Words, image.Action = later.Words, later.Action
	}
	return image
}
