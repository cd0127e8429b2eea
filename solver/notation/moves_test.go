package notation_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

func TestAMoveListIsRewrittenInItsOwnNotation(t *testing.T) {
	for _, c := range []struct{ text, simplified, reversed, flipped string }{
		{"R2DULU", "RU", "DRDUL2", "L2UDRD"},
		{"RRRDUU", "R3U", "DDULLL", "LLLUDD"},
		{"R2 L3 U", "L U", "D R3 L2", "L2 R3 D"},
		{"rrrdu", "rrr", "dulll", "lllud"},
		{"2RD3L", "2RD3L", "3RU2L", "2LU3R"},
		{"3R2L", "R", "2R3L", "3L2R"},
		{"['Up', 'Left', 'Right']", "Up", "Left, Right, Down", "Down, Right, Left"},
		{"up x2 left", "up x2 left", "right down x2", "down x2 right"},
		{"1. up\n2. left\n3. right", "up", "left right down", "down right left"},
		{"1 up, 2 left, 3 right", "up", "left, right, down", "down, right, left"},
		{"⬆️⬅️➡️", "↑", "←→↓", "↓→←"},
		{"2↑ 5← 5→", "2↑", "5← 5→ 2↓", "2↓ 5→ 5←"},
		{"상좌우", "상", "좌우하", "하우좌"},
		{"arriba izquierda", "arriba izquierda", "derecha abajo", "abajo derecha"},
		{"NNES", "N2ES", "NWSS", "SSWN"},
		{"W A D D", "W D", "A A D S", "S D A A"},
		{"4x4 ||RDU||", "R", "DUL", "LUD"},
	} {
		list, _, err := notation.ReadMoveList(c.text, false)
		flipped, flipErr := list.Flipped()
		got := []string{list.Simplified().String(), list.Reversed().String(), flipped.String()}
		want := []string{c.simplified, c.reversed, c.flipped}
		if err != nil || flipErr != nil || !slices.Equal(got, want) {
			t.Errorf("%q gives %q, %v; want %q", c.text, got, err, want)
		}
	}
}

func TestAMoveListInDoubtIsRefusedOrNoted(t *testing.T) {
	for text, want := range map[string]string{
		"":                 "there are no moves",
		"RDXU":             `"RDXU" is not a move`,
		"R D X":            `"X" is not a move`,
		"RD then jump UL":  `"jump" is not a move`,
		"RDL 103425786":    `"103425786" is not a move`,
		"D F F D":          `"F" is not a move`,
		"R' D":             "I can't read",
		"(RUL)3":           "I can't read",
		"RD...LU":          "steps are left out",
		"RDL; ULD":         "several lists",
		"RDLU right":       "mix letters with words",
		"wsw":              "different directions in different notations",
		"586":              "no board has a tile 586",
		"5 0 6":            "no board has a tile 0",
		"5 up, 8 down":     "move 2 cannot follow move 1",
		"R999D2":           "more than 1,000 moves",
		"RDL\nULD":         "I read the lines as one list",
		"RDL banana":       `I skipped "banana"`,
		"RDL 좀":            `I skipped "좀"`,
		"4x4 RDL":          `I skipped "4x4"`,
		"RDL (4 moves)":    "a count of 4, but I found 3",
		"RDL\nnodes: 1234": `I skipped "nodes: 1234"`,
	} {
		_, notes, err := notation.ReadMoveList(text, false)
		var got string
		for _, note := range notes {
			got += note.String()
		}
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func randomMoves(rng *rand.Rand, board solver.Board, moves int) (tiles []solver.Tile, end solver.Board) {
	for len(tiles) < moves {
		if tile, ok := board.Mover(solver.Direction(rng.IntN(4))); ok {
			tiles = append(tiles, tile)
			board, _ = board.Slide(tile)
		}
	}
	return tiles, board
}

func TestRewrittenMovesDoOnABoardWhatIsPromised(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	goal := solver.Standard(solver.Size{Rows: 4, Cols: 4})
	end := func(from solver.Board, mover string, list notation.MoveList) solver.Board {
		if list.Len() == 0 {
			return from
		}
		attempt, err := notation.Moves(mover + " " + list.String()).MovesOn(solver.Puzzle{Board: from, Goal: goal})
		if err != nil || !attempt.Legal() {
			t.Fatalf("%q on %v: %v, %v", list, from, err, attempt.Fault)
		}
		for _, tile := range attempt.Tiles {
			from, _ = from.Slide(tile)
		}
		return from
	}
	for i := range 300 {
		start := solver.RandomBoard(goal, rng)
		tiles, after := randomMoves(rng, start, 3+i%40)
		convention, mover, other := notation.Convention(i%4), "tile", "blank"
		if convention == notation.BlankLetters {
			mover, other = other, mover
		}
		text := notation.Letters(start, tiles, convention)
		list, _, err := notation.ReadMoveList(text, false)
		if err != nil || list.String() != text {
			t.Fatalf("%q is read as %q, %v", text, list, err)
		}
		simple := list.Simplified()
		if end(start, mover, simple) != after || simple.Simplified().Len() != simple.Len() {
			t.Errorf("%q is simplified to %q", text, simple)
		}
		if end(after, mover, list.Reversed()) != start {
			t.Errorf("%q is reversed to %q", text, list.Reversed())
		}
		flipped, err := list.Flipped()
		if (err == nil) != list.Directed() || err == nil && end(start, other, flipped) != after {
			t.Errorf("%q is flipped to %q, %v", text, flipped, err)
		}
	}
}

func FuzzReadMoveList(f *testing.F) {
	for _, text := range []string{"R2DLU", "2RD3L", "1. up\n2. left", "5 8 8", "2↑ 5←", "wasd", "U x2", "R... 4x4"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		list, _, err := notation.ReadMoveList(text, false)
		if err != nil {
			return
		}
		if twice := list.Reversed().Reversed(); list.Len() == 0 || twice.String() != list.String() {
			t.Errorf("%q is read as %q, and reversed twice is %q", text, list, twice)
		}
		if taken := list.Len() - list.Simplified().Len(); taken < 0 || taken%2 != 0 {
			t.Errorf("%q loses %d moves", text, taken)
		}
	})
}
