package bot

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"puzzlebot/bot/internal/payload"
)

func (b *Bot) showFinish(ctx context.Context, r round) (Reply, error) {
	results, err := b.store.Results(ctx, r.player)
	if err != nil {
		return Reply{}, err
	}
	reply := Reply{
		Headline: "Solved in " + plural(len(r.Tiles), "move"),
		Text: fmt.Sprintf("%s, so you are %s.\nTime: %s. Streak: %s.",
			r.title(r.day), againstPar(len(r.Tiles)-r.Par), stopwatch(r.Finished.Sub(r.Started)), plural(streak(results, r.day), "day")),
		Buttons: buttonRow(button("Share", payload.For(actionDailyShare).Number(int(r.day)))),
		Private: true,
	}
	if r.Assisted {
		reply = reply.noting(assistedNote)
	}
	return reply.noting(b.nextBoard()), nil
}

// share posts the presser's own score from the store, and no board or move.
func (b *Bot) share(ctx context.Context, request Request, day Day) (Reply, error) {
	results, err := b.store.Results(ctx, request.player())
	if err != nil {
		return Reply{}, err
	}
	i := slices.IndexFunc(results, func(r Result) bool { return r.Day == day && r.Solved })
	if i < 0 {
		return notPlayable("You have no result for " + day.name() + " to share"), nil
	}
	result := results[i]
	line := fmt.Sprintf("%s solved the daily puzzle for %s: %s, par %d, time %s, streak %d",
		cmp.Or(tidyName(request.UserName), anonymous), day.name(),
		plural(result.Moves, "move"), result.Par, stopwatch(result.Time), streak(results, day))
	if result.Assisted {
		line += " (assisted)"
	}
	return Reply{Headline: line, Buttons: playDayButton(day)}, nil
}

// playDayButton is for a message about one day, and closes with that day.
func playDayButton(day Day) [][]Button {
	return buttonRow(button("Play", payload.For(actionDailyOfDay).Number(int(day))))
}

func againstPar(over int) string {
	if over == 0 {
		return "on par"
	}
	return fmt.Sprintf("%d over par", over)
}
