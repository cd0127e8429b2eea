package resolve

import (
	"cmp"
	"context"
	"errors"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/schedule"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
	"puzzlebot/solver/screenshot"
)

// MaxImageBytes is the most memory that one image may take, with its file. That
// much is left beside all of the solver's tables.
const MaxImageBytes = 100_000_000

// usualFileBytes is enough for most images whose size is not given.
const usualFileBytes = 4 << 20

// inImage finds the boards in the first image, for a message whose text has none.
func (r *Resolver) inImage(ctx context.Context, q *question.Question, files Files) (s question.Subject) {
	switch {
	case q.Press.Action == buttons.Confirm:
		return exactly(q.Press.Puzzle)
	case len(files.images) == 0:
		return failed(&FileError{error: files.faults[0]})
	}
	ctx, cancel := context.WithTimeout(ctx, fileTimeout)
	defer cancel()
	first := r.look(ctx, q, files.images[0], screenshot.Look)
	switch {
	case first.text != nil:
		s = r.inMislabelledText(ctx, q, first.text)
	case len(first.Boards) > 0:
		s = pictured(q, first.Boards)
		s.Image = sentWith(q, files)
		s.Image.Private = false // its numbers show nothing of it
	case first.Picture != nil && len(files.images) > 1:
		s = r.inTwoPictures(ctx, q, files, first)
	case first.Picture != nil:
		s = r.inPicture(ctx, q, files, first)
	default:
		s = failed(first.err)
	}
	switch {
	case s.Image.Pictured && len(files.images) > mostImages:
		s.Source = append(s.Source, q.Say("I read only the first two images."))
	case !s.Image.Pictured && len(files.images) > 1:
		s.Source = append(s.Source, q.Say("I read only the first image. Send the others one at a time."))
	}
	s.Source = append(s.Source, files.leftOut(q)...)
	return s
}

// A sight is what was found in an attachment.
type sight struct {
	screenshot.Contents
	// text is the start of a file that is no image.
	text []byte
	// err is ErrBusy or a *FileError, if it has no puzzle.
	err error
}

// A looker is screenshot.Look or screenshot.LookAtPicture.
type looker func(context.Context, []byte) (screenshot.Contents, error)

func (r *Resolver) look(ctx context.Context, q *question.Question, image chat.Attachment, look looker) sight {
	// A platform may give no size, or convert an image and send more. A second try has room for any file.
	expected := min(cmp.Or(image.Size, usualFileBytes), screenshot.MaxBytes)
	s, needsRoom := r.lookWithin(ctx, q, image, look, expected)
	if needsRoom && expected < screenshot.MaxBytes {
		s, _ = r.lookWithin(ctx, q, image, look, screenshot.MaxBytes)
	}
	return s
}

// lookWithin holds memory for a file of at most limit bytes, until that has been read.
func (r *Resolver) lookWithin(
	ctx context.Context, q *question.Question, image chat.Attachment, look looker, limit int64,
) (s sight, needsRoom bool) {
	job := schedule.Job{User: q.Asker(), Bytes: limit}
	noTurn := r.Scheduler.Hold(ctx, job, func() {
		file, err := r.download(ctx, q.Platform, image, limit)
		needsRoom = errors.Is(err, chat.ErrTooLarge) || screenshot.IsHEIF(file)
		switch {
		case err != nil && ctx.Err() != nil:
			s.err = ErrBusy
		case errors.Is(err, chat.ErrTooLarge):
			s.err = &FileError{errLargeImage, isImageType(image.MediaType)}
		case err != nil:
			s.err = &FileError{err, isImageType(image.MediaType)}
		case screenshot.IsImage(file):
			s = r.inScreenshot(ctx, q, file, look, limit)
		default:
			s.text = append([]byte{}, file[:min(len(file), maxTextFile+1)]...)
			s.err = &FileError{error: errUnreadable}
		}
	})
	if noTurn != nil {
		return sight{err: ErrBusy}, false
	}
	return s, needsRoom
}

// inScreenshot is given the memory that is held for the file already.
func (r *Resolver) inScreenshot(ctx context.Context, q *question.Question, file []byte, look looker, held int64,
) (s sight) {
	fileBytes := int64(cap(file))
	readingBytes, err := screenshot.Bytes(file, MaxImageBytes-fileBytes)
	if err != nil {
		return sight{err: &FileError{err, true}}
	}
	job := schedule.Job{User: q.Asker(), Bytes: max(fileBytes+readingBytes-held, 0)}
	noTurn := r.Scheduler.Run(ctx, job, func(ctx context.Context) { s.Contents, err = look(ctx, file) })
	if isWorded(err) {
		s.err = &FileError{err, true}
	} else if noTurn != nil || err != nil {
		return sight{err: ErrBusy}
	}
	return s
}

// pictured is the subject of an image's boards. Only one that is sure and alone is answered at once.
func pictured(q *question.Question, boards []screenshot.Reading) question.Subject {
	first := boards[0]
	s := question.Subject{FromImage: true, Unsure: len(boards) > 1 || !first.Sure, Doubtful: first.Doubtful}
	for _, found := range boards {
		puzzle := solver.Puzzle{Board: found.Board, Goal: found.Goal, Labels: found.Labels}
		if !found.HasGoal() {
			puzzle.Goal = q.GoalFor(found.Labels).OrStandard(found.Board.Size())
		}
		reading := notation.Reading{Puzzle: puzzle, GoalGiven: found.HasGoal(), Notes: found.Remarks}
		s.Readings = append(s.Readings, reading)
	}
	board := first.Labels.Write(first.Board)
	switch {
	case s.Unsure:
	case first.HasGoal():
		s.PicturedGoal = first.Goal
		s.Source = []string{q.Say("Read from the image: start %s, goal %s", board, first.Labels.Write(first.Goal))}
	default:
		s.Source = []string{q.Say("Read from the image: %s", board)}
	}
	return s
}

func (r *Resolver) inMislabelledText(ctx context.Context, q *question.Question, file []byte) question.Subject {
	text, err := decodeText(file)
	if err != nil {
		return failed(&FileError{error: err})
	}
	m := r.read(ctx, q, text, false)
	s := m.withLeftovers(m.subject())
	if errors.Is(s.Err, notation.ErrNoBoard) {
		return failed(errNoBoardInFile)
	}
	return s
}
