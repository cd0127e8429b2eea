package bot

import (
	"cmp"
	"context"
	"slices"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/boardverbs"
	"puzzlebot/bot/internal/dailyverbs"
	"puzzlebot/bot/internal/help"
	"puzzlebot/bot/internal/intent"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/resolve"
	"puzzlebot/bot/internal/settingsverbs"
	"puzzlebot/solver/phrase"
)

// Verbs returns every verb that has a command.
func Verbs() []Verb {
	verbs := verbTable(&boardverbs.Verbs{}, nil, nil).typed() // none of them will run
	for i, v := range verbs {
		verbs[i].Words = append([]string{v.Name}, intent.Aliases(v.Name)...)
	}
	return verbs
}

func verbTable(boards *boardverbs.Verbs, daily *dailyverbs.Verbs, setup *settingsverbs.Verbs) (verbs verbList) {
	manual := func() help.Manual { return verbs.manual() }
	showHelp := func(_ context.Context, q *question.Question) (chat.Reply, error) { return manual().Help(q), nil }
	verbs = slices.Concat(boardVerbs(boards), dailyVerbs(daily), verbList{{
		Name: "settings", Summary: phrase.New("sets up this server"), example: "daily here 09:00 Asia/Seoul",
		covers:  []string{"daily"},
		handler: handler{run: setup.Settings, privacy: mustBePrivate, offer: setup.Offer},
	}, {
		Name: "cancel", Summary: phrase.New("stops your long search"), only: []string{""},
		handler: handler{run: boards.Cancel, privacy: privateIfPossible},
	}, {
		Name: "help", Summary: phrase.New("how to ask"), example: "goals", button: phrase.New("Help"),
		terms:       []string{"boards", "goals", "checking", "notation", "rules", "commands", "all", "speed"},
		labelsBoard: true,
		handler:     handler{run: showHelp, privacy: privateIfPossible},
	}, chatter(boards)}, boardQuestions(boards), changes(), smallTalk(manual), refusals())
	for i, v := range verbs {
		verbs[i].name = cmp.Or(v.name, v.Name)
		verbs[i].TakesBoard = v.TakesBoard || v.needs != resolve.Nothing && v.needs != resolve.NewBoard
		if verbs[i].needsOnlyABoard() {
			verbs[i].repeat = cmp.Or(v.repeat, v.Name)
		}
	}
	return verbs
}
