package boardverbs

import (
	"context"
	"errors"
	"time"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/draw"
	"puzzlebot/bot/internal/payload"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/schedule"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
)

// These are about what it takes to draw one position, and to prepare the pieces of a picture.
const (
	timeToDraw = 1500 * time.Microsecond
	timeToCut  = 30 * time.Millisecond
)

// Picture draws the board, and gives the count too where that takes no search.
func (v *Verbs) Picture(ctx context.Context, q *question.Question) (chat.Reply, error) {
	puzzle := q.Subject.Puzzle()
	size := puzzle.Board.Size()
	reply := chat.Reply{Headline: q.Say("A solvable %s board", size), Block: q.Draw(puzzle)}
	if size.Tabled() || !puzzle.Solvable() {
		moves, err := v.solver.Distance(ctx, puzzle)
		if err != nil {
			return chat.Reply{}, err
		}
		reply = answer(q, puzzle, moves)
	}
	return v.withPicture(ctx, q, reply, puzzle)
}

// withPicture draws a puzzle under a reply, with a mark on the piece that the reply says to move.
func (v *Verbs) withPicture(ctx context.Context, q *question.Question, reply chat.Reply, puzzle solver.Puzzle,
) (chat.Reply, error) {
	size := puzzle.Board.Size()
	alt := q.Say("A %s sliding puzzle whose rows, with %s for the blank, are %s",
		size, puzzle.Labels.Of(solver.Blank), puzzle.Labels.Write(puzzle.Board))
	return v.attach(ctx, q, reply, pngImage(alt), size, 1, func() ([]byte, error) {
		return draw.PNG(puzzle, piecesOf(q), reply.Hinted)
	})
}

func pngImage(alt string) chat.Image {
	return chat.Image{Name: "puzzle.png", MediaType: "image/png", Alt: alt}
}

// Animate draws a solution, slowly if that is asked for.
func (v *Verbs) Animate(ctx context.Context, q *question.Question) (chat.Reply, error) {
	puzzle := q.Subject.Puzzle()
	if puzzle.Solved() {
		return v.Picture(ctx, q)
	}
	return v.withSolution(ctx, q, puzzle, func(ctx context.Context, s solution) (chat.Reply, error) {
		list := withMovesMade
		if q.Subject.Image.Pictured {
			list = withPlaces
		}
		reply := list(q, answerOrBounds(q, s), s.walk())
		if s.pending {
			return reply, nil // only the last solution is drawn
		}
		alt := q.Say("An animation of the %s that solve a %s sliding puzzle whose rows, with %s for the blank, are %s",
			words.Moves(len(s.Tiles)), puzzle.Board.Size(), puzzle.Labels.Of(solver.Blank),
			puzzle.Labels.Write(puzzle.Board))
		image := chat.Image{Name: "puzzle.gif", MediaType: "image/gif", Alt: alt}
		return v.attach(ctx, q, reply, image, puzzle.Board.Size(), len(s.Tiles), func() ([]byte, error) {
			return draw.GIF(puzzle, piecesOf(q), s.Tiles, animation(q) == buttons.AnimateSlowly)
		})
	})
}

// animation is the action for the speed that was asked for.
func animation(q *question.Question) payload.Action {
	if q.Has("slow") {
		return buttons.AnimateSlowly
	}
	return q.Action
}

// attach adds an image of so many positions to a reply, or says why there is none.
func (v *Verbs) attach(ctx context.Context, q *question.Question, reply chat.Reply,
	image chat.Image, size solver.Size, positions int, paint func() ([]byte, error),
) (_ chat.Reply, err error) {
	ctx, cancel := context.WithTimeout(ctx, schedule.LongestWait)
	defer cancel()
	job := schedule.Job{
		User:     q.Asker(),
		Estimate: time.Duration(positions) * timeToDraw,
		Bytes:    draw.Bytes(size, piecesOf(q), positions),
	}
	if q.Subject.Image.Picture != nil {
		job.Estimate += timeToCut
	}
	if v.scheduler.Run(ctx, job, func(context.Context) { image.Data, err = paint() }) != nil {
		reply.Outcome = chat.Busy
		return reply.Note(q.Say("I'm too busy to draw just now. Please ask again in a moment.")), err
	}
	if errors.Is(err, draw.ErrNoGlyph) {
		return reply.Note(q.Say("I can only draw digits and Latin, Greek and Cyrillic letters, so there is no picture.")), nil
	}
	reply.Image = &image
	return reply, err
}
