package bot

import (
	"context"
	"errors"
	"hash/crc32"

	"puzzlebot/bot/internal/payload"
)

// These numbers are in buttons already posted: never change or reuse one.
const (
	actionSolve       payload.Action = 1
	actionHint        payload.Action = 2
	actionOpenSteps   payload.Action = 3
	actionStep        payload.Action = 4
	actionOpenGame    payload.Action = 5
	actionGameTile    payload.Action = 6
	actionGameUndo    payload.Action = 7
	actionGameRestart payload.Action = 8
	actionCancel      payload.Action = 9

	actionDaily        payload.Action = 10
	actionDailyOfDay   payload.Action = 11
	actionDailyTile    payload.Action = 12
	actionDailyShare   payload.Action = 13
	actionStats        payload.Action = 14
	actionForgetAsk    payload.Action = 15
	actionForget       payload.Action = 16
	actionForgetCancel payload.Action = 17
)

// A pressFunc reads all its fields, and returns the error of closing them, first.
type pressFunc func(ctx context.Context, request Request, fields *payload.Reader) (Reply, error)

func (b *Bot) findAction(action payload.Action) (verbName string, run pressFunc) {
	switch action {
	case actionSolve:
		return "solve", onPuzzle(b.solve)
	case actionHint:
		return "hint", onPuzzle(b.hint)
	case actionOpenSteps:
		return "steps", b.pressOpenSteps
	case actionStep:
		return "steps", pressStep
	case actionOpenGame:
		return "play", onPuzzle(b.openPrivateGame)
	case actionGameTile:
		return "play", b.pressGameTile
	case actionGameUndo:
		return "play", onGame(game.undo)
	case actionGameRestart:
		return "play", onGame(game.restart)
	case actionCancel:
		return "cancel", b.pressCancel
	case actionDaily:
		return "daily", b.onStore(b.daily)
	case actionDailyOfDay:
		return "daily", b.onDay(b.openDaily)
	case actionDailyTile:
		return "daily", b.pressDailyTile
	case actionDailyShare:
		return "share", b.onDay(b.share)
	case actionStats:
		return "stats", b.onStore(b.stats)
	case actionForgetAsk:
		return "forget me", b.onStore(askToForget)
	case actionForget:
		return "forget me", b.pressForget
	case actionForgetCancel:
		return "forget me", b.onStore(cancelForget)
	default:
		return "", nil
	}
}

func (b *Bot) press(ctx context.Context, request Request) (verbName string, reply Reply, err error) {
	if action, fields, err := payload.Open(request.Payload); err == nil {
		if verbName, run := b.findAction(action); run != nil {
			if reply, err = run(ctx, request, fields); !errors.Is(err, payload.ErrDamaged) {
				return verbName, reply, err
			}
		}
	}
	return "button", refusal("Sorry, I can't use that button", "It is damaged, or from a newer version of me. Please ask again."), nil
}

// onPuzzle makes an action whose only field is a puzzle.
func onPuzzle(run puzzleFunc) pressFunc {
	return func(ctx context.Context, request Request, fields *payload.Reader) (Reply, error) {
		puzzle := fields.Puzzle()
		if err := fields.Close(); err != nil {
			return Reply{}, err
		}
		return run(ctx, request, puzzle)
	}
}

func button(label string, state payload.Writer) Button {
	return Button{Label: label, Payload: state.String()}
}

// buttonRow lays buttons out in one row, less those whose state is too much
// to carry, as with the largest boards.
func buttonRow(buttons ...Button) [][]Button {
	var row []Button
	for _, b := range buttons {
		if len(b.Payload) <= payload.MaxLength {
			row = append(row, b)
		}
	}
	if row == nil {
		return nil
	}
	return [][]Button{row}
}

// askerKey identifies a person across platforms.
func (r Request) askerKey() string { return r.Platform + ":" + r.User }

// askerTag tells people apart in a payload, where an ID would take too much room.
func (r Request) askerTag() int { return int(crc32.ChecksumIEEE([]byte(r.askerKey())) >> 1) }
