package dailyverbs

import (
	"context"
	"fmt"
	"slices"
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

// Periods are what may follow "leaderboard".
func Periods() []string {
	return []string{"today", "yesterday", "week", "last week", "month", "last month", "all", "fmc", "fmc yesterday"}
}

// A period is the rounds that a leaderboard counts.
type period struct {
	kind store.Kind
	store.Days
	headline phrase.Phrase
}

func (p period) oneDay() bool  { return p.First == p.Last && !p.allTime() }
func (p period) allTime() bool { return p.Days == store.Days{} }

func dayPeriod(day store.Day) period {
	return period{store.Daily, store.Days{First: day, Last: day}, phrase.New("Leaderboard for %s", date(day))}
}

func weekPeriod(day store.Day) period {
	week := daily.Week(day)
	return period{store.Daily, week, phrase.New("Leaderboard for the week of %s", date(week.First))}
}

func monthPeriod(day store.Day) period {
	name := words.Month(daily.Date(day))
	return period{store.Daily, daily.Month(day), phrase.New("Leaderboard for the month of %s", name)}
}

func readPeriod(text string, today store.Day) (p period, ok bool) {
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }
	typed := strings.FieldsFunc(strings.ToLower(text), isSeparator)
	rest := slices.DeleteFunc(slices.Clone(typed), func(word string) bool { return word == "fmc" })
	switch strings.Join(rest, " ") {
	case "", "today", "day":
		p = dayPeriod(today)
	case "yesterday":
		p = dayPeriod(today - 1)
	case "week", "weekly":
		p = weekPeriod(today)
	case "last week":
		p = weekPeriod(today - 7)
	case "month":
		p = monthPeriod(today)
	case "last month":
		p = monthPeriod(daily.Month(today).First - 1)
	case "all", "all time":
		p = period{kind: store.Daily, headline: phrase.New("Leaderboard for all time")}
	default:
		return period{}, false
	}
	if len(rest) < len(typed) {
		p.kind = store.FewestMoves
	}
	return p, p.kind == store.Daily || p.oneDay()
}

// Leaderboard ranks the asker's community.
func (v *Verbs) Leaderboard(ctx context.Context, q *question.Question) (chat.Reply, error) {
	today := v.today(q)
	p, ok := readPeriod(q.Rest, today)
	switch {
	case !ok || len(q.Mentions) > 0:
		var periods []phrase.Phrase
		for _, name := range Periods() {
			periods = append(periods, words.Command(name))
		}
		return chat.Refusal(q.Say("I don't have that leaderboard"),
			q.Say(`After "leaderboard", put %s.`, phrase.Or(periods...))), nil
	case q.Community == "":
		return chat.Refusal(q.Say("Leaderboards belong to a server or workspace"),
			q.Say(`Ask in one of its channels, or send "stats" for your own record.`)), nil
	case p.kind == store.FewestMoves:
		return v.fewestLeaderboard(ctx, q, p.First)
	}
	standings, err := v.Games.Ranking(ctx, community(q), p.Days)
	reply := chat.Reply{Headline: q.Tell(p.headline), Buttons: buttons.Row(playButton(q))}
	switch {
	case len(standings) > 0:
		table, footnote := tabulate(q.Language, standings, p, q.User)
		reply.Block, reply.Text = table, chat.Lines(rule(q.Language, len(standings), p), footnote)
	case p.Last < today && !p.allTime():
		reply.Text = q.Say("Nobody here finished.")
	default:
		reply.Text = q.Say("Nobody here has finished yet.")
	}
	return reply, err
}

func community(q *question.Question) store.Community {
	return store.Community{Platform: q.Platform, ID: q.Community}
}

func players(count int) phrase.Phrase { return phrase.Count(count, "%d player", "%d players") }

func rule(l *words.Language, count int, p period) string {
	switch {
	case p.oneDay():
		return l.Say("%s, ranked by moves over par and then time.", players(count))
	case p.allTime():
		return l.Say("%s, ranked by average daily score (100 × par ÷ moves, or 0 if assisted or unfinished), with zeros filling in until you have played %d days.",
			players(count), daily.FewestDaysRated)
	default:
		return l.Say("%s, ranked by days solved, then total moves over par, then total time.", players(count))
	}
}

// tabulate shows the best players and the asker. Names come last, where their
// width cannot upset the columns.
func tabulate(l *words.Language, ranked []store.Standing, p period, asker string) (table, footnote string) {
	heads := []string{l.Say("Days"), l.Say("Par"), l.Say("Time")}
	switch {
	case p.oneDay():
		heads = heads[1:]
	case p.allTime():
		heads = []string{l.Say("Score"), l.Say("Played")}
	}
	rows := [][]string{slices.Concat([]string{"#"}, heads, []string{l.Say("Player")})}
	for i, place := range places(ranked, daily.CompareScores) {
		if s := ranked[i]; i < leaderboardRows || s.User == asker {
			row := append([]string{strconv.Itoa(place)}, scores(s, p)...)
			rows = append(rows, append(row, shownName(l, s.Name)))
			if s.Unassisted < s.Solved && !p.allTime() {
				footnote = l.Say("* is assisted, which ranks below unassisted.")
			}
		}
	}
	return words.Table(rows), footnote
}

func scores(s store.Standing, p period) []string {
	assisted := s.Solved - s.Unassisted
	over, time := fmt.Sprintf("%+d", s.OverPar), words.Stopwatch(s.Time)
	switch {
	case p.oneDay():
		return []string{over + strings.Repeat("*", assisted), time}
	case p.allTime():
		return []string{fmt.Sprintf("%.1f", float64(daily.Rating(s))/10), strconv.Itoa(s.Begun)}
	case assisted > 0:
		return []string{fmt.Sprintf("%d+%d*", s.Unassisted, assisted), over, time}
	default:
		return []string{strconv.Itoa(s.Unassisted), over, time}
	}
}

// places numbers a ranking from 1, and gives equals the same place.
func places[T any](ranked []T, compare func(x, y T) int) []int {
	numbers := make([]int, len(ranked))
	for i := range ranked {
		numbers[i] = i + 1
		if i > 0 && compare(ranked[i-1], ranked[i]) == 0 {
			numbers[i] = numbers[i-1]
		}
	}
	return numbers
}
