package buttons

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"math"
	"slices"
	"strings"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/payload"
)

// The errors for a button whose state cannot be had.
var (
	ErrExpired     = errors.New("the button's state is no longer kept")
	ErrUnavailable = errors.New("the button's state is in a store that cannot be reached")
)

// A key is the start of a state's SHA-256.
type key [16]byte

func keyOf(state string) key {
	sum := sha256.Sum256([]byte(state))
	return key(sum[:])
}

func (k key) String() string { return hex.EncodeToString(k[:]) }

// stateMark is in no payload. It sets off the state that Shorten is to take from a button.
const stateMark = " "

// newState starts the fields that may be too long for a button. They must not say whose they are.
func newState() payload.Writer { return payload.For(stored) }

// withState makes a button whose fields are those of state, and then some numbers.
// If that is too long, it has the state's key in place of the state. The numbers
// stay in the button, so that buttons which differ only in them share a key.
func withState(label string, action payload.Action, state payload.Writer, numbers ...int) chat.Button {
	after := payload.For(action).Numbers(numbers...)
	return aroundState(label, payload.MaxLength-pictureRoom, payload.For(action), state, after)
}

// aroundState is withState for any fields before and after the state. They stay in the button.
func aroundState(label string, room int, before, state, after payload.Writer) chat.Button {
	b := button(label, before.FieldsOf(state).FieldsOf(after))
	if len(b.Payload) <= room {
		return b
	}
	text := state.String()
	k := keyOf(text)
	b = button(label, payload.For(stored).Bytes(k[:]).Number(int(before.Action())).FieldsOf(before).FieldsOf(after))
	b.Payload += stateMark + text
	return b
}

// Shorten returns rows in which every payload fits a button, and keeps the state
// that it takes from them. It waits a moment at most for the store, and never fails.
func (k *Keeper) Shorten(rows [][]chat.Button) (short [][]chat.Button) {
	var states []string
	for _, row := range rows {
		row = slices.Clone(row)
		for i, b := range row {
			if text, state, tooLong := strings.Cut(b.Payload, stateMark); tooLong {
				row[i].Payload = text
				states = append(states, state)
			}
		}
		short = append(short, row)
	}
	k.keep(states)
	return short
}

// Read returns the press that a payload stands for, ErrExpired, ErrUnavailable or payload.ErrDamaged.
func (k *Keeper) Read(ctx context.Context, text string) (Press, error) {
	if len(text) > payload.MaxLength {
		return Press{}, payload.ErrDamaged
	}
	action, fields, err := payload.Open(text)
	switch {
	case err != nil:
		return Press{}, err
	case action == OnPicture:
		image := fields.Number()
		press, err := k.readFields(ctx, payload.Action(fields.NumberUpTo(math.MaxUint8)), fields)
		if err == nil {
			press.Image, press.Pictured = image, true
		}
		return press, err
	default:
		return k.readFields(ctx, action, fields)
	}
}

func (k *Keeper) readFields(ctx context.Context, action payload.Action, fields *payload.Reader) (Press, error) {
	if action == stored {
		return k.readStored(ctx, fields)
	}
	return decode(action, fields)
}

func (k *Keeper) readStored(ctx context.Context, fields *payload.Reader) (Press, error) {
	stateKey := key(fields.Bytes(len(key{})))
	action := payload.Action(fields.NumberUpTo(math.MaxUint8))
	if !fields.Require(action != 0) {
		return Press{}, payload.ErrDamaged
	}
	text, err := k.find(ctx, stateKey)
	if err != nil {
		return Press{}, err
	}
	_, state, err := payload.Open(text)
	if err != nil {
		return Press{}, err
	}
	fields.Insert(numbersBeforeState(action), state)
	return decode(action, fields)
}

// numbersBeforeState counts a game's player, who is never stored.
func numbersBeforeState(action payload.Action) int {
	if action == GameTile || action == GameUndo || action == GameRestart {
		return 1
	}
	return 0
}
