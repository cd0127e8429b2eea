package resolve

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/question"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// ErrParentHidden is ErrNoBoard for a reply to a message that the bot may not see.
var ErrParentHidden = fmt.Errorf("%w: the message answered is withheld", notation.ErrNoBoard)

// LabelsFor returns those by which a message's words may name tiles. They are needed
// before the verb is known, so it looks in no file or image.
func (r *Resolver) LabelsFor(ctx context.Context, q *question.Question, m Message) solver.Labels {
	if !m.HasBoard() && q.Parent != nil && !r.Memory.InThread(q.Request).HasPuzzle() {
		m = r.read(ctx, q, q.Parent.Text, false)
	}
	if m.HasBoard() {
		return m.contents.Readings[0].Puzzle.Labels
	}
	return r.Memory.Last(q.Request).Puzzle.Labels
}

// inEarlierMessage finds the board in the message that is answered, or else the asker's last.
func (r *Resolver) inEarlierMessage(ctx context.Context, q *question.Question) question.Subject {
	if image := r.awaiting(q); r.isAbout(ctx, q, image) {
		return toConfirm(continued(q, image), image.Puzzle)
	}
	note := q.Say("This is about your last board.")
	notFound := notation.ErrNoBoard
	// A thread's first message gives way to what the asker has sent in it since.
	if q.Parent != nil && !r.Memory.InThread(q.Request).HasPuzzle() {
		if s := r.inParent(ctx, q); !errors.Is(s.Err, notation.ErrNoBoard) {
			return s
		}
		if q.Parent.Hidden() {
			note = q.Say("I can't see the message that you replied to, so this is about your own last board.")
			notFound = ErrParentHidden
		}
		isBareReply := q.Command == "" && q.OnlyPoints()
		if q.Has("this") || isBareReply {
			return failed(notFound) // "this" is not the asker's own board
		}
	}
	last := r.Memory.Last(q.Request)
	if !last.HasPuzzle() {
		return failed(notFound)
	}
	s := exactly(last.Puzzle, note)
	s.Private = last.Private
	return s
}

func (r *Resolver) inParent(ctx context.Context, q *question.Question) question.Subject {
	files := r.OpenFiles(ctx, q.Platform, q.Parent.Attachments)
	text := r.WithFileText(ctx, q, q.Parent.Text, files)
	parent := r.read(ctx, q, text, false)
	if !parent.HasBoard() && q.Parent.Extra.Text != "" {
		// A game's board is on its buttons, and tiles such as a word's can be read only with their goal.
		if whole := r.read(ctx, q, chat.Paragraphs(q.Parent.Extra.Text, text), false); whole.NamesGoal() {
			parent = whole
			parent.contents.Attempt = nil // the count of moves is no claim
		}
	}
	files.areEarlier = true
	parent.files = files

	note := q.Say("This is about the board in the message that you replied to.")
	threadStart := r.Memory.ThreadStart(q.Request)
	var s question.Subject
	switch {
	case parent.HasBoard():
		s = parent.subject()
		s.Source = append([]string{note}, files.leftOut(q)...)
	case threadStart.HasPuzzle():
		return exactly(threadStart.Puzzle, note)
	case parent.HasOtherFiles():
		s = r.inImage(ctx, q, files)
	case parent.err != nil:
		return failed(parent.err)
	case files.Text != "":
		return failed(errNoBoardInFile)
	default:
		s = r.inExtra(ctx, q, q.Parent.Extra)
	}
	if parent.HasGoalAlone() {
		s = withGoal(s, parent.contents.Goal)
	}
	return parent.withLeftovers(s)
}

// inExtra is for a message that has no board anywhere else.
func (r *Resolver) inExtra(ctx context.Context, q *question.Question, extra chat.Extra) question.Subject {
	m := r.read(ctx, q, extra.Text, false)
	switch {
	case m.HasBoard():
		s := m.withLeftovers(m.subject())
		s.Source = []string{q.Say("This board is from the message's buttons or a link's preview.")}
		return s
	case len(extra.Attachments) > 0:
		return r.inImage(ctx, q, Files{images: extra.Attachments})
	default:
		return failed(cmp.Or(m.err, notation.ErrNoBoard))
	}
}
