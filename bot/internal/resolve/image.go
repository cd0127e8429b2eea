package resolve

import (
	"cmp"
	"context"
	"errors"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/schedule"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
	"puzzlebot/solver/phrase"
	"puzzlebot/solver/screenshot"
)

// inImage finds the boards in the first image, for a message whose text has none.
func (r *Resolver) inImage(ctx context.Context, q *question.Question, files Files) question.Subject {
	if len(files.images) == 0 {
		return failed(&FileError{error: files.faults[0]})
	}
	s := r.readImage(ctx, q, files.images[0])
	if len(files.images) > 1 {
		s.Source = append(s.Source, q.Say("I read only the first image. Send the others one at a time."))
	}
	s.Source = append(s.Source, files.leftOut(q)...)
	return s
}

func (r *Resolver) readImage(ctx context.Context, q *question.Question, image chat.Attachment) question.Subject {
	ctx, cancel := context.WithTimeout(ctx, fileTimeout)
	defer cancel()
	var s question.Subject
	size := min(cmp.Or(image.Size, screenshot.MaxBytes), screenshot.MaxBytes)
	// The file stays in memory until it has been read.
	job := schedule.Job{User: q.Asker(), Bytes: size, Slow: true}
	noTurn := r.Scheduler.Hold(ctx, job, func() {
		file, err := r.download(ctx, q.Platform, image, screenshot.MaxBytes)
		switch {
		case err != nil && ctx.Err() != nil:
			s = failed(ErrBusy)
		case errors.Is(err, chat.ErrTooLarge):
			s = failed(&FileError{errLargeImage, isImageType(image.MediaType)})
		case err != nil:
			s = failed(&FileError{err, isImageType(image.MediaType)})
		case screenshot.IsImage(file):
			s = r.inScreenshot(ctx, q, file)
		default:
			s = r.inMislabelledText(ctx, q, file)
		}
	})
	if noTurn != nil {
		return failed(ErrBusy)
	}
	return s
}

func (r *Resolver) inScreenshot(ctx context.Context, q *question.Question, file []byte) question.Subject {
	var boards []screenshot.Reading
	var err error
	job := schedule.Job{User: q.Asker(), Bytes: screenshot.Bytes(file)}
	noTurn := r.Scheduler.Run(ctx, job, func(ctx context.Context) {
		boards, err = screenshot.Read(ctx, file)
	})
	if _, worded := errors.AsType[*phrase.Error](err); worded {
		return failed(&FileError{err, true})
	}
	if noTurn != nil || err != nil {
		return failed(ErrBusy)
	}

	first := boards[0]
	s := question.Subject{FromImage: true, Unsure: len(boards) > 1 || !first.Sure, Doubtful: first.Doubtful}
	for _, found := range boards {
		puzzle := solver.Puzzle{Board: found.Board, Goal: q.Goal.OrStandard(found.Board.Size())}
		s.Readings = append(s.Readings, notation.Reading{Puzzle: puzzle, Notes: found.Remarks})
	}
	if !s.Unsure {
		s.Source = []string{q.Say("Read from the image: %s", first.Board)}
	}
	return s
}

func (r *Resolver) inMislabelledText(ctx context.Context, q *question.Question, file []byte) question.Subject {
	text, err := decodeText(file)
	if err != nil {
		return failed(&FileError{error: err})
	}
	m := r.read(ctx, q, text, false)
	s := m.withLeftovers(m.subject(), q.Understands)
	if errors.Is(s.Err, notation.ErrNoBoard) {
		return failed(errNoBoardInFile)
	}
	return s
}
