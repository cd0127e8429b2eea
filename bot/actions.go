package bot

import (
	"context"
	"maps"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/boardverbs"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/dailyverbs"
	"puzzlebot/bot/internal/payload"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/resolve"
)

// actionTable says what each button does. Most do what a verb does.
func actionTable(verbs verbList, boards *boardverbs.Verbs, daily *dailyverbs.Verbs) map[payload.Action]handler {
	as := func(verb string) handler { return verbs.named(verb).handler }
	onBoard := func(verb string, run question.Func) handler {
		return handler{name: verb, needs: resolve.Board, run: run}
	}
	steps := func(run question.Func) handler {
		return handler{
			name: "steps", needs: resolve.Board, run: run,
			privacy: mustBePrivate, showsMoves: true, offer: boardverbs.OfferNothing,
		}
	}
	inGame := handler{name: "play", run: boards.PressGame}
	var actions map[payload.Action]handler
	edit := func(_ context.Context, q *question.Question) (chat.Reply, error) {
		return boardverbs.Edit(q, actions[payload.Action(q.Press.ID)].name), nil
	}
	actions = map[payload.Action]handler{
		buttons.Solve:         as("solve"),
		buttons.Hint:          as("hint"),
		buttons.Path:          privately(as("path")),
		buttons.PathAs:        privately(as("path")),
		buttons.OtherGoals:    privately(onBoard("other goals", boards.OtherGoals)),
		buttons.Solvable:      as("solvable"),
		buttons.Why:           privately(as("why")),
		buttons.Successors:    as("moves"),
		buttons.Explain:       privately(as("explain")),
		buttons.Compare:       as("compare"),
		buttons.Picture:       as("picture"),
		buttons.Animate:       as("animate"),
		buttons.AnimateSlowly: as("animate"),
		buttons.MultiTile:     as("mtm"),
		buttons.Teach:         as("teach"),
		buttons.TeachStage:    {name: "teach", run: boards.PressStage},
		buttons.TryHarder:     privately(onBoard("try harder", boards.TryHarder)),
		buttons.Cancel:        privately(handler{name: "cancel", run: boards.PressCancel}),
		buttons.Edit:          privately(handler{name: "edit", run: edit}),
		buttons.Scramble:      as("scramble"),
		buttons.Cases:         as("cases"),
		buttons.Help:          as("help"),

		buttons.Reveal:          secretly(as("path")),
		buttons.RevealMultiTile: secretly(as("mtm")),
		buttons.NextGuess:       {name: "solve", run: boards.AskAboutPicture},
		buttons.TypeOrder:       {name: "edit", run: boards.AskAboutPicture},

		buttons.OpenSteps:    steps(boardverbs.OpenSteps),
		buttons.SolveInSteps: steps(boards.SolveInSteps),
		buttons.Step:         privately(handler{name: "steps", run: boardverbs.Step}),

		buttons.OpenGame:    privately(as("play")),
		buttons.NewGame:     as("play"),
		buttons.GameTile:    inGame,
		buttons.GameUndo:    inGame,
		buttons.GameRestart: inGame,

		buttons.Settings:           as("settings"),
		buttons.SettingsInPlace:    as("settings"),
		buttons.SettingsForChannel: as("settings"),
	}
	maps.Copy(actions, dailyActions(verbs, daily))
	return actions
}

// privately keeps a much-pressed button from filling the channel.
func privately(h handler) handler {
	h.privacy = privateIfPossible
	return h
}

// secretly is for what was asked for as a spoiler, which not even a mention may show.
func secretly(h handler) handler {
	h.privacy = mustBePrivate
	return h
}
