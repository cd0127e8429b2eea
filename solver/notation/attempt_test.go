package notation

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"puzzlebot/solver"
)

// Sliding 2, 5 and 6 solves it.
const threeAway = "1 0 3/4 2 5/7 8 6"

func TestReadAttemptSolutions(t *testing.T) {
	for convention, texts := range map[Convention][]string{
		TileNumbers: {
			": 2 5 6", ":2,5,6", ": 256", ": [2, 5, 6]", ": 02 05 06", ": 2 -> 5 -> 6", ": 2 → 5 → 6", ": 2-5-6",
			": 2↑ 5← 6↑", ": 2U 5L 6U", ": 2 up, 5 left, 6 up", ": move 2 up then 5 left and 6 up.", ": 2D 5R 6D",
			": tiles 2 5 6", " solution: 2 5 6", " to: 123456780: 2 5 6", "\n2 5 6", "\nmy solution: 2 5 6", " 2 5 6", " 2↑ 5← 6↑", " to standard: 2 5 6",
			" goal: 123456780: 2 5 6", " goal: standard: 256", " -> 123456780 moves: 2 5 6", ":\n2\n5\n6", ": ２ ５ ６",
		},
		TileLetters: {
			": ULU", ": ulu", ": U L U", ": U1LU", ": U, L, U (3 moves)", ": 1. U 2. L 3. U", ": up left up", ": ↑←↑", ": ⬆️⬅️⬆️", ": :arrow_up::arrow_left::arrow_up:",
			": tile ULU", ": tile moves: ULU", " tile: ulu", " ULU", "\nULU", ": `ULU`", ": ||ULU||", ": *ULU*", ":\n```\nULU\n```",
		},
		BlankLetters: {
			": drd", ": DRD", ": d, r, d", ": ['Down', 'Right', 'Down']", `: ["DOWN","RIGHT","DOWN"]`, ": DownRightDown",
			": down -> right -> down", ": D → R → D", ": ↓→↓", ": south east south", ": 下右下", ": abajo derecha abajo",
			": blank drd", ": Blank moves: drd", " blank: drd", " blank drd", " down right down", "\ndown\nright\ndown",
			":\n1. down\n2. right\n3. down", "\npath = ['d', 'r', 'd']", ": [MOVE_DOWN, MOVE_RIGHT, MOVE_DOWN]",
		},
	} {
		for _, text := range texts {
			got, err := ReadAttempt(threeAway + text)
			if err != nil || got.Puzzle != puzzleOf(t, threeAway) || !slices.Equal(got.Tiles, []solver.Tile{2, 5, 6}) ||
				got.Convention != convention || got.Illegal != "" || got.Written != 3 {
				t.Errorf("ReadAttempt(%q) = %+v, %v; want 2 5 6 in convention %d", threeAway+text, got, err, convention)
			}
		}
	}
}

func TestReadAttemptFailures(t *testing.T) {
	for _, c := range []struct {
		moves, tiles, illegal string
		written               int
		noted                 bool
	}{
		{"2 7 5", "[2]", "7 is not next to the blank", 3, false},
		{"2 12", "[2]", "there is no tile 12", 2, false},
		{"2 0", "[2]", "0 is the blank, not a tile", 2, false},
		{"2U 5R", "[2]", "5 can slide left, not right", 2, false},
		{"U3", "[2 8]", "no tile can slide up into the blank", 3, false},
		{"blank ULU", "[]", "the blank is at the edge and cannot move up", 3, false},
		{"tile drd", "[]", "no tile can slide down into the blank", 3, false},
		{"L", "[3]", "", 1, true},
		{"l", "[1]", "", 1, true},
		{"LD", "[1 4]", "", 2, true},
	} {
		got, err := ReadAttempt(threeAway + ": " + c.moves)
		checkWording(t, got.Notes, err)
		if err != nil || fmt.Sprintf("%d", got.Tiles) != c.tiles || got.Illegal != c.illegal || got.Written != c.written || (got.Notes != nil) != c.noted {
			t.Errorf("ReadAttempt(%q) = %+v, %v; want %+v", c.moves, got, err, c)
		}
	}
}

func TestReadAttemptRefusals(t *testing.T) {
	for text, want := range map[string]string{
		threeAway:                                     "there are no moves",
		threeAway + ":":                               "there are no moves",
		threeAway + " goal: 123456780":                "there are no moves",
		threeAway + "\n123456780":                     "there are no moves",
		threeAway + " -> 123456780":                   "there are no moves",
		"board: " + threeAway:                         "there are no moves",
		"1 0 3\n4 2 5\n7 8 6":                         "there are no moves",
		"1 0 3\n4 2 5\n6 8 7":                         "there are no moves",
		"1 0 3\n4 2 5\n7 8 8":                         "8 appears twice",
		"1 0 3 4 2 5 7 8 8: ULU":                      "8 appears twice",
		"1 0 3 4 2 5 7 8 8 ULU":                       "8 appears twice",
		threeAway + " to snial: ULU":                  "is not a goal",
		threeAway + ": ULX":                           `"ULX" is not a move`,
		threeAway + ": U sideways U":                  `"sideways" is not a move`,
		threeAway + ": 2 U L":                         "mix tile numbers and directions",
		threeAway + ": ULU, 3 moves":                  "not a number of repeats",
		threeAway + ": U0":                            "not a number of repeats",
		threeAway + ": U1001":                         "more than 1,000 moves",
		threeAway + ": U99999999999999999999":         "more than 1,000 moves",
		threeAway + ": " + strings.Repeat("2", 1001):  "more than 1,000 moves",
		threeAway + ": " + strings.Repeat("2 ", 1001): "more than 1,000 moves",
	} {
		got, err := ReadAttempt(text)
		checkWording(t, nil, err)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ReadAttempt(%.60q) = %+v, %v; want an error with %q", text, got, err, want)
		}
	}
	if _, err := ReadAttempt("hello: ULU"); !errors.Is(err, ErrNoBoard) {
		t.Errorf("with no board: %v", err)
	}
}

func TestWrittenMoves(t *testing.T) {
	start, tiles := puzzleOf(t, "1 2 3/4 5 6/7 8 0").Board, []solver.Tile{8, 7, 4, 5, 7}
	got := []string{Letters(start, tiles, TileLetters), Letters(start, tiles, BlankLetters), Letters(start, tiles, TileNumbers), Arrows(start, tiles)}
	if want := []string{"R2DLU", "llurd", "8 7 4 5 7", "8→ 7→ 4↓ 5← 7↑"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnyPathReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for range 400 {
		text, puzzle := writePuzzle(t, random)
		var tiles []solver.Tile
		for board, length := puzzle.Board, 1+random.IntN(30); len(tiles) < length; {
			if tile, ok := board.Mover(solver.Direction(random.IntN(4))); ok {
				board, _ = board.Slide(tile)
				tiles = append(tiles, tile)
			}
		}
		for _, moves := range []string{
			Letters(puzzle.Board, tiles, TileNumbers), Arrows(puzzle.Board, tiles),
			"tile " + Letters(puzzle.Board, tiles, TileLetters), "blank " + Letters(puzzle.Board, tiles, BlankLetters),
		} {
			got, err := ReadAttempt(text + ": " + moves)
			if err != nil || got.Puzzle != puzzle || !slices.Equal(got.Tiles, tiles) || got.Written != len(tiles) {
				t.Errorf("ReadAttempt(%q)\n got %v, %v\nwant %v, %v", text+": "+moves, got, err, puzzle, tiles)
			}
		}
	}
}
