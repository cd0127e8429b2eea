package dailyverbs

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/daily"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/words"
	"puzzlebot/bot/store"
	"puzzlebot/solver/phrase"
)

const leaderboardRows = 10

// Leaderboard ranks the asker's community.
func (v *Verbs) Leaderboard(ctx context.Context, q *question.Question) (chat.Reply, error) {
	days, headline, ok := readPeriod(q.Rest, v.today(q))
	if !ok || len(q.Mentions) > 0 {
		return chat.Refusal(q.Say("I don't have that leaderboard"),
			q.Say(`Ask for "leaderboard today", "leaderboard week" or "leaderboard all".`)), nil
	}
	if q.Community == "" {
		return chat.Refusal(q.Say("Leaderboards belong to a server or workspace"),
			q.Say(`Ask in one of its channels, or send "stats" for your own record.`)), nil
	}
	standings, err := v.Games.Ranking(ctx, q.Platform, q.Community, days)
	reply := chat.Reply{
		Headline: q.Tell(headline),
		Text:     q.Say("Nobody here has finished yet."),
		Buttons:  buttons.Row(playButton(q)),
	}
	if len(standings) > 0 {
		oneDay := days.First == days.Last && days != store.Days{}
		reply.Block, reply.Text = tabulate(q, standings, oneDay)
	}
	return reply, err
}

func readPeriod(text string, today store.Day) (days store.Days, headline phrase.Phrase, ok bool) {
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }
	typed := strings.FieldsFunc(strings.ToLower(text), isSeparator)
	switch strings.Join(typed, " ") {
	case "", "today", "day":
		return store.Days{First: today, Last: today}, phrase.New("Leaderboard for %s", date(today)), true
	case "week", "weekly":
		week := daily.Week(today)
		return week, phrase.New("Leaderboard for the week of %s", date(week.First)), true
	case "all", "all time":
		return days, phrase.New("Leaderboard for all time"), true
	default:
		return days, headline, false
	}
}

// tabulate shows the best players and the asker. Names come last, where their
// width cannot upset the columns.
func tabulate(q *question.Question, ranked []store.Standing, oneDay bool) (table, legend string) {
	var rows [][]string
	row := func(place, days, over, time, name string) {
		if oneDay {
			rows = append(rows, []string{place, over, time, name})
		} else {
			rows = append(rows, []string{place, days, over, time, name})
		}
	}
	row("#", q.Say("Days"), q.Say("Par"), q.Say("Time"), q.Say("Player"))

	players := phrase.Count(len(ranked), "%d player", "%d players")
	legend = q.Say("%s, ranked by moves over par and then time.", players)
	if !oneDay {
		legend = q.Say("%s, ranked by days solved, then total moves over par, then total time.", players)
	}
	var place int
	var footnote string
	for i, s := range ranked {
		if i == 0 || daily.CompareScores(ranked[i-1], s) != 0 {
			place = i + 1
		}
		if i >= leaderboardRows && s.User != q.User {
			continue
		}
		days := strconv.Itoa(s.Unassisted)
		over := fmt.Sprintf("%+d", s.OverPar)
		if assisted := s.Solved - s.Unassisted; assisted > 0 {
			days = fmt.Sprintf("%s+%d*", days, assisted)
			footnote = q.Say("* is assisted, which ranks below unassisted.")
			if oneDay {
				over += "*"
			}
		}
		row(strconv.Itoa(place), days, over, words.Stopwatch(s.Time), shownName(q.Language, s.Name))
	}
	return words.Table(rows), chat.Lines(legend, footnote)
}
