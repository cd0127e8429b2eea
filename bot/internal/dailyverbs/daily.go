package dailyverbs

import (
	"cmp"
	"context"
	"errors"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/daily"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/words"
	"puzzlebot/bot/store"
)

// OfferDaily answers a mention with a button that does Daily.
func (v *Verbs) OfferDaily(_ context.Context, q *question.Question) (chat.Reply, error) {
	day, err := v.dayNamed(q)
	switch {
	case err != nil:
		return refuseDate(q, err), nil
	case day == 0 || day == v.today(q):
		return offer(q.Say("Press to play today's puzzle where only you can see it"), playButton(q)), nil
	}
	if refusal := v.refusePast(q, day); !refusal.Silent() {
		return refusal, nil
	}
	headline := q.Say("Press to practise on the puzzle for %s where only you can see it", v.dated(q, day))
	return offer(headline, practiseButton(q, day)), nil
}

// Daily begins or resumes today's attempt, or begins a game on the board of another day that is asked for.
func (v *Verbs) Daily(ctx context.Context, q *question.Question) (chat.Reply, error) {
	day, err := v.dayNamed(q)
	if err != nil {
		return refuseDate(q, err), nil
	}
	day = cmp.Or(day, v.today(q))
	if day != v.today(q) && q.Press.Action != buttons.DailyOfDay {
		return v.playPast(ctx, q, day)
	}
	r, err := v.Games.Open(ctx, v.member(q), day)
	if err != nil {
		return v.notPlayed(q, day, err)
	}
	return v.showRound(ctx, q, r)
}

// PressTile makes a move in today's attempt.
func (v *Verbs) PressTile(ctx context.Context, q *question.Question) (chat.Reply, error) {
	move := daily.Move{Day: store.Day(q.Press.Day), Stamp: q.Press.Stamp, Moves: q.Press.Moves, Tile: q.Press.Tile}
	r, err := v.Games.Move(ctx, v.member(q), move)
	if err != nil {
		return v.notPlayed(q, move.Day, err)
	}
	reply, err := v.showRound(ctx, q, r)
	reply.Replace = true
	return reply, err
}

// notPlayed words the errors of the rules, and passes on the store's.
func (v *Verbs) notPlayed(q *question.Question, day store.Day, err error) (chat.Reply, error) {
	switch {
	case errors.Is(err, daily.ErrClosed) && day > v.today(q):
		return refuseButton(q, q.Say("The puzzle for %s is not open here yet", date(day))), nil
	case errors.Is(err, daily.ErrClosed):
		reply := refuseButton(q, q.Say("The puzzle for %s is closed", date(day)))
		reply.Buttons = buttons.Row(playButton(q), practiseButton(q, day))
		return reply, nil
	case errors.Is(err, daily.ErrOtherRound):
		return refuseButton(q, q.Say("That is not your current game")), nil
	case errors.Is(err, daily.ErrNoMove):
		return chat.Reply{}, nil
	default:
		return chat.Reply{}, err
	}
}

// refuseButton offers today's puzzle instead.
func refuseButton(q *question.Question, headline string) chat.Reply {
	reply := chat.Refusal(headline, q.Say("Press Play for your own go at today's puzzle."))
	reply.Buttons = buttons.Row(playButton(q))
	return reply
}

func (v *Verbs) showRound(ctx context.Context, q *question.Question, r daily.Play) (chat.Reply, error) {
	reply := chat.Reply{Headline: q.Tell(title(r.Day, r.DailyBoard))}
	reply.About = new(r.Now())
	if !r.Finished.IsZero() {
		reply.About = new(daily.Puzzle(r.DailyBoard))
	}
	var status, assisted, next string
	if r.Assisted {
		assisted = q.Say("You had help or an earlier go, so this attempt counts as assisted.")
	}
	if !r.Finished.IsZero() || r.OutOfMoves() {
		next = q.Say("The next board comes in %s.", words.Countdown(v.Games.Left(v.zone(q))))
	}
	moves := len(r.Tiles)
	switch {
	case !r.Finished.IsZero():
		record, err := v.Games.Record(ctx, r.Player, store.Daily)
		if err != nil {
			return chat.Reply{}, err
		}
		reply.Headline = q.Say("Solved in %s", words.Moves(moves))
		share := buttons.New(q.Say("Share"), buttons.DailyShare, int(r.Day))
		reply.Buttons = buttons.Row(share, reviewButton(q, r.Round))
		took := words.Stopwatch(r.Finished.Sub(r.Started))
		status = chat.Lines(
			q.Say("%s, so you are %s.", title(r.Day, r.DailyBoard), againstPar(moves-r.Par)),
			q.Say("Time: %s. Streak: %s.", took, words.Days(record.Streak(r.Day))))
	case r.OutOfMoves():
		reply.Buttons = buttons.Row(reviewButton(q, r.Round))
		status = chat.Lines(q.Say("Moves: %d", moves), q.Say("That is the limit, so this attempt is over."))
	default:
		reply.Buttons = buttons.DailyKeypad(r.Now(), int(r.Day), r.Stamp(), moves)
		status = q.Say("Moves: %d", moves)
		if moves == 0 {
			status = chat.Lines(status,
				q.Say("Press a tile next to the gap to slide it. The clock is running, every move counts, and there is no undo."))
		}
	}
	return reply.Note(status, assisted, next), nil
}

// playDayButton is for a message about one day, and closes with that day.
func playDayButton(l *words.Language, day store.Day) [][]chat.Button {
	return buttons.Row(buttons.New(l.Say("Play"), buttons.DailyOfDay, int(day)))
}
