package bot_test

import (
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/payload"
	"puzzlebot/bot/store"
)

// fixBoard stores a known board for the day on which a world starts.
func (w *world) fixBoard() { w.fixBoardOf(firstDay, threeMoves) }

func (w *world) fixBoardOf(day store.Day, text string) {
	puzzle := w.read(text)
	board := store.DailyBoard{Board: puzzle.Board, Par: len(w.solution(puzzle))}
	if _, err := w.store.AddBoard(w.Context(), store.Daily.On(day), board); err != nil {
		w.Fatal(err)
	}
}

// frozenButtons may still be in people's channels, so they must keep working.
// Each works once those before it have been pressed.
func frozenButtons() []struct{ payload, shows string } {
	return []struct{ payload, shows string }{
		{"1CjLXBpM", "Moves: 0"},
		{"1DOqfAfmxxLACAAJUxjn7", "Moves: 1"},
		{"1C-qfAdPuqyg", "Moves: 1"},
		{"1DeqfAfaF9PQ", "no result for Monday 5 January"},
		{"1DjW6woo", "Your streak"},
		{"1D0K98hw", "Delete all"},
		{"1Ebiyz38", "Nothing was deleted"},
		{"1ENbXk-sGpJ4hWg", "is deleted"},
		{"1P-qfAaynxN4", "no moves to review for Monday 5 January"},
		{"1RQDM16m_", "no attempt to review"},
		{"1PhNj8iY", "Send your solution"},
		{"1QdbXk-sGMwCgywAAAKDLAOqfAQKXqR-q", "Practice on the puzzle for Monday 5 January: par 3\n\nMoves: 1"},
		{"1QtbXk-sGMwCgywAAAKDLAQDqnwEAtvEUyw", "Moves: 0"},
		{"1Q9bXk-sGMwCgywAAAKDLAQDqnwEAKSuXVQ", "Moves: 0"},
		{"1RNbXk-sGMwCgywAAAKDLAwjqnwEAPXT7xw", "You took 3 moves"},
		{"1QOqfAZ_7dBQ", "Daily puzzle for Monday 5 January"},
	}
}

func TestDailyButtonsFromEarlierReleasesStillWork(t *testing.T) {
	w := newWorld(t)
	w.fixBoard()
	ada := w.person("Ada")
	for _, button := range frozenButtons() {
		ada.Payload = button.payload
		w.shows(ada.handle(ada.Request), button.shows)
	}
}

// The fuzzer's bytes are given a true checksum, so that they reach the fields.
func FuzzDailyPress(f *testing.F) {
	for _, button := range frozenButtons() {
		sealed, err := base64.RawURLEncoding.DecodeString(button.payload[1:])
		if err != nil {
			f.Fatal(err)
		}
		f.Add(sealed[:len(sealed)-crc32.Size])
	}
	f.Add([]byte("\x1b2\x00\x00\x01\x00")) // a stage of teach
	shared := newWorld(f)
	shared.fixBoard()
	f.Fuzz(func(t *testing.T, fields []byte) {
		if len(fields) == 0 || fields[0] < 10 {
			t.Skip("not a daily button")
		}
		w := &world{TB: t, bot: shared.bot}
		ada := w.person("Ada")
		sealed := binary.BigEndian.AppendUint32(slices.Clip(fields), crc32.ChecksumIEEE(fields))
		ada.Payload = "1" + base64.RawURLEncoding.EncodeToString(sealed)
		// The daily puzzle's buttons are private under any message, and later kinds under a private one.
		ada.FromPrivate = payload.Action(fields[0]) > buttons.ForgetCancel
		reply := ada.handle(ada.Request)
		w.require(reply, "the store to be unharmed", reply.Outcome != chat.Unavailable)
		isResult := strings.Contains(reply.Headline, "solved")
		w.require(reply, "nothing public but a result", reply.Private || reply.Silent() || isResult)
	})
}
