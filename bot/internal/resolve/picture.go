package resolve

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/memory"
	"puzzlebot/bot/internal/payload"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/schedule"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
	"puzzlebot/solver/phrase"
	"puzzlebot/solver/screenshot"
)

var errTilesGone = phrase.Errorf("I no longer have your screenshot. Please send it again.")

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

// guess is the subject that asks about one arrangement of a picture, or after the last for its order.
func guess(image memory.Image, index int) question.Subject {
	picture := image.Picture
	image.Guess = min(index, len(picture.Guesses))
	if image.TakesOrder() {
		inOrder := solver.Standard(picture.Size).Tiles()
		numbers := slices.Insert(numbersOf(inOrder[:len(inOrder)-1]), picture.Gap, int(solver.Blank))
		asTheyLie, _ := solver.NewBoard(picture.Size, numbers) // every number is there once
		return toConfirm(image, solver.Puzzle{Board: asTheyLie, Goal: asTheyLie})
	}
	return toConfirm(image, picture.Guesses[index])
}

func toConfirm(image memory.Image, puzzle solver.Puzzle, source ...string) question.Subject {
	image.Pictured, image.Puzzle = true, puzzle
	s := exactly(puzzle, source...)
	s.Image, s.FromImage, s.Unsure = image, true, true
	return s
}

func numbersOf(tiles []solver.Tile) (numbers []int) {
	for _, tile := range tiles {
		numbers = append(numbers, int(tile))
	}
	return numbers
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

// match arranges the tiles of one image by the picture in the other.
func (r *Resolver) match(ctx context.Context, q *question.Question, a, b screenshot.Contents,
) (picture *screenshot.PicturePuzzle, err error) {
	job := schedule.Job{User: q.Asker(), Bytes: screenshot.MatchBytes}
	noTurn := r.Scheduler.Run(ctx, job, func(ctx context.Context) { picture, err = screenshot.Match(ctx, a, b) })
	switch {
	case noTurn != nil, err != nil && !isWorded(err):
		return nil, ErrBusy
	case err == nil && a.Puzzle != nil && b.Puzzle != nil && picture.Guesses[0].Solved():
		return nil, screenshot.ErrOtherPicture // the same screenshot twice
	}
	return picture, err
}

// inPicture is for one image that has no board of numbers: a picture puzzle, or the solved picture of the last.
func (r *Resolver) inPicture(ctx context.Context, q *question.Question, files Files, seen sight) question.Subject {
	image := sentWith(q, files)
	if earlier := r.awaiting(q); earlier.Picture != nil && !files.areEarlier {
		matched, err := r.match(ctx, q, screenshot.Contents{Puzzle: earlier.Picture}, seen.Contents)
		switch {
		case err == nil:
			earlier = continued(q, earlier)
			earlier.Picture, earlier.Private = matched, earlier.Private || image.Private
			return guess(earlier, 0)
		case errors.Is(err, ErrBusy):
			return question.Subject{Err: err, Image: earlier}
		case seen.Puzzle == nil:
			fault := phrase.Errorf("I don't find your tiles in it. Send the whole solved picture, or answer my question above.")
			return question.Subject{Err: &FileError{fault, true}, Image: earlier}
		}
	}
	if image.Picture = seen.Puzzle; image.Picture == nil {
		return failed(seen.err)
	}
	return guess(image, 0)
}

// inTwoPictures is for a picture puzzle and its solved picture, in either order.
func (r *Resolver) inTwoPictures(ctx context.Context, q *question.Question, files Files, first sight) question.Subject {
	second := r.look(ctx, q, files.images[1], screenshot.LookAtPicture)
	matched, err := r.match(ctx, q, first.Contents, second.Contents)
	image := sentWith(q, files)
	if image.Picture = cmp.Or(matched, first.Puzzle, second.Puzzle); image.Picture == nil {
		return failed(first.err)
	}
	s := guess(image, 0)
	switch {
	case errors.Is(second.err, ErrBusy), errors.Is(err, ErrBusy):
		return failed(ErrBusy)
	case second.err != nil:
		s.Source = []string{q.Say("I left out a file. %s", q.Sentence(second.err))}
	case err != nil:
		s.Source = []string{q.Say("I don't find these tiles in the other image, so I went without it.")}
	}
	return s
}

// inTypedOrder takes a bare board for the order of the tiles that the asker was shown with numbers.
func (r *Resolver) inTypedOrder(q *question.Question, m Message) (s question.Subject, isOrder bool) {
	asksNothing := q.Command == "" && !q.Quoted && (q.Action == buttons.Solve || !q.IsSentence())
	isBare := asksNothing && m.BringsBoard() && !m.NamesGoal() && !m.HasOtherFiles()
	if !isBare || !r.Memory.Last(q.Request).AwaitsOrder {
		return s, false
	}
	image := r.awaiting(q)
	if image.Picture == nil {
		return unclear(errTilesGone), true
	}
	start := guess(image, image.Guess).Image.Puzzle.Board
	var typed []int
	if m.HasBoard() {
		typed = numbersOf(m.contents.Readings[0].Puzzle.Board.Tiles())
	}
	goal, err := solver.NewBoard(start.Size(), typed)
	if err != nil {
		s = unclear(phrase.Errorf(
			`The order needs each number from 1 to %d once, and 0 for the gap. For another board, begin with "%s".`,
			start.Size().Cells()-1, words.VerbName("solve")))
		s.Image = image
		return s, true
	}
	puzzle := solver.Puzzle{Board: start, Goal: goal}
	if alike := image.Picture.Alike; !puzzle.Solvable() && len(alike) > 0 {
		one, other := start.At(alike[0][0]), start.At(alike[0][1])
		puzzle.Goal = goal.Swap(goal.Find(one), goal.Find(other))
		return toConfirm(image, puzzle,
			q.Say("That order cannot be reached, but tiles %d and %d look alike, so I exchanged them.", int(one), int(other))), true
	}
	return toConfirm(image, puzzle), true
}

// onImage is the subject of a button under a question about an image.
func (r *Resolver) onImage(q *question.Question) question.Subject {
	image := r.Memory.Images.Find(q.Request, q.Press.Image)
	if image.Picture == nil {
		return failed(&FileError{errTilesGone, true})
	}
	return guess(image, image.Guess+1)
}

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

func isWorded(err error) bool {
	_, worded := errors.AsType[*phrase.Error](err)
	return worded
}
