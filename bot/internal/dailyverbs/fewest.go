package dailyverbs

import (
	"context"
	"errors"
	"strings"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/daily"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/words"
	"puzzlebot/bot/store"
	"puzzlebot/solver/phrase"
)

// FewestMoves shows a day's 4x4 board, or takes a solution of today's.
func (v *Verbs) FewestMoves(ctx context.Context, q *question.Question) (chat.Reply, error) {
	if hasMoves(q) {
		return v.submit(ctx, q)
	}
	day, err := v.dayNamed(q)
	switch {
	case err != nil:
		return refuseDate(q, err), nil
	case day > v.today(q):
		return refuseRound(q, q.Say("The round for %s is not open here yet", v.dated(q, day))), nil
	case day != 0 && day != v.today(q):
		return refuseRound(q, q.Say("The round for %s is closed", v.dated(q, day))), nil
	}
	round := store.FewestMoves.On(v.today(q))
	p := daily.Play{Round: round}
	if _, err := v.Games.Board(ctx, round); err != nil {
		return chat.Reply{}, err
	}
	if !q.Exposed {
		if p, err = v.Games.Look(ctx, player(q), round); err != nil {
			return chat.Reply{}, err
		}
	}
	return v.withOptimum(ctx, q, p, func(p daily.Play) chat.Reply { return v.showFewest(q, p) })
}

// hasMoves takes all that follows the command for moves, unless it names a date. A list of tiles is no date.
func hasMoves(q *question.Question) bool {
	isCommand := q.Payload == "" && !q.IsSentence()
	isDate := IsDate(q.Arguments) && strings.Trim(q.Arguments, "0123456789, ") != ""
	return isCommand && !isFiller(q.Arguments) && !isDate
}

// FewestMovesInPublic stands in for FewestMoves where everyone would see it. It reads no solution, so
// that its answer does not tell the channel whether the moves above it are worth copying.
func (v *Verbs) FewestMovesInPublic(ctx context.Context, q *question.Question) (chat.Reply, error) {
	if !hasMoves(q) {
		return v.FewestMoves(ctx, q)
	}
	reply := chat.Refusal(q.Say("Everyone can see that message, so I did not submit it"),
		chat.Lines(q.Say("If it has your moves, please delete it."), howToSubmit(q)))
	reply.Buttons = buttons.Row(submitButton(q))
	return reply, nil
}

// AskForSolution opens a box whose answer is a submission.
func AskForSolution(_ context.Context, q *question.Question) (chat.Reply, error) {
	return chat.Reply{
		Headline: q.Say("Send your solution"),
		Text:     howToSubmit(q),
		Form: &chat.Form{
			Text:   "fmc ",
			Title:  q.Say("Submit a solution"),
			Label:  q.Say("Your moves, after fmc"),
			Hint:   q.Say("Tile numbers, or letters such as R2DLU"),
			Submit: q.Say("Submit"),
		},
	}, nil
}

func howToSubmit(q *question.Question) string {
	if q.Local {
		return q.Say(`To submit, send "fmc" and your moves, as tile numbers or letters such as R2DLU.`)
	}
	return q.Say(`To submit privately, use Submit, or send "fmc" and your moves with /puzzle or in a direct message. Write tile numbers, or letters such as R2DLU.`)
}

func submitButton(q *question.Question) chat.Button {
	return buttons.New(q.Say("Submit"), buttons.SubmitSolution)
}

// refuseRound offers today's round instead.
func refuseRound(q *question.Question, headline string) chat.Reply {
	reply := chat.Refusal(headline, "")
	reply.Buttons = buttons.Row(buttons.New(q.Say("Today's round"), buttons.FewestMoves))
	return reply
}

// withOptimum replies with what show makes of an attempt. If the optimal length takes
// more than a moment to prove, it does so without, and again when that has arrived.
func (v *Verbs) withOptimum(ctx context.Context, q *question.Question, p daily.Play,
	show func(daily.Play) chat.Reply,
) (chat.Reply, error) {
	var err error
	if p.DailyBoard, err = v.Games.AwaitBoard(ctx, p.Round, firstWait); err != nil || p.Par > 0 {
		return show(p), err
	}
	reply := show(p).Note(q.Say("I am still working out the optimal length."))
	reply.Later = func(ctx context.Context) (chat.Reply, error) {
		if board, err := v.Games.AwaitBoard(ctx, p.Round, laterWait); err == nil && board.Par > 0 {
			p.DailyBoard = board
			return show(p), nil
		}
		return show(p).Note(q.Say(`I am still working out the optimal length. Send "fmc" later to see it.`)), nil
	}
	return reply, nil
}

func (v *Verbs) showFewest(q *question.Question, p daily.Play) chat.Reply {
	puzzle := daily.Puzzle(p.DailyBoard)
	reply := chat.Reply{
		Headline: q.Say("Fewest moves for %s", date(p.Day)),
		Block:    q.Draw(puzzle),
		Text:     q.Say("To copy: %s", puzzle.Board.String()),
		About:    &puzzle,
	}
	if p.Par > 0 {
		reply.Headline = q.Say("Fewest moves for %s: optimal length %d", date(p.Day), p.Par)
	}
	if len(p.Tiles) > 0 {
		reply = reply.Note(q.Say("Your best: %s.", lengthAndGap(len(p.Tiles), p.Par)))
	}
	if !p.Final() {
		reply = reply.Note(q.Say("Find the shortest solution that you can. Each tile that slides is one move, and your best is kept."),
			howToSubmit(q))
		reply.Buttons = buttons.Row(submitButton(q))
	}
	if q.Moves != "" {
		reply = reply.Note(q.Say("Nothing was submitted, and any earlier solution stands."))
	} else if len(q.Attachments) > 0 {
		reply = reply.Note(q.Say("I read moves only from text, so nothing was submitted."))
	}
	return reply.Note(assistedNote(q, p), q.Say("The round closes in %s.", words.Countdown(v.Games.Left(v.zone(q)))))
}

func assistedNote(q *question.Question, p daily.Play) string {
	if !p.Assisted {
		return ""
	}
	return q.Say("You had help with this board or a position on the way, so your result counts as assisted.")
}

// lengthAndGap takes an optimum of 0 for one that is not known.
func lengthAndGap(length, optimum int) phrase.Phrase {
	switch optimum {
	case 0:
		return words.Moves(length)
	case length:
		return phrase.New("%s, which is optimal", words.Moves(length))
	default:
		return phrase.New("%s, %d more than optimal", words.Moves(length), length-optimum)
	}
}

func (v *Verbs) submit(ctx context.Context, q *question.Question) (chat.Reply, error) {
	day := v.today(q)
	board, err := v.Games.Board(ctx, store.FewestMoves.On(day))
	if err != nil {
		return chat.Reply{}, err
	}
	attempt, refusal := v.readSolution(ctx, q, daily.Puzzle(board))
	if refusal.Outcome == chat.Refused && v.solvesYesterdays(ctx, q) {
		return refuseRound(q, q.Say("The round for %s is closed", date(day-1))), nil
	}
	if !refusal.Silent() {
		return refusal, nil
	}
	s, err := v.Games.Submit(ctx, v.member(q), day, attempt.Tiles)
	if errors.Is(err, daily.ErrClosed) {
		return refuseRound(q, q.Say("The round for %s is closed", date(day))), nil
	}
	if err != nil {
		return chat.Reply{}, err
	}
	length := len(attempt.Tiles)
	return v.withOptimum(ctx, q, s.Play, func(p daily.Play) chat.Reply {
		reply := chat.Reply{Headline: q.Say("Solved in %s", lengthAndGap(length, p.Par))}
		switch {
		case s.Earlier == 0:
			reply.Text = q.Say("That is your result for %s.", date(day))
		case length < s.Earlier:
			reply.Text = q.Say("That is your new best for %s, down from %d.", date(day), s.Earlier)
		default:
			reply.Text = q.Say("That is no shorter than your best for %s, so that stands: %s.",
				date(day), words.Moves(s.Earlier))
		}
		if !p.Final() {
			reply = reply.Note(q.Say("You have %s to send a shorter one.", words.Countdown(v.Games.Left(v.zone(q)))))
		}
		return reply.Note(assistedNote(q, p), chat.Lines(q.TellAll(attempt.Notes)...))
	})
}
