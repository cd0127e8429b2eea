package dailyverbs

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"time"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/daily"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/review"
	"puzzlebot/bot/internal/schedule"
	"puzzlebot/bot/internal/words"
	"puzzlebot/bot/store"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// A search gets firstWait before a first reply, and then up to laterWait.
const firstWait, laterWait = 750 * time.Millisecond, 30 * time.Second

// These name a kind of round.
var (
	namesFewest = regexp.MustCompile(`(?i)\b(fmc|fewest[- ]moves|4x4)\b|최소 ?이동( ?대회)?`)
	namesDaily  = regexp.MustCompile(`(?i)\b(daily|3x3)\b|오늘의 ?퍼즐`)
)

func withoutKind(text string) string {
	return namesDaily.ReplaceAllString(namesFewest.ReplaceAllString(text, ""), "")
}

// IsRound reports whether a text only names a kind of round, a date, or both.
func IsRound(text string) bool { return isFiller(withoutKind(text)) || IsDate(withoutKind(text)) }

// OfferReview answers a mention with a button that does Review. The button says
// nothing of the asker's record, so a day of 0 on it stands for the latest.
func (v *Verbs) OfferReview(_ context.Context, q *question.Question) (chat.Reply, error) {
	round, err := v.roundToReview(q)
	if err != nil {
		return refuseDate(q, err), nil
	}
	return offer(q.Say("Press for a review that only you will see"), reviewButton(q, round)), nil
}

func reviewButton(q *question.Question, round store.Round) chat.Button {
	action := buttons.Review
	if round.Kind == store.FewestMoves {
		action = buttons.ReviewFewest
	}
	return buttons.New(q.Say("Review"), action, max(0, int(round.Day)))
}

// roundToReview has a Day of 0 if none is named.
func (v *Verbs) roundToReview(q *question.Question) (round store.Round, err error) {
	round.Kind = store.Daily
	if q.Press.Action == buttons.ReviewFewest || namesFewest.MatchString(q.Arguments) {
		round.Kind = store.FewestMoves
	}
	round.Day, err = v.dayNamed(q)
	return round, err
}

// Review shows where the asker's attempt lost ground, once that can be of no help with it.
func (v *Verbs) Review(ctx context.Context, q *question.Question) (chat.Reply, error) {
	round, err := v.roundToReview(q)
	if err != nil {
		return refuseDate(q, err), nil
	}
	if round.Day == 0 {
		return v.reviewLatest(ctx, q, round.Kind)
	}
	p, err := v.Games.ForReview(ctx, player(q), round)
	if err != nil {
		return v.notReviewed(q, round, err)
	}
	return v.reviewPlay(ctx, q, p)
}

// reviewLatest passes over a fewest-moves round that is still open, since at most times there is one.
func (v *Verbs) reviewLatest(ctx context.Context, q *question.Question, kind store.Kind) (chat.Reply, error) {
	record, err := v.Games.Record(ctx, player(q), kind)
	if err != nil {
		return chat.Reply{}, err
	}
	if len(record) == 0 && kind == store.Daily && !namesDaily.MatchString(q.Arguments) {
		return v.reviewLatest(ctx, q, store.FewestMoves)
	}
	var open store.Round
	for _, result := range slices.Backward(record) {
		round := kind.On(result.Day)
		p, err := v.Games.ForReview(ctx, player(q), round)
		switch {
		case errors.Is(err, daily.ErrNoAttempt):
		case errors.Is(err, daily.ErrStillOpen) && kind == store.FewestMoves:
			open = round
		case err != nil:
			return v.notReviewed(q, round, err)
		default:
			return v.reviewPlay(ctx, q, p)
		}
	}
	if open != (store.Round{}) {
		return v.notReviewed(q, open, daily.ErrStillOpen)
	}
	return chat.Reply{
		Headline: q.Say("You have no attempt to review yet"),
		Text:     q.Say(`"review" is for the daily puzzle, and "review fmc" for fewest moves. For any other moves, use "check".`),
		Buttons:  buttons.Row(playButton(q)),
	}, nil
}

func (v *Verbs) notReviewed(q *question.Question, round store.Round, err error) (chat.Reply, error) {
	left := words.Countdown(v.Games.HiddenFor(round.Day))
	switch {
	case errors.Is(err, daily.ErrNoAttempt):
		return chat.Reply{Headline: q.Say("You have no moves to review for %s", v.dated(q, round.Day))}, nil
	case !errors.Is(err, daily.ErrStillOpen):
		return chat.Reply{}, err
	case round.Kind == store.FewestMoves:
		return chat.Refusal(q.Say("A review would give away a shorter solution"),
			q.Say("Ask again when the round has closed everywhere, in %s.", left)), nil
	default:
		return chat.Refusal(q.Say("A review would give away the rest of the solution"),
			q.Say("Finish your attempt first, or ask again when the day has closed everywhere, in %s.", left)), nil
	}
}

// ReviewPast is Review for an unscored game, whose moves are on the button.
func (v *Verbs) ReviewPast(ctx context.Context, q *question.Question) (chat.Reply, error) {
	g := q.Press.Game
	if g.Settled > 0 {
		return chat.Reply{}, nil // no such button is made
	}
	p := daily.Play{Round: store.Daily.On(store.Day(q.Press.Day))}
	p.Board, p.Tiles = g.Puzzle.Board, g.Recent
	return v.reviewPlay(ctx, q, p)
}

func (v *Verbs) reviewPlay(ctx context.Context, q *question.Question, p daily.Play) (chat.Reply, error) {
	grade := review.New(daily.Puzzle(p.DailyBoard), p.Tiles)
	if p.Par > 0 {
		grade.Fewest = p.Par
	}
	if p.Kind == store.Daily {
		err := grade.Find(ctx, v.Games.Solver)
		return v.showReview(q, p, grade), err
	}
	find := func(ctx context.Context, limit time.Duration) (finished bool) {
		ctx, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		job := schedule.Job{User: q.Asker(), Slow: limit > schedule.LongestWait}
		err := v.Games.Scheduler.Run(ctx, job, func(ctx context.Context) {
			finished = grade.Find(ctx, v.Games.Solver) == nil
		})
		return finished && err == nil
	}
	if find(ctx, firstWait) {
		return v.showReview(q, p, grade), nil
	}
	return chat.Reply{
		Headline: q.Say("Searching…"),
		About:    new(daily.Puzzle(p.DailyBoard)),
		Later: func(ctx context.Context) (chat.Reply, error) {
			finished := find(ctx, laterWait)
			reply := v.showReview(q, p, grade)
			if !finished {
				reply = reply.Note(q.Say("I ran out of time, so there may be more to find."))
				reply.Outcome = chat.Unfinished
			}
			return reply, nil
		},
	}, nil
}

func (v *Verbs) showReview(q *question.Question, p daily.Play, grade *review.Review) chat.Reply {
	puzzle := daily.Puzzle(p.DailyBoard)
	moves := words.Moves(len(p.Tiles))
	reply := chat.Reply{
		Headline: q.Say("Review of the daily puzzle for %s", v.dated(q, p.Day)),
		Block:    q.Draw(puzzle),
		About:    &puzzle,
	}
	convention := notation.TileArrows
	if p.Kind == store.FewestMoves {
		reply.Headline = q.Say("Review of the fewest-moves round for %s", v.dated(q, p.Day))
		convention = notation.TileLetters
	}
	switch {
	case grade.Left == review.Unknown:
		reply.Text = q.Say("Solved in %s", moves)
	case grade.Left > 0:
		reply.Text = q.Say("You stopped after %s, %d from the goal. Par is %d.", moves, grade.Left, grade.Fewest)
	case grade.Lost() == 0:
		reply.Text = q.Say("You took %s, and every one was a best move.", moves)
	default:
		reply.Text = q.Say("You took %s, and %d are enough.", moves, grade.Fewest)
	}
	return grade.AddTo(reply, q.Language, func(from solver.Board, tiles ...solver.Tile) string {
		return notation.Letters(from, tiles, convention)
	})
}
