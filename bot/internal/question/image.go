package question

import (
	"context"
	"errors"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/schedule"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
	"puzzlebot/solver/phrase"
	"puzzlebot/solver/screenshot"
)

const downloadsAtOnce = 3

// A Guess is a board in an image that is unclear or has several.
type Guess struct {
	solver.Puzzle
	// Doubtful lists the cells that may be wrong.
	Doubtful []int
	Remarks  []phrase.Phrase
}

// A scan is what became of a file that was taken for an image.
type scan struct {
	readings []screenshot.Reading
	// text is set if it was a text file after all.
	text string
	// err is a *FileError or ErrBusy.
	err error
}

// readImage downloads the question's one image once, though it may be read for two goals.
func (q *Question) readImage(ctx context.Context, image chat.Attachment) (found Found, err error) {
	if q.image == nil {
		q.image = new(q.scan(ctx, image))
	}
	if q.image.err != nil {
		return Found{}, q.image.err
	}
	if q.image.text != "" {
		if found.Contents, err = inTurn(ctx, q, q.image.text, readAll); errors.Is(err, notation.ErrNoBoard) {
			err = errNoBoardInFile
		}
		return found, err
	}
	readings := q.image.readings
	for _, r := range readings {
		goal, err := q.Goal.For(r.Board.Size())
		if err != nil {
			return Found{}, err
		}
		found.Guesses = append(found.Guesses, Guess{solver.Puzzle{Board: r.Board, Goal: goal}, r.Doubtful, r.Remarks})
	}
	if only := found.Guesses[0]; len(readings) == 1 && readings[0].Sure {
		found = Found{Notes: []string{q.Say("Read from the image: %s", only.Board)}}
		found.Readings = []notation.Reading{{Puzzle: only.Puzzle, Notes: only.Remarks}}
	}
	return found, nil
}

// scan downloads a file and judges it by its bytes.
func (q *Question) scan(ctx context.Context, image chat.Attachment) (result scan) {
	ctx, cancel := context.WithTimeout(ctx, fileTimeout)
	defer cancel()
	var err error
	isImage := isImageType(image.MediaType)
	// Each step keeps its place until the next is done, since the file stays in memory.
	within := func(s *schedule.Scheduler, step func(context.Context)) {
		if noTurn := s.Run(ctx, schedule.Job{User: q.Asker()}, step); noTurn != nil {
			err = noTurn
		}
	}
	within(q.sources.downloads, func(context.Context) {
		var file []byte
		if file, err = q.sources.download(ctx, q.Platform, image, screenshot.MaxBytes); err != nil {
			return
		}
		if isImage = screenshot.IsImage(file); !isImage {
			result.text, err = decodeText(file)
			return
		}
		within(q.sources.images, func(context.Context) {
			within(q.sources.scheduler, func(ctx context.Context) { result.readings, err = screenshot.Read(ctx, file) })
		})
	})
	if errors.Is(err, chat.ErrTooLarge) {
		err = phrase.Errorf("That file is over my limit of %d MB. Send a smaller screenshot.", screenshot.MaxBytes>>20)
	}
	if _, worded := errors.AsType[*phrase.Error](err); worded {
		result.err = &FileError{err, isImage}
	} else if err != nil {
		result.err = ErrBusy
	}
	return result
}
