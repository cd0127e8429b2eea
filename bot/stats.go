package bot

import (
	"context"
	"fmt"
	"time"
)

func statsOffer() Reply {
	return offering("Press for a record that only you will see", "Stats", actionStats)
}

func (b *Bot) stats(ctx context.Context, request Request) (Reply, error) {
	today := b.today()
	if _, err := b.settleHelp(ctx, request.player(), today); err != nil {
		return Reply{}, err
	}
	results, err := b.store.Results(ctx, request.player())
	if err != nil {
		return Reply{}, err
	}
	if len(results) == 0 {
		return Reply{Headline: "You have not played the daily puzzle yet", Buttons: dailyOffer().Buttons, Private: true}, nil
	}
	// Today's board keeps yesterday's streak alive until the day is over.
	current := streak(results, today)
	if current == 0 {
		current = streak(results, today-1)
	}
	reply := Reply{Headline: "Your streak: " + plural(current, "day"), Text: summarise(results), Private: true}
	switch last := results[len(results)-1]; {
	case last.Day != today:
		reply.Buttons = dailyOffer().Buttons
		return reply.noting("Today: not played yet"), nil
	case !last.Solved:
		reply.Buttons = dailyOffer().Buttons
		return reply.noting("Today: " + plural(last.Moves, "move") + " so far"), nil
	default:
		return reply.noting(fmt.Sprintf("Today: %s, %s, in %s",
			plural(last.Moves, "move"), againstPar(last.Moves-last.Par), stopwatch(last.Time))), nil
	}
}

func summarise(results []Result) string {
	var solves, assisted, onPar, overPar int
	var total, fastest time.Duration
	for _, r := range results {
		if !r.Solved {
			continue
		}
		if solves == 0 || r.Time < fastest {
			fastest = r.Time
		}
		solves, overPar, total = solves+1, overPar+r.Moves-r.Par, total+r.Time
		if r.Assisted {
			assisted++
		} else if r.Moves == r.Par {
			onPar++
		}
	}
	played := fmt.Sprintf("Solved: %d of %d played", solves, len(results))
	if solves == 0 {
		return played
	}
	longest := 0
	for _, length := range streaks(results) {
		longest = max(longest, length)
	}
	return lines(
		fmt.Sprintf("%s (%d assisted)", played, assisted),
		fmt.Sprintf("On par without help: %d", onPar),
		fmt.Sprintf("Average: %.1f over par, in %s", float64(overPar)/float64(solves), stopwatch(total/time.Duration(solves))),
		"Fastest: "+stopwatch(fastest),
		"Longest streak: "+plural(longest, "day"),
	)
}

// streaks gives, for each day that was solved, how many days in a row end in it.
func streaks(results []Result) map[Day]int {
	lengths := make(map[Day]int, len(results))
	for _, r := range results {
		if r.Solved {
			lengths[r.Day] = lengths[r.Day-1] + 1
		}
	}
	return lengths
}

func streak(results []Result, day Day) int { return streaks(results)[day] }
