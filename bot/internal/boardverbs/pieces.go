package boardverbs

import (
	"context"
	"fmt"
	"strings"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/draw"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// These are for a picture puzzle, whose player sees no numbers.

// AskAboutPicture shows the tiles put together, or as a last resort asks for their order.
func (v *Verbs) AskAboutPicture(ctx context.Context, q *question.Question) (chat.Reply, error) {
	image := q.Subject.Image
	puzzle := image.Puzzle
	if image.TakesOrder() && (puzzle.Solved() || q.Payload != "") {
		return v.askForOrder(ctx, q)
	}
	reply := chat.Reply{
		Headline: q.Say("Is this the finished picture?"),
		Block:    q.Draw(puzzle),
		Text:     q.Say("The numbers stand for your tiles, as they lie now and in the goal. 0 is the gap."),
		Buttons:  buttons.Row(confirmButton(q, q.Say("Yes"), puzzle), buttons.New(q.Say("No"), buttons.NextGuess)),
		Outcome:  chat.Refused,
	}
	switch {
	case image.TakesOrder():
	case image.Guess > 0:
		reply = reply.Note(q.Say("This is guess %d of %d.", image.Guess+1, len(image.Picture.Guesses)), askForSolved(q))
	case image.Picture.Matched:
		reply = reply.Note(q.Say("I went by the solved picture."))
	default:
		reply = reply.Note(askForSolved(q))
	}
	alt := q.Say("Your tiles, put together as a %s picture", puzzle.Board.Size())
	return v.attach(ctx, q, reply, pngImage(alt), puzzle.Board.Size(), 1, func() ([]byte, error) {
		return draw.Finished(puzzle.Goal, piecesOf(q))
	})
}

func askForSolved(q *question.Question) string {
	if q.Local {
		return q.Say("If you have the solved picture, start again and add it with --solved FILE.")
	}
	return q.Say("If you have the solved picture, send it to me as you did the screenshot.")
}

func (v *Verbs) askForOrder(ctx context.Context, q *question.Question) (chat.Reply, error) {
	image := q.Subject.Image
	board := image.Puzzle.Board
	reply := chat.Reply{
		Headline: q.Say("In what order do these tiles go?"),
		Block:    notation.Grid(solver.Labels{}, board),
		Text: chat.Lines(q.Say("I have no other guess, so I numbered your tiles as they lie now."),
			q.Say("Type the numbers as they belong in the finished picture, row by row, with 0 for the gap."),
			askForSolved(q)),
		Buttons: buttons.Row(buttons.New(q.Say("Type the order"), buttons.TypeOrder)),
		Outcome: chat.Refused,
	}
	if q.Action == buttons.TypeOrder {
		reply.Form = &chat.Form{Text: strings.ReplaceAll(board.String(), "/", "\n")}
		return reply, nil
	}
	return v.withPicture(ctx, q, reply, image.Puzzle)
}

// WithPieces shows the asker's own tiles wherever a reply shows their board in numbers.
func (v *Verbs) WithPieces(ctx context.Context, q *question.Question, reply chat.Reply) (chat.Reply, error) {
	if later := reply.Later; later != nil {
		reply.Later = func(ctx context.Context) (chat.Reply, error) {
			outcome, err := later(ctx)
			if err != nil {
				return outcome, err
			}
			return v.WithPieces(context.WithoutCancel(ctx), q, outcome)
		}
		return reply, nil
	}
	puzzle := q.Subject.Puzzle()
	if reply.About != nil {
		puzzle = *reply.About
	}
	opensGame := reply.About != nil && !reply.Replace
	switch {
	case puzzle == solver.Puzzle{}, !opensGame && !draws(q, reply.Block, puzzle):
		return reply, nil
	case q.Subject.Image.Picture == nil:
		return reply.Note(q.Say("I no longer have your picture, so numbers stand for its tiles. 0 is the gap.")), nil
	case reply.Image != nil, reply.File != nil:
		return reply, nil
	default:
		return v.withPicture(ctx, q, reply, puzzle)
	}
}

// draws reports whether a block is a puzzle's, with or without brackets round some tiles.
func draws(q *question.Question, block string, puzzle solver.Puzzle) bool {
	unmarked := strings.NewReplacer("[", "", "]", "", " ", "").Replace
	return block == q.Draw(puzzle) || unmarked(block) == unmarked(q.DrawMarked(puzzle, 0))
}

// piecesOf returns the pictures on the subject's tiles, or nil.
func piecesOf(q *question.Question) draw.Pieces {
	image := q.Subject.Image
	if image.Picture == nil {
		return nil
	}
	pieces := make(draw.Pieces, len(image.Picture.Tiles))
	for cell, tile := range image.Puzzle.Board.Tiles() {
		pieces[tile] = image.Picture.Tiles[cell]
	}
	return pieces
}

// slideByPlace names no direction, which "left" as a place would be taken for.
func slideByPlace(q *question.Question, board solver.Board, tile solver.Tile) string {
	return q.Say("Slide into the gap: %s", words.Place(board, tile))
}

// withPlaces lists a solution by the places of its tiles, if there is room.
func withPlaces(q *question.Question, reply chat.Reply, w game.Walk) chat.Reply {
	lines := []string{q.Say("Slide each into the gap:")}
	for i, before := range game.Positions(w.Puzzle, w.Tiles)[:len(w.Tiles)] {
		lines = append(lines, fmt.Sprintf("%d: %s", i+1, q.Tell(words.Place(before.Board, w.Tiles[i]))))
	}
	list := chat.Lines(lines...)
	if !reply.Fits(list) {
		return withMovesMade(q, reply, w)
	}
	return reply.Note(list)
}
