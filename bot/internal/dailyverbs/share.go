package dailyverbs

import (
	"context"
	"strings"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/daily"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/review"
	"puzzlebot/bot/internal/words"
	"puzzlebot/bot/store"
	"puzzlebot/solver/phrase"
)

// mostSquares keeps a wandering attempt from filling the channel.
const mostSquares = 120

// Share posts the presser's own score from the store, and no board or move.
func (v *Verbs) Share(ctx context.Context, q *question.Question) (chat.Reply, error) {
	record, err := v.Games.Record(ctx, player(q), store.Daily)
	if err != nil {
		return chat.Reply{}, err
	}
	day := store.Day(q.Press.Day)
	result, _ := record.On(day)
	if !result.Solved {
		return refuseButton(q, q.Say("You have no result for %s to share", date(day))), nil
	}
	p, err := v.Games.Look(ctx, player(q), store.Daily.On(day))
	if err != nil {
		return chat.Reply{}, err
	}
	gains, err := review.New(daily.Puzzle(p.DailyBoard), p.Tiles).Gains(ctx, v.Games.Solver)
	name := shownName(q.Language, tidyName(q.UserName))
	line := phrase.New("%s solved the daily puzzle for %s: %s, par %d, time %s, streak %d",
		name, date(day), words.Moves(result.Moves), result.Par, words.Stopwatch(result.Time), record.Streaks()[day])
	return chat.Reply{
		Headline: q.Tell(markAssisted(line, result.Assisted)),
		Text:     squares(q, gains),
		Buttons:  playDayButton(q.Language, day),
	}, err
}

// squares has a green one for each move that gained ground, and a red one for each that lost it.
func squares(q *question.Question, gains []bool) string {
	var line strings.Builder
	for _, gained := range gains[:min(len(gains), mostSquares)] {
		if gained {
			line.WriteString("🟩")
		} else {
			line.WriteString("🟥")
		}
	}
	if len(gains) > mostSquares {
		return q.Say("%s and %d more", line.String(), len(gains)-mostSquares)
	}
	return line.String()
}
