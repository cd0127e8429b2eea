package bot

import (
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/dailyverbs"
	"puzzlebot/bot/internal/payload"
	"puzzlebot/bot/internal/question"
	"puzzlebot/solver/phrase"
)

func dailyVerbs(daily *dailyverbs.Verbs) verbList {
	stored := daily.WithStore
	personal := func(run, offer question.Func, action payload.Action) handler {
		return handler{run: stored(run), action: action, privacy: mustBePrivate, offer: stored(offer)}
	}
	nothing := []string{""}
	return verbList{{
		Name: "daily", Summary: phrase.New("today's scored puzzle"), button: phrase.New("Daily puzzle"),
		terms: []string{"today", "yesterday"}, parses: dailyverbs.IsDate,
		covers: []string{"play"}, labelsBoard: true, only: []string{"", "today", "yesterday"},
		Command: &Command{Description: phrase.New("Play today's puzzle")},
		handler: personal(daily.Daily, daily.OfferDaily, buttons.Daily),
	}, {
		Name: "leaderboard", Summary: phrase.New("the best players here"), example: "week",
		button: phrase.New("Leaderboard"), covers: []string{"daily", "fmc"},
		terms: []string{"today", "yesterday", "week", "last-week", "month", "last-month", "all", "fmc", "other-period"},
		Command: &Command{phrase.New("Rank this server's daily players"), []Option{
			{
				Name: "period", Description: phrase.New("Which games to count"),
				Choices: dailyverbs.Periods(),
			},
		}},
		handler: handler{run: stored(daily.Leaderboard), action: buttons.Leaderboard},
	}, {
		Name: "review", Summary: phrase.New("where your daily attempt lost ground"), example: "yesterday",
		button: phrase.New("Review"), parses: dailyverbs.IsRound,
		covers: []string{"daily", "fmc"}, labelsBoard: true, only: nothing,
		handler: personal(daily.Review, daily.OfferReview, buttons.Review),
	}, {
		Name: "fmc", Summary: phrase.New("today's 4x4 in the fewest moves"), button: phrase.New("Today's round"),
		covers: []string{"daily", "play"}, labelsBoard: true, parses: func(string) bool { return true },
		handler: personal(daily.FewestMoves, daily.FewestMovesInPublic, buttons.FewestMoves),
	}, {
		Name: "stats", Summary: phrase.New("your record and streak"), button: phrase.New("My stats"),
		covers: []string{"daily"}, labelsBoard: true, only: nothing,
		handler: personal(daily.Stats, dailyverbs.OfferStats, buttons.Stats),
	}, {
		Name: "forget me", Summary: phrase.New("deletes your record"), only: nothing,
		handler: personal(dailyverbs.AskToForget, dailyverbs.OfferToForget, buttons.ForgetAsk),
	}}
}

// dailyActions says what each of the daily's buttons does.
func dailyActions(verbs verbList, daily *dailyverbs.Verbs) map[payload.Action]handler {
	as := func(verb string) handler { return verbs.named(verb).handler }
	personal := func(verb string, run question.Func) handler {
		return handler{name: verb, run: daily.WithStore(run), privacy: privateIfPossible}
	}
	inPastGame := handler{name: "daily", run: daily.PressPast, privacy: privateIfPossible}
	return map[payload.Action]handler{
		buttons.Daily:        as("daily"),
		buttons.DailyOfDay:   as("daily"),
		buttons.DailyTile:    personal("daily", daily.PressTile),
		buttons.DailyShare:   {name: "share", run: daily.WithStore(daily.Share), privacy: shared},
		buttons.Leaderboard:  as("leaderboard"),
		buttons.Stats:        as("stats"),
		buttons.ForgetAsk:    as("forget me"),
		buttons.Forget:       personal("forget me", daily.Forget),
		buttons.ForgetCancel: personal("forget me", dailyverbs.CancelForget),

		buttons.BestSolution:    {name: "results", run: daily.WithStore(daily.BestSolution), privacy: mustBePrivate},
		buttons.FewestSolutions: personal("results", daily.FewestSolutions),
		buttons.RemoveAsk:       as("settings"),
		buttons.Remove:          as("settings"),
		buttons.RemoveCancel:    as("settings"),
		buttons.Restore:         as("settings"),

		buttons.FewestMoves:      as("fmc"),
		buttons.FewestMovesOfDay: as("fmc"),
		buttons.SubmitSolution:   {name: "fmc", run: dailyverbs.AskForSolution, privacy: privateIfPossible},
		buttons.Review:           as("review"),
		buttons.ReviewFewest:     as("review"),

		buttons.PastDaily:   as("daily"),
		buttons.PastTile:    inPastGame,
		buttons.PastUndo:    inPastGame,
		buttons.PastRestart: inPastGame,
		buttons.PastReview:  {name: "review", run: daily.ReviewPast, privacy: mustBePrivate},
	}
}
