package bot

import (
	"context"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/boardverbs"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/dailyverbs"
	"puzzlebot/bot/internal/payload"
	"puzzlebot/bot/internal/question"
)

// An action is what a button does, and the verb under which it is counted.
type action struct {
	verb string
	run  question.Func
}

func (b *Bot) actionTable() map[payload.Action]action {
	stored := b.daily.WithStore
	return map[payload.Action]action{
		buttons.Solve:         {"solve", b.boards.OnPuzzle(b.boards.Solve)},
		buttons.Hint:          {"hint", b.boards.OnPuzzle(b.boards.Hint)},
		buttons.Path:          {"path", privately(b.boards.OnPuzzle(b.boards.Path))},
		buttons.Animate:       {"animate", b.boards.OnPuzzle(b.boards.Animate)},
		buttons.Explain:       {"explain", privately(b.boards.OnPuzzle(b.boards.Explain))},
		buttons.Compare:       {"compare", b.boards.OnPuzzle(b.boards.Compare)},
		buttons.Picture:       {"picture", b.boards.OnPuzzle(b.boards.Picture)},
		buttons.AnimateSlowly: {"animate", b.boards.OnPuzzle(b.boards.Animate)},
		buttons.MultiTile:     {"mtm", b.boards.OnPuzzle(b.boards.MultiTile)},
		buttons.TryHarder:     {"try harder", privately(b.boards.OnPuzzle(b.boards.TryHarder))},
		buttons.Teach:         {"teach", b.boards.OnPuzzle(b.boards.Teach)},
		buttons.TeachStage:    {"teach", boardverbs.PressStage},
		buttons.Edit:          {"edit", b.edit},
		buttons.Help:          {"help", b.help},
		buttons.OpenSteps:     {"steps", b.boards.OpenSteps},
		buttons.Step:          {"steps", boardverbs.Step},
		buttons.OpenGame:      {"play", privately(b.boards.OnPuzzle(b.boards.OpenGame))},
		buttons.GameTile:      {"play", b.boards.PressGame},
		buttons.GameUndo:      {"play", b.boards.PressGame},
		buttons.GameRestart:   {"play", b.boards.PressGame},
		buttons.Cancel:        {"cancel", b.boards.PressCancel},
		buttons.Daily:         {"daily", stored(b.daily.Daily)},
		buttons.DailyOfDay:    {"daily", stored(b.daily.Daily)},
		buttons.DailyTile:     {"daily", stored(b.daily.PressTile)},
		buttons.DailyShare:    {"share", stored(b.daily.Share)},
		buttons.Stats:         {"stats", stored(b.daily.Stats)},
		buttons.ForgetAsk:     {"forget me", stored(dailyverbs.AskToForget)},
		buttons.Forget:        {"forget me", stored(b.daily.Forget)},
		buttons.ForgetCancel:  {"forget me", stored(dailyverbs.CancelForget)},

		buttons.Settings:           {"settings", b.setup.Settings},
		buttons.SettingsInPlace:    {"settings", b.setup.Settings},
		buttons.SettingsForChannel: {"settings", b.setup.Settings},
	}
}

// privately keeps a much-pressed button from filling the channel.
func privately(run question.Func) question.Func {
	return func(ctx context.Context, q *question.Question) (chat.Reply, error) {
		reply, err := run(ctx, q)
		return reply.Privately(), err
	}
}

func (b *Bot) edit(_ context.Context, q *question.Question) (chat.Reply, error) {
	return boardverbs.Edit(q, b.actions[payload.Action(q.Press.ID)].verb), nil
}
