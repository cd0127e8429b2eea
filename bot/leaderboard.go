package bot

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"
)

const (
	leaderboardRows = 10
	maxNameLength   = 24
	anonymous       = "A player"
)

func (b *Bot) leaderboard(ctx context.Context, request Request, arguments string) (Reply, error) {
	days, title, ok := readPeriod(arguments, b.today())
	if !ok {
		return refusal("I don't have that leaderboard", `Ask for "leaderboard today", "leaderboard week" or "leaderboard all".`), nil
	}
	if request.Community == "" {
		return refusal("Leaderboards belong to a server or workspace", `Ask in one of its channels, or send "stats" for your own record.`), nil
	}
	return b.withStore(ctx, request, func(ctx context.Context, request Request) (Reply, error) {
		standings, err := b.ranking(ctx, request.Platform, request.Community, days)
		if err != nil {
			return Reply{}, err
		}
		reply := Reply{Headline: "Leaderboard for " + title, Text: "Nobody here has finished yet.", Buttons: dailyOffer().Buttons}
		if len(standings) > 0 {
			reply.Block, reply.Text = tabulate(standings, request.User, days.single())
		}
		return reply, nil
	})
}

func readPeriod(text string, today Day) (days Days, title string, ok bool) {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) })
	switch strings.Join(words, " ") {
	case "", "today", "day", "daily":
		return Days{today, today}, today.name(), true
	case "week", "this week", "weekly":
		return Days{today.monday(), today.monday() + 6}, "the week of " + today.monday().name(), true
	case "all", "all time":
		return Days{}, "all time", true
	default:
		return Days{}, "", false
	}
}

func (d Days) single() bool { return d.First == d.Last && d != Days{} }

// join puts the asker on the leaderboard of the place they are in, if it has one.
func (b *Bot) join(ctx context.Context, request Request) error {
	if request.Community == "" {
		return nil
	}
	return b.store.Join(ctx, request.player(), request.Community, tidyName(request.UserName))
}

// ranking returns a community's standings, best first.
func (b *Bot) ranking(ctx context.Context, platform, community string, days Days) ([]Standing, error) {
	standings, err := b.store.Standings(ctx, platform, community, days)
	slices.SortFunc(standings, func(x, y Standing) int { return cmp.Or(compareScores(x, y), strings.Compare(x.User, y.User)) })
	return standings, err
}

// compareScores puts days solved before the sums, or else playing another day
// could only cost a place. For one day that leaves: unassisted, moves, time.
func compareScores(x, y Standing) int {
	return cmp.Or(
		cmp.Compare(y.Unassisted, x.Unassisted), cmp.Compare(y.Solved, x.Solved),
		cmp.Compare(x.OverPar, y.OverPar), cmp.Compare(x.Time, y.Time),
	)
}

// tabulate shows the best players and the asker. Names come last, where their
// width cannot upset the columns.
func tabulate(ranked []Standing, asker string, oneDay bool) (table, legend string) {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	row := func(place, days, over, time, name string) {
		if !oneDay {
			place += "\t" + days
		}
		fmt.Fprintf(columns, "%s\t%s\t%s\t%s\n", place, over, time, name)
	}
	row("#", "Days", "Par", "Time", "Player")

	legend = plural(len(ranked), "player") + ", ranked by moves over par and then time."
	if !oneDay {
		legend = plural(len(ranked), "player") + ", ranked by days solved, then total moves over par, then total time."
	}
	place, footnote := 0, ""
	for i, s := range ranked {
		if i == 0 || compareScores(ranked[i-1], s) != 0 {
			place = i + 1
		}
		if i >= leaderboardRows && s.User != asker {
			continue
		}
		days, over := strconv.Itoa(s.Unassisted), fmt.Sprintf("%+d", s.OverPar)
		if assisted := s.Solved - s.Unassisted; assisted > 0 {
			days, footnote = fmt.Sprintf("%s+%d*", days, assisted), "* is assisted, which ranks below unassisted."
			if oneDay {
				over += "*"
			}
		}
		row(strconv.Itoa(place), days, over, stopwatch(s.Time), cmp.Or(s.Name, anonymous))
	}
	columns.Flush()
	return strings.TrimSuffix(text.String(), "\n"), lines(legend, footnote)
}

// tidyName makes a display name one short line that cannot reorder the text around it.
func tidyName(name string) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) || unicode.IsSpace(r) || unicode.Is(unicode.Join_Control, r) {
			return r
		}
		return -1
	}, name)
	letters := []rune(strings.Join(strings.Fields(visible), " "))
	if len(letters) > maxNameLength {
		return string(letters[:maxNameLength-1]) + "…"
	}
	return string(letters)
}
