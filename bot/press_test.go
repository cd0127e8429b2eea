package bot

import (
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"testing"
	"time"

	"puzzlebot/bot/internal/payload"
	"puzzlebot/solver"
)

// A frozenPayload is in a button that has been posted. Add rows; never change one.
type frozenPayload struct{ payload, headline, board string }

func frozenPayloads() []frozenPayload {
	return []frozenPayload{
		{"1ATMCPUwCqGdvPQ", "22 moves", impossible + " to snail"},
		{"1ATMAtJkBicznWQ", "22 moves", "123456780 to blank-first"},
		{"1AjMAtJMAgrBN6w", "Slide 6 up", "123450786"},
		{"1AzMAoMsAAwgAmYCAgA", "Start: move 0 of 3", threeMoves},
		{"1BDMAoMsAAwgBAMTkxhU", "Start: move 0 of 3", threeMoves},
		{"1BDMAoMsAAwgBAbPj9oM", "Start: move 0 of 3", threeMoves},
		{"1BDMAoMsAAwgBAirqpzk", "Tile 5 left: move 2 of 3", "123450786"},
		{"1BDMAoMsAAwgBA13tl68", "Tile 6 up: move 3 of 3", "123456780"},
		{"1BTMAoMsA9vihow", "Moves: 0", threeMoves},
		{"1BtrWrYYGMwCgywAAAKDLAggGjtVuVg", "Solved in 3 moves", threeMoves},
		{"1B9rWrYYGMwCgywAAAKDLAgjjTRT-", "Moves: 1", "123405786"},
		{"1CNrWrYYGMwCgywAAAKDLAgglzycr", "Moves: 0", threeMoves},
		{
			"1BtrWrYYGRAJ4Q0RqYAMCeECnHhlIAnhDRGpggAEREREREREREREREREREREREREREREREREREREREREREQgHFe3W", "Moves: 201",
			"2 1 4 3/6 7 0 8/5 10 11 12/9 13 14 15 to 2 1 4 3/5 6 7 8/9 10 11 12/13 14 15 0",
		},
		{"1CblgiCWWNA", "That search has ended, or is someone else's", ""},
	}
}

func TestButtonsFromEarlierReleasesStillWork(t *testing.T) {
	p := newPerson(t)
	for _, frozen := range frozenPayloads() {
		reply := p.send(Request{Payload: frozen.payload})
		p.expect(reply, frozen.headline)
		if frozen.board != "" && p.read(reply.Block) != p.read(frozen.board) {
			t.Errorf("%s shows\n%s", frozen.payload, reply.Block)
		}
		if reply.Verb == "play" && frozen.headline != "Moves: 0" && !reply.Replace {
			t.Errorf("%s no longer knows its player", frozen.payload)
		}
	}
}

func TestADamagedButtonIsRefusedPolitely(t *testing.T) {
	p := newPerson(t)
	puzzle, large := p.read(threeMoves), p.read(endless)
	for name, state := range map[string]string{
		"foreign":                "approve",
		"a later version":        "2BTMAoMsA9vihow",
		"an unknown action":      payload.For(255).String(),
		"no fields":              payload.For(actionGameTile).String(),
		"steps that fall short":  walk{puzzle, []solver.Tile{2}, 0}.payload(actionOpenSteps).String(),
		"a step past the end":    walk{puzzle, []solver.Tile{2, 5, 6}, 4}.payload(actionOpenSteps).String(),
		"a tile off the board":   newGame(1, puzzle).payload(actionGameTile).Number(9).String(),
		"a game with no buttons": newGame(1, large).payload(actionGameUndo).String(),
		"a game that jumped":     game{puzzle: puzzle, anchor: puzzle.Goal}.payload(actionGameUndo).String(),
	} {
		if reply := p.send(Request{Payload: state}); reply.Headline != "Sorry, I can't use that button" || !reply.Private {
			t.Errorf("%s: %+v", name, reply)
		}
	}
}

// FuzzPress seals its input, since chance would never get past the checksum.
func FuzzPress(f *testing.F) {
	b := newTestBot(f)
	b.searches.limit = 5 * time.Millisecond
	for _, frozen := range frozenPayloads() {
		sealed, err := base64.RawURLEncoding.DecodeString(frozen.payload[1:])
		if err != nil {
			f.Fatal(err)
		}
		f.Add(sealed[:len(sealed)-crc32.Size])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		sealed := binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
		person{t, b, "first"}.send(Request{Payload: "1" + base64.RawURLEncoding.EncodeToString(sealed)})
	})
}
