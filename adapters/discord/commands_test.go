package discord

import (
	"testing"

	"puzzlebot/bot"
)

func TestWhatIsTypedAfterACommandArrives(t *testing.T) {
	r := newFixture(t).start()
	for line, text := range map[string]string{
		"/puzzle 1 0 3 4 2 5 7 8 6": "1 0 3 4 2 5 7 8 6",
		"/puzzle-play hard":         "play hard",
		"/puzzle-hint 103425786":    "hint 103425786",
		"/puzzle-daily":             "daily",
		"/puzzle-leaderboard week":  "leaderboard week",
	} {
		r.wantAnswer(r.begun(r.Type(r.ctx, ann(), line)), "got "+text)
	}
	check := r.begun(r.Invoke(r.ctx, ann(), "puzzle-check", map[string]string{"board": "103425786", "moves": "2 5 6"}))
	r.wantAnswer(check, "got check 103425786: 2 5 6")
	reversed := options{{"moves", "RD"}, {"board", "0123"}}
	want(t, "options out of order", commandText(bot.Verbs(), "puzzle-check", reversed), "check 0123: RD")
}

func TestNoCommandLetsTheClientDropText(t *testing.T) {
	for _, command := range commands(bot.Translate) {
		for i, option := range command.Options {
			want(t, command.Name+" may lack its first option", i == 0 && !option.Required, false)
			want(t, command.Name+" has autocomplete", option.Autocomplete, false)
		}
	}
}

func TestACommandThatArrivesAsAMessageLosesItsOptionsName(t *testing.T) {
	r := newFixture(t).start()
	for pasted, text := range map[string]string{
		"/puzzle grid:scramble 4x4":         "/puzzle scramble 4x4",
		"/puzzle-play board: 4x4":           "/puzzle-play 4x4",
		"/puzzle-check board:0123 moves:RD": "/puzzle-check 0123 moves:RD",
		"grid: 0123":                        "grid: 0123",
	} {
		want(t, pasted, r.shown(r.Direct(r.ctx, ann(), pasted)).Text, "got "+text)
	}
}
