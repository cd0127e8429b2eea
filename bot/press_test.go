package bot_test

import (
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"testing"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/payload"
	"puzzlebot/solver"
)

// A frozenPayload is in a button that has been posted. Add rows; never change one.
type frozenPayload struct{ payload, headline, board, shows string }

func frozenPayloads() []frozenPayload {
	return []frozenPayload{
		{"1ATMCPUwCqGdvPQ", "22 moves", impossible + " to snail", ""},
		{"1ATMAtJkBicznWQ", "22 moves", "123456780 to blank-first", ""},
		{"1AjMAtJMAgrBN6w", "Slide 6 up", "123450786", ""},
		{"1AzMAoMsAAwgAmYCAgA", "Start: move 0 of 3", threeMoves, ""},
		{"1BDMAoMsAAwgBAMTkxhU", "Start: move 0 of 3", threeMoves, ""},
		{"1BDMAoMsAAwgBAbPj9oM", "Start: move 0 of 3", threeMoves, ""},
		{"1BDMAoMsAAwgBAirqpzk", "Tile 5 left: move 2 of 3", "123450786", ""},
		{"1BDMAoMsAAwgBA13tl68", "Tile 6 up: move 3 of 3", "123456780", ""},
		{"1BTMAoMsA9vihow", "Moves: 0", threeMoves, ""},
		{"1BtrWrYYGMwCgywAAAKDLAggGjtVuVg", "Solved in 3 moves", threeMoves, ""},
		{"1B9rWrYYGMwCgywAAAKDLAgjjTRT-", "Moves: 1", "123405786", ""},
		{"1CNrWrYYGMwCgywAAAKDLAgglzycr", "Moves: 0", threeMoves, ""},
		{
			"1BtrWrYYGRAJ4Q0RqYAMCeECnHhlIAnhDRGpggAEREREREREREREREREREREREREREREREREREREREREREQgHFe3W", "Moves: 201",
			"2 1 4 3/6 7 0 8/5 10 11 12/9 13 14 15 to 2 1 4 3/5 6 7 8/9 10 11 12/13 14 15 0", "",
		},
		{"1CblgiCWWNA", "That search has ended, or is someone else's", "", ""},
		{"1EjMAoMsA6CuTgA", "3 moves", "", "2↑ 5← 6↑"},
		{"1EzMAoMsAI3dAJQ", "3 moves", threeMoves, ""},
		{"1FDMAoMsAPnJwnQ", "3 moves", "", "Manhattan: 3"},
		{"1FTMAoMsA9S6jOA", "3 moves", threeMoves, ""},
		{"1FjMAoMsAAbwaU7s", "Correct this and send it to me:", "", "solve\n1 0 3\n4 2 5\n7 8 6"},
		{"1FwEzXab_", `To name a goal, add "to snail" or "to blank-first" after the board`, "", ""},
		{"1GE3Lr7eL", "Sorry, that button has expired", "", ""},
		{"1GTMAoMsABDo4190", "3 moves", "", "2↑ 5← 6↑"},
		{"1GjMAoMsABHgR7Q", "Stage 1 of 3", "", ""},
		{"1GzMAoMsAAd3NMns", "Stage 2 of 3", "", ""},
		{"1HDMAoMsA0iHy8A", "3 moves", threeMoves, ""},
		{"1HTMAoMsAGX0hVQ", "3 moves (multi-tile)", "", ""},
		{"1IDMAoMsAoZk1Jg", "Start: move 0 of 3", threeMoves, ""},
		{"1ITMAoMsABdazDH4", "3 moves", threeMoves, "Move the blank: down, right, down"},
		{"1IUQBRlikRmAACD-oAAKPLtiG", "8 moves", fifteen, "R3U2L3"},
		{"1IjMAoMsA7FGULQ", "Other goals: blank-first, 21 moves; snail, cannot be reached", threeMoves, ""},
		{"1IzMAoMsAJw1HiA", "Yes, it can be solved", threeMoves, ""},
		{"1JDMAoMsAOgh3MA", "It can be solved, in 3 moves", threeMoves, ""},
		{"1JTMAoMsA8VSklQ", "3 legal moves: 2 up, 1 right, 3 left", threeMoves, ""},
		{"1JgAPanA", "A scramble that takes 16 moves", "", ""},
		{"1Kgm5Jls", "Moves: 0", "", ""},
		{"1J3cIWuY", "Ten test cases for 3x3 and the standard goal", "", ""},
		{"1KZCwd-E", "Leaderboard for Monday 5 January", "", ""},
		{"1KDMAoMsATcq3Sw", "3 moves", "", "IDA*"},
		{"1MwC1snfP", "Settings", "", ""},
		{"1NA5kYWlseSAjY2hhbm5lbARuZXdzlgtJKw", "I changed nothing", "", "Manage Server"},
	}
}

func TestButtonsFromEarlierReleasesStillWork(t *testing.T) {
	p := newPerson(t)
	for _, frozen := range frozenPayloads() {
		reply := p.send(chat.Request{Payload: frozen.payload})
		p.expect(reply, frozen.headline)
		p.shows(reply, frozen.shows)
		if frozen.board != "" && p.puzzleIn(reply) != p.read(frozen.board) {
			t.Errorf("%s shows\n%s", frozen.payload, reply.Block)
		}
		if reply.Verb == "play" && frozen.headline != "Moves: 0" && !reply.Replace {
			t.Errorf("%s no longer knows its player", frozen.payload)
		}
	}
	apply := p.admin().Request
	apply.Payload = "1MgtsYW5ndWFnZSBrbwr8JZc" // language ko
	p.shows(p.handle(apply), "Settings saved", "Language: 한국어")
}

func TestADamagedButtonIsRefusedPolitely(t *testing.T) {
	p := newPerson(t)
	puzzle, large := p.read(threeMoves), p.read(endless)
	walk := func(position int, tiles ...solver.Tile) string {
		return payload.For(buttons.OpenSteps).Puzzle(puzzle).Path(puzzle.Board, tiles).Number(position).String()
	}
	game := func(action payload.Action, puzzle solver.Puzzle, anchor solver.Board) payload.Writer {
		return payload.For(action).Number(1).Puzzle(puzzle).Number(0).Board(anchor).Path(anchor, nil)
	}
	for name, state := range map[string]string{
		"foreign":                "approve",
		"a later version":        "2BTMAoMsA9vihow",
		"an unknown action":      payload.For(255).String(),
		"no fields":              payload.For(buttons.GameTile).String(),
		"steps that fall short":  walk(0, 2),
		"a step past the end":    walk(4, 2, 5, 6),
		"steps with no solution": payload.For(buttons.SolveInSteps).Puzzle(p.read(impossible)).String(),
		"an unknown notation":    payload.For(buttons.PathAs).Puzzle(puzzle).Number(6).String(),
		"a tile off the board":   game(buttons.GameTile, puzzle, puzzle.Board).Number(9).String(),
		"a game with no buttons": game(buttons.GameUndo, large, large.Board).String(),
		"a game that jumped":     game(buttons.GameUndo, puzzle, puzzle.Goal).String(),
	} {
		reply := p.send(chat.Request{Payload: state})
		if reply.Headline != "Sorry, I can't use that button" || !reply.Private {
			t.Errorf("%s: %+v", name, reply)
		}
	}
}

// FuzzPress seals its input, since chance would never get past the checksum.
func FuzzPress(f *testing.F) {
	p := newHurriedPerson(f)
	for _, frozen := range frozenPayloads() {
		sealed, err := base64.RawURLEncoding.DecodeString(frozen.payload[1:])
		if err != nil {
			f.Fatal(err)
		}
		f.Add(sealed[:len(sealed)-crc32.Size])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		sealed := binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
		p.on(t).send(chat.Request{Payload: "1" + base64.RawURLEncoding.EncodeToString(sealed)})
	})
}
