package question

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"unicode"

	"puzzlebot/bot/internal/schedule"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
	"puzzlebot/solver/phrase"
)

// longText is the size from which a text may take over a few milliseconds to read.
const longText = 512

// ErrBusy means that there was no room to read a long text or an image.
var ErrBusy = errors.New("too busy to read")

// Found is what a question is about.
type Found struct {
	notation.Contents
	// Guesses, if there are any, stand in place of the Contents: an image needs confirming.
	Guesses []Guess
	// Notes say where the board came from, if it was not typed.
	Notes []string
	// Private says that the board is one that only the asker has seen.
	Private bool
}

func one(puzzle solver.Puzzle, notes ...string) Found {
	return Found{Contents: notation.Contents{Readings: []notation.Reading{{Puzzle: puzzle, GoalGiven: true}}}, Notes: notes}
}

type typed struct {
	contents notation.Contents
	err      error
}

// readTyped reads the arguments once.
func (q *Question) readTyped(ctx context.Context) (notation.Contents, error) {
	if q.typed == nil {
		contents, err := inTurn(ctx, q, q.Arguments, readAll)
		q.typed = &typed{contents, err}
	}
	return q.typed.contents, q.typed.err
}

// inTurn reads a short text at once, and a long one as costly work.
func inTurn[T any](ctx context.Context, q *Question, text string, read func(string, notation.Goal) (T, error)) (result T, err error) {
	if len(text) < longText {
		return read(text, q.Goal)
	}
	ctx, cancel := context.WithTimeout(ctx, schedule.LongestWait)
	defer cancel()
	if q.sources.scheduler.Run(ctx, schedule.Job{User: q.Asker()}, func(context.Context) { result, err = read(text, q.Goal) }) != nil {
		err = ErrBusy
	}
	return result, err
}

// HasBoard reports whether the message itself has a board that can be read.
func (q *Question) HasBoard(ctx context.Context) bool {
	_, err := q.readTyped(ctx)
	return err == nil
}

// Read finds the question's puzzle: on its button, in its text, or in its image.
// Failing those it looks at earlier messages, if followUp is set or the text
// has a goal. Its errors are ErrBusy, a *FileError, or the reader's.
func (q *Question) Read(ctx context.Context, followUp bool) (found Found, err error) {
	if q.Payload != "" {
		return one(q.Press.Puzzle), nil
	}
	found.Contents, err = q.readTyped(ctx)
	goalOnly, hasGoal := errors.AsType[*goalOnlyError](err)
	switch noBoard := errors.Is(err, notation.ErrNoBoard); {
	case err == nil:
		found.Notes = q.passedOver()
	case hasGoal:
		if found, err = q.readElsewhere(ctx, &goalOnly.Goal); errors.Is(err, notation.ErrNoBoard) {
			// With no board to apply it to, "steps to 413705826" has a board and no goal.
			found.Readings = make([]notation.Reading, 1)
			found.Readings[0], err = inTurn(ctx, q, q.Arguments, readOne)
		}
	case noBoard && followUp && strings.HasPrefix(q.Rest, "to "):
		_, err = notation.ReadGoal(q.Rest)
		err = cmp.Or(err, notation.ErrNoBoard)
	case noBoard && (q.Files.Remain() || followUp && !q.triesABoard()):
		found, err = q.readElsewhere(ctx, nil)
	case err != nil && q.Files.Remain():
		fault := q.Say("I could not use your text. %s", q.Sentence(err))
		found, err = q.readElsewhere(ctx, nil)
		found.Notes = append(found.Notes, fault)
	}
	q.GoalAssumed = err == nil && len(found.Readings) == 1 && !found.Readings[0].GoalGiven
	return found, err
}

// triesABoard reports whether the text has a file's in it, or more digits than "why 12 moves?" would.
func (q *Question) triesABoard() bool {
	const maxDigitsInProse = 2
	return q.Files.Text != "" || countDigits(q.Rest) > maxDigitsInProse
}

func countDigits(text string) (digits int) {
	for _, r := range text {
		if unicode.IsDigit(r) {
			digits++
		}
	}
	return digits
}

// ReadAttempt is Read for moves, which need not come with their board. What it
// finds is Guesses or an Attempt.
func (q *Question) ReadAttempt(ctx context.Context) (found Found, err error) {
	var attempt notation.Attempt
	contents, err := inTurn(ctx, q, q.Arguments, readMoves)
	if err == nil {
		_, err = contents.One()
	}
	if err == nil && contents.Attempt == nil {
		err = notation.ErrNoMoves
	}
	if err == nil {
		attempt = *contents.Attempt
		found.Notes = q.passedOver()
	}
	if errors.Is(err, notation.ErrNoBoard) {
		if found, err = q.readElsewhere(ctx, nil); err != nil || len(found.Guesses) > 0 {
			return found, err
		}
		if len(found.Readings) > 1 {
			return Found{}, phrase.Errorf("that message has several boards, so send the one that you mean")
		}
		attempt, err = contents.MovesOn(found.Readings[0].Puzzle)
	}
	found.Contents = notation.Contents{Readings: []notation.Reading{attempt.Reading}, Attempt: &attempt}
	return found, err
}
