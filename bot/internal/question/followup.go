package question

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/memory"
	"puzzlebot/solver/notation"
)

// ErrParentHidden is ErrNoBoard for a reply to a message that the bot may not see.
var ErrParentHidden = fmt.Errorf("%w: the message answered is withheld", notation.ErrNoBoard)

// readElsewhere finds a board outside the text, and gives it the goal if that is not nil.
func (q *Question) readElsewhere(ctx context.Context, goal *notation.Goal) (Found, error) {
	found, err := q.findElsewhere(ctx)
	if goal == nil || err != nil {
		return found, err
	}
	return withGoal(found, *goal)
}

func withGoal(found Found, goal notation.Goal) (_ Found, err error) {
	found.Attempt = nil
	for i, r := range found.Readings {
		found.Readings[i].GoalGiven = true
		if found.Readings[i].Puzzle.Goal, err = goal.For(r.Puzzle.Board.Size()); err != nil {
			return Found{}, err
		}
	}
	for i, guess := range found.Guesses {
		if found.Guesses[i].Goal, err = goal.For(guess.Board.Size()); err != nil {
			return Found{}, err
		}
	}
	return found, nil
}

func (q *Question) findElsewhere(ctx context.Context) (Found, error) {
	if q.Files.Remain() {
		return q.readFiles(ctx, q.Files)
	}
	if q.Quoted {
		return q.readExtra(ctx, q.Extra)
	}
	kept := q.sources.Memory
	last, note, none := kept.InThread(q.Request), q.Say("This is about your last board."), notation.ErrNoBoard
	// A thread's first message gives way to what the asker has sent in it since.
	if q.Parent != nil && last == (memory.Recalled{}) {
		if found, err := q.readParent(ctx); !errors.Is(err, notation.ErrNoBoard) {
			return found, err
		}
		if q.Parent.Hidden() {
			note, none = q.Say("I can't see the message that you replied to, so this is about your own last board."), ErrParentHidden
		}
		if q.Refers || len(q.Verbs) == 0 && q.Rest == "" {
			return Found{}, none // "this" is not the asker's own board
		}
	}
	if last = cmp.Or(last, kept.InChannel(q.Request)); last == (memory.Recalled{}) {
		return Found{}, none
	}
	found := one(last.Puzzle, note)
	found.Private = last.Private
	return found, nil
}

func (q *Question) readParent(ctx context.Context) (Found, error) {
	if q.parentFiles == nil {
		q.parentFiles = new(q.sources.OpenFiles(ctx, q.Platform, q.Parent.Attachments))
	}
	files, note := *q.parentFiles, q.Say("This is about the board in the message that you replied to.")
	text, err := q.WithFileText(ctx, q.Parent.Text, files)
	if err != nil {
		return Found{}, err
	}
	var found Found
	found.Contents, err = inTurn(ctx, q, text, readAll)
	goalOnly, hasGoal := errors.AsType[*goalOnlyError](err)
	switch first := q.sources.Memory.ThreadStart(q.Request); {
	case err == nil:
		found.Notes = append([]string{note}, q.faultsOf(files)...)
		return found, nil
	case first != memory.Recalled{}:
		return one(first.Puzzle, note), nil
	case files.Remain():
		found, err = q.readFiles(ctx, files)
	case !lacksBoard(err):
		return Found{}, err
	case files.Text != "":
		return Found{}, errNoBoardInFile
	default:
		found, err = q.readExtra(ctx, q.Parent.Extra)
	}
	if hasGoal && err == nil {
		return withGoal(found, goalOnly.Goal)
	}
	return found, err
}

// lacksBoard reports whether the reader's error is for a text with no attempt at a board.
func lacksBoard(err error) bool {
	_, goalOnly := errors.AsType[*goalOnlyError](err)
	return goalOnly || errors.Is(err, notation.ErrNoBoard)
}

// readExtra is for a message that has no board anywhere else.
func (q *Question) readExtra(ctx context.Context, extra chat.Extra) (Found, error) {
	contents, err := inTurn(ctx, q, extra.Text, readAll)
	switch {
	case err == nil:
		return Found{Contents: contents, Notes: []string{q.Say("This board is from the message's buttons or a link's preview.")}}, nil
	case len(extra.Attachments) > 0:
		return q.readFiles(ctx, Files{images: extra.Attachments})
	case lacksBoard(err):
		return Found{}, notation.ErrNoBoard
	default:
		return Found{}, err
	}
}
