package dailyverbs

import (
	"context"
	"time"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/daily"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/words"
	"puzzlebot/bot/store"
)

// OfferStats answers a mention with a button that does Stats.
func OfferStats(_ context.Context, q *question.Question) (chat.Reply, error) {
	return offer(q.Say("Press for a record that only you will see"), buttons.New(q.Say("Stats"), buttons.Stats)), nil
}

// Stats gives the asker's streak, and their record in each kind of round.
func (v *Verbs) Stats(ctx context.Context, q *question.Question) (chat.Reply, error) {
	reply, err := v.dailyStats(ctx, q)
	if err != nil {
		return chat.Reply{}, err
	}
	record, err := v.Games.Record(ctx, player(q), store.FewestMoves)
	reply.Text = chat.Paragraphs(reply.Text, summariseFewest(q, record, v.today(q)))
	return reply, err
}

func (v *Verbs) dailyStats(ctx context.Context, q *question.Question) (chat.Reply, error) {
	record, err := v.Games.Record(ctx, player(q), store.Daily)
	reply := chat.Reply{
		Headline: q.Say("You have not played the daily puzzle yet"),
		Buttons:  buttons.Row(playButton(q)),
	}
	if len(record) == 0 || err != nil {
		return reply, err
	}
	today := v.today(q)
	reply.Headline = q.Say("Your streak: %s", words.Days(record.Streak(today)))
	reply.Text = summarise(q, record)
	r, begun := record.On(today)
	switch {
	case !begun:
		return reply.Note(q.Say("Today: not played yet")), nil
	case !r.Solved:
		return reply.Note(q.Say("Today: %s so far", words.Moves(r.Moves))), nil
	default:
		reply.Buttons = nil
		score := q.Say("Today: %s, %s, in %s", words.Moves(r.Moves), againstPar(r.Moves-r.Par), words.Stopwatch(r.Time))
		return reply.Note(score), nil
	}
}

func summarise(q *question.Question, record daily.Record) string {
	s := record.Summary()
	if s.Solved == 0 {
		return q.Say("Solved: 0 of %d played", len(record))
	}
	meanOverPar := float64(s.OverPar) / float64(s.Solved)
	meanTime := s.Time / time.Duration(s.Solved)
	return chat.Lines(
		q.Say("Solved: %d of %d played (%d assisted)", s.Solved, len(record), s.Assisted),
		q.Say("On par without help: %d", s.OnPar),
		q.Say("Average: %.1f over par, in %s", meanOverPar, words.Stopwatch(meanTime)),
		q.Say("Fastest: %s", words.Stopwatch(s.Fastest)),
		q.Say("Longest streak: %s", words.Days(s.LongestStreak)),
	)
}

// summariseFewest is "" for someone who has submitted nothing.
func summariseFewest(q *question.Question, record daily.Record, today store.Day) string {
	s := record.Summary()
	if s.Solved == 0 {
		return ""
	}
	lines := []string{
		q.Say("Fewest-moves rounds: %d (%d assisted)", s.Solved, s.Assisted),
		q.Say("Optimal without help: %d", s.OnPar),
	}
	if s.WithPar > 0 {
		lines = append(lines, q.Say("Average: %.1f more than optimal", float64(s.OverPar)/float64(s.WithPar)))
	}
	if r, submitted := record.On(today); submitted {
		lines = append(lines, q.Say("Today's best: %s", markAssisted(lengthAndGap(r.Moves, r.Par), r.Assisted)))
	}
	return chat.Lines(lines...)
}
