package e2e

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math/big"
	"slices"

	"puzzlebot/solver"
)

// This file reads buttons' payloads, which the platforms send to everyone who gets the message.

// A buttonKind is the action in a payload, with a reader for the boards and moves that follow it.
type buttonKind struct {
	name string
	read func(*payloadFields)
}

// The kinds that the walk treats apart.
const (
	gameTileButton  = "game tile"
	undoButton      = "undo"
	dailyTileButton = "daily tile"
	shareButton     = "share"
	editButton      = "edit"
)

// These kinds are offered only for a sentence that the bot is unsure of. A walk
// reads and presses those that it meets, but cannot count on meeting them.
const (
	solvableButton    = "solvable"
	successorsButton  = "moves"
	scrambleButton    = "scramble"
	casesButton       = "cases"
	leaderboardButton = "leaderboard"
	newGameButton     = "new game"
)

// These need what a walk lacks: a day that closes, a mention of a person, a picture puzzle, or the round in the post.
const (
	resultsButton      = "solutions under the results"
	removalButton      = "removal"
	pictureButton      = "picture puzzle"
	roundOfADateButton = "fewest moves of a date"
)

func (k buttonKind) isSeldomMet() bool {
	return slices.Contains([]string{
		solvableButton, successorsButton, scrambleButton, casesButton, leaderboardButton, newGameButton,
		resultsButton, removalButton, pictureButton, roundOfADateButton,
	}, k.name)
}

// buttonKinds is by action number. A payload that is not listed fails the walk.
func buttonKinds() map[byte]buttonKind {
	nothing := func(*payloadFields) {}
	puzzle := func(f *payloadFields) { f.puzzle() }
	anySolution := (*payloadFields).puzzleAndAnySolution
	game := (*payloadFields).game
	return map[byte]buttonKind{
		1:  {"solve", puzzle},
		2:  {"hint", anySolution},
		3:  {"steps", anySolution},
		4:  {"step", anySolution},
		5:  {"play", puzzle},
		6:  {gameTileButton, game},
		7:  {undoButton, game},
		8:  {"restart", game},
		9:  {"cancel", nothing},
		10: {"daily", nothing},
		11: {"daily of a date", nothing},
		12: {dailyTileButton, nothing},
		13: {shareButton, nothing},
		14: {"stats", nothing},
		15: {"forget me", nothing},
		16: {"delete", nothing},
		17: {"do not delete", nothing},
		18: {"path", anySolution},
		19: {"animate", puzzle},
		20: {"explain", puzzle},
		21: {"picture", puzzle},
		22: {editButton, puzzle},
		23: {"help", nothing},
		24: {"long state", nothing},
		25: {"try harder", puzzle},
		26: {"teach", puzzle},
		27: {"stage", puzzle},
		28: {"animate slowly", puzzle},
		29: {"mtm", puzzle},
		30: {"long state", nothing},
		31: {"try harder", anySolution},
		32: {"steps", anySolution},
		33: {"path in another notation", (*payloadFields).puzzleAndNotation},
		34: {"other goals", puzzle},
		35: {solvableButton, puzzle},
		36: {"why", puzzle},
		37: {successorsButton, puzzle},
		38: {scrambleButton, nothing},
		39: {casesButton, nothing},
		40: {"compare", puzzle},
		41: {leaderboardButton, nothing},
		42: {newGameButton, nothing},
		43: {"reveal", puzzle},
		44: {"reveal mtm", puzzle},
		50: {"settings", nothing},
		51: {"settings in place", nothing},
		52: {"settings for a channel", nothing},
		60: {"fewest moves", nothing},
		61: {roundOfADateButton, nothing},
		62: {"submit", nothing},
		63: {"review", nothing},
		64: {"practise", nothing},
		65: {"past tile", game},
		66: {"past undo", game},
		67: {"past restart", game},
		68: {"past review", game},
		69: {"review of fewest moves", nothing},
		70: {resultsButton, nothing},
		71: {resultsButton, nothing},
		72: {removalButton, nothing},
		73: {removalButton, nothing},
		74: {removalButton, nothing},
		75: {removalButton, nothing},
		80: {"confirm", puzzle},
		81: {pictureButton, nothing},
		82: {pictureButton, nothing},
	}
}

func openPayload(payload string) (buttonKind, *payloadFields, error) {
	data, err := base64.RawURLEncoding.DecodeString(payload[1:])
	if err != nil {
		return buttonKind{}, nil, fmt.Errorf("the payload %q: %w", payload, err)
	}
	kind, known := buttonKinds()[data[0]]
	if !known {
		return buttonKind{}, nil, fmt.Errorf("buttonKinds lacks the action %d", data[0])
	}
	return kind, &payloadFields{data: bytes.NewBuffer(data[1 : len(data)-crc32.Size])}, nil
}

func disclosedByPayload(payload string) (disclosure, error) {
	kind, fields, err := openPayload(payload)
	if err != nil {
		return disclosure{}, err
	}
	kind.read(fields)
	return fields.disclosure, fields.err
}

// payloadFields gathers what it reads.
type payloadFields struct {
	data *bytes.Buffer
	disclosure
	err error
}

func (f *payloadFields) number() int {
	n, err := binary.ReadUvarint(f.data)
	if err != nil {
		f.err = err
	}
	return int(n)
}

// board reads a rank among all arrangements.
func (f *payloadFields) board(size solver.Size) solver.Board {
	cells := size.Cells()
	arrangements := new(big.Int).MulRange(1, int64(cells))
	rank := new(big.Int).SetBytes(f.data.Next((arrangements.BitLen() + 7) / 8))
	var tiles []int
	for choices := 1; choices <= cells; choices++ {
		_, digit := rank.DivMod(rank, big.NewInt(int64(choices)), new(big.Int))
		first := int(digit.Int64())
		for i, later := range tiles {
			if later >= first {
				tiles[i]++
			}
		}
		tiles = slices.Insert(tiles, 0, first)
	}
	board, err := solver.NewBoard(size, tiles)
	if err != nil {
		f.err = err
	}
	f.positions = append(f.positions, board)
	return board
}

func (f *payloadFields) puzzle() solver.Puzzle {
	sides := int(f.data.Next(1)[0])
	size := solver.Size{Rows: sides >> 4, Cols: sides & 15}
	board := f.board(size)
	named := []solver.Board{solver.Standard(size), solver.BlankFirst(size), solver.Snail(size)}
	if goal := f.number(); goal < len(named) {
		return solver.Puzzle{Board: board, Goal: named[goal]}
	}
	return solver.Puzzle{Board: board, Goal: f.board(size)}
}

func (f *payloadFields) path(notation string, from solver.Puzzle) {
	directions := make([]solver.Direction, f.number())
	packed := f.data.Next((len(directions) + 3) / 4)
	for i := range directions {
		directions[i] = solver.Direction(packed[i/4] >> (i % 4 * 2) & 3)
	}
	if len(directions) > 0 {
		start := anchor{board: from.Board}
		f.lists = append(f.lists, moveList{notation, start.alongDirections(directions), from.Goal})
	}
}

func (f *payloadFields) puzzleAndAnySolution() {
	puzzle := f.puzzle()
	if f.data.Len() > 0 {
		f.path(inPayload, puzzle)
	}
}

// puzzleAndNotation takes all but the last byte, which is the notation, for a solution.
func (f *payloadFields) puzzleAndNotation() {
	puzzle := f.puzzle()
	if f.data.Len() > 1 {
		f.path(inPayload, puzzle)
	}
}

func (f *payloadFields) game() {
	f.number() // the player
	puzzle := f.puzzle()
	f.number() // the moves that are too old to undo
	puzzle.Board = f.board(puzzle.Board.Size())
	f.path(inGame, puzzle)
}
