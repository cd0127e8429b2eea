package notation

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"puzzlebot/solver"
	"puzzlebot/solver/phrase"
	"puzzlebot/solver/sharedtest"
)

// Sliding 2, 5 and 6 solves it.
const threeAway = "1 0 3/4 2 5/7 8 6"

func TestReadAttemptSolutions(t *testing.T) {
	for convention, texts := range map[Convention][]string{
		TileNumbers: {
			": 2 5 6", ":2,5,6", ": 256", ": [2, 5, 6]", ": 02 05 06", ": 2 -> 5 -> 6", ": 2 → 5 → 6", ": 2-5-6",
			": tiles 2 5 6", " solution: 2 5 6", " to: 123456780: 2 5 6", "\n2 5 6", "\nmy solution: 2 5 6",
			" 2 5 6", " to standard: 2 5 6",
			" goal: 123456780: 2 5 6", " goal: standard: 256", " -> 123456780 moves: 2 5 6", ":\n2\n5\n6", ": ２ ５ ６",
		},
		TileArrows: {
			": 2↑ 5← 6↑", " 2↑ 5← 6↑", ": 2U 5L 6U", ": 2D 5R 6D",
			": ↑←↑", ": ⬆️⬅️⬆️", ": :arrow_up::arrow_left::arrow_up:",
		},
		TileWords: {": 2 up, 5 left, 6 up", ": move 2 up then 5 left and 6 up.", ": up left up"},
		TileLetters: {
			": ULU", ": ulu", ": U L U", ": U1LU", ": U, L, U (3 moves)", ": 1. U 2. L 3. U",
			": tile ULU", ": tile moves: ULU", " tile: ulu", " ULU", "\nULU", ": `ULU`", ": ||ULU||", ": *ULU*",
			":\n```\nULU\n```",
		},
		BlankLetters: {
			": drd", ": DRD", ": d, r, d", ": D → R → D", ": ↓→↓",
			": blank drd", ": Blank moves: drd", " blank: drd", " blank drd", "\npath = ['d', 'r', 'd']",
		},
		BlankWords: {
			": ['Down', 'Right', 'Down']", `: ["DOWN","RIGHT","DOWN"]`, ": DownRightDown",
			": down -> right -> down", ": south east south", ": 下右下", ": abajo derecha abajo",
			" down right down", "\ndown\nright\ndown",
			":\n1. down\n2. right\n3. down", ": [MOVE_DOWN, MOVE_RIGHT, MOVE_DOWN]",
		},
	} {
		for _, text := range texts {
			got, err := readMoves(threeAway + text)
			if err != nil || got.Puzzle != puzzleOf(t, threeAway) || !slices.Equal(got.Tiles, []solver.Tile{2, 5, 6}) ||
				got.Convention != convention || !got.Legal() || got.Written != 3 {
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
		got, err := readMoves(threeAway + ": " + c.moves)
		checkWording(t, got.Notes, err)
		sameMoves := fmt.Sprintf("%d", got.Tiles) == c.tiles && got.Written == c.written
		if err != nil || !sameMoves || got.Fault.String() != c.illegal || (got.Notes != nil) != c.noted {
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
		threeAway + " to snale: ULU":                  "is not a goal",
		threeAway + ": ULX":                           `"ULX" is not a move`,
		threeAway + ": U sideways U":                  `"sideways" is not a move`,
		threeAway + ": 2 U L":                         "mix tile numbers and directions",
		threeAway + ": U0":                            "not a number of repeats",
		threeAway + ": U1001":                         "more than 1,000 moves",
		threeAway + ": U99999999999999999999":         "more than 1,000 moves",
		threeAway + ": " + strings.Repeat("2", 1001):  "more than 1,000 moves",
		threeAway + ": " + strings.Repeat("2 ", 1001): "more than 1,000 moves",
	} {
		got, err := readMoves(text)
		checkWording(t, nil, err)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("ReadAttempt(%.60q) = %+v, %v; want an error with %q", text, got, err, want)
		}
	}
	for _, text := range []string{"hello: ULU", "ULU", "2 5 6", "7 4 1 2 5 8", "5 2 8 3 6 1 7 4", "31", "-1"} {
		if _, err := readMoves(text); !errors.Is(err, ErrNoBoard) {
			t.Errorf("ReadAttempt(%q): %v; want ErrNoBoard", text, err)
		}
	}
}

func TestWriteMoves(t *testing.T) {
	numbered, tiles := puzzleOf(t, "1 2 3/4 5 6/7 8 0"), []solver.Tile{8, 7, 4, 5, 7}
	lettered := withLabels(t, numbered, "A B C D E F G H")
	for _, c := range []struct {
		puzzle     solver.Puzzle
		convention Convention
		want       string
	}{
		{numbered, TileLetters, "R2DLU"},
		{numbered, BlankLetters, "llurd"},
		{numbered, TileNumbers, "8 7 4 5 7"},
		{numbered, TileArrows, "8→ 7→ 4↓ 5← 7↑"},
		{lettered, TileLetters, "R2DLU"},
		{lettered, TileNumbers, "H G D E G"},
		{lettered, TileArrows, "H→ G→ D↓ E← G↑"},
	} {
		if got := WriteMoves(c.puzzle, tiles, c.convention); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func withLabels(tb testing.TB, puzzle solver.Puzzle, list string) solver.Puzzle {
	tb.Helper()
	labels, err := solver.NewLabels(strings.Fields(list))
	if err != nil {
		tb.Fatal(err)
	}
	puzzle.Labels = labels
	return puzzle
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
			WriteMoves(puzzle, tiles, TileNumbers), WriteMoves(puzzle, tiles, TileArrows),
			"tile " + WriteMoves(puzzle, tiles, TileLetters), "blank " + WriteMoves(puzzle, tiles, BlankLetters),
		} {
			got, err := readMoves(text + ": " + moves)
			if err != nil || got.Puzzle != puzzle || !slices.Equal(got.Tiles, tiles) || got.Written != len(tiles) {
				t.Errorf("ReadAttempt(%q)\n got %v, %v\nwant %v, %v", text+": "+moves, got, err, puzzle, tiles)
			}
		}
	}
}

func TestTheRowBeforeTheColonBelongsToTheBoard(t *testing.T) {
	// Each is a board without its last row too.
	for board, want := range map[string]string{
		"30\n24\n15\n76":     "3 0/2 4/1 5/7 6",
		"30\n21\n54":         "3 0/2 1/5 4",
		"130\n425\n786":      "1 3 0/4 2 5/7 8 6",
		"3 0\n2 4\n1 5\n7 6": "3 0/2 4/1 5/7 6",
		"3️⃣0️⃣\n2️⃣1️⃣\n5️⃣4️⃣": "3 0/2 1/5 4",
	} {
		for _, colon := range []string{": ", ":\n"} {
			got, err := readMoves(board + colon + "3 3")
			if err != nil || got.Puzzle != puzzleOf(t, want) || !slices.Equal(got.Tiles, []solver.Tile{3, 3}) {
				t.Errorf("ReadAttempt(%q) = %v, %v, %v", board+colon+"3 3", got.Puzzle, got.Tiles, err)
			}
		}
	}
}

func TestReferenceSolutions(t *testing.T) {
	for line := range strings.Lines(string(sharedtest.Read(t, "data/solutions.jsonl"))) {
		sample, got, err := readReference(t, line)
		if err != nil || !solves(got) || got.Written != sample.SolvedIn || got.Notes != nil || got.Others != nil {
			t.Errorf("%s: got %s, %v; want a solution in %d moves", sample.Name, summary(got), err, sample.SolvedIn)
		}
	}
}

func TestReferenceSolutionsInPartOrInPairs(t *testing.T) {
	for line := range strings.Lines(string(sharedtest.Read(t, "data/solutions-2.jsonl"))) {
		sample, got, err := readReference(t, line)
		ok := solves(got) && got.Written == sample.SolvedIn
		switch sample.Kind {
		case "elided":
			ok = got.Legal() && got.Omission != nil && got.Omission.Fault.String() == "" &&
				len(got.Tiles) == sample.BeforeGap
		case "two":
			second := cmp.Or(sample.OrSolvedIn, sample.SolvedIn)
			ok = ok && len(got.Others) == 1 && solves(got.Others[0]) && got.Others[0].Written == second
		default:
			ok = ok && got.Others == nil
		}
		if err != nil || !ok {
			t.Errorf("%s: got %s, %v; want %+v", sample.Name, summary(got), err, sample)
		}
	}
}

type referenceSolution struct {
	Name, Text, Kind string
	SolvedIn         int `json:"solved_in"`
	OrSolvedIn       int `json:"or_solved_in"`
	BeforeGap        int `json:"before_gap"`
}

func readReference(tb testing.TB, line string) (sample referenceSolution, got Attempt, err error) {
	tb.Helper()
	if err := json.Unmarshal([]byte(line), &sample); err != nil {
		tb.Fatal(err)
	}
	got, err = readMoves(strings.TrimPrefix(sample.Text, "check "))
	return sample, got, err
}

func solves(a Attempt) bool {
	end := a.Puzzle
	for _, tile := range a.Tiles {
		end.Board, _ = end.Board.Slide(tile)
	}
	return a.Legal() && a.Omission == nil && end.Solved()
}

// summary gives all that was made of the moves, such as "[2 5] of 3; 7 is not next to the blank".
func summary(a Attempt) string {
	text := fmt.Sprintf("%d of %d", a.Tiles, a.Written)
	switch {
	case a.Claim != nil:
		text = fmt.Sprintf("claim %d", *a.Claim)
	case a.Omission != nil:
		text = fmt.Sprintf("%d ... %d more", a.Tiles, a.Omission.Later)
		if a.Omission.Total > 0 {
			text += fmt.Sprintf(" of %d", a.Omission.Total)
		}
		if fault := a.Omission.Fault.String(); fault != "" {
			text += "; later " + fault
		}
	case solves(a):
		text = fmt.Sprintf("solved %d", a.Tiles)
	}
	for _, said := range slices.Concat([]phrase.Phrase{a.Fault}, a.Notes, a.Findings) {
		if said := said.String(); said != "" && !strings.HasPrefix(said, "I read the moves as") {
			text += "; " + said
		}
	}
	for _, other := range a.Others {
		other.Notes = nil
		text += " | " + summary(other)
	}
	return text
}

// attemptSamples returns each text in attempts.txt with its summary or error.
func attemptSamples(tb testing.TB) (samples [][2]string) {
	tb.Helper()
	data, err := os.ReadFile("testdata/attempts.txt")
	if err != nil {
		tb.Fatal(err)
	}
	expand := strings.NewReplacer("@", threeAway, `\n`, "\n")
	for line := range strings.Lines(string(data)) {
		if text, want, ok := strings.Cut(strings.TrimSpace(line), " => "); ok && line[0] != '#' {
			samples = append(samples, [2]string{expand.Replace(text), want})
		}
	}
	return samples
}

func TestAttemptSamples(t *testing.T) {
	for _, sample := range attemptSamples(t) {
		attempt, err := readMoves(sample[0])
		checkWording(t, attempt.Notes, err)
		got := summary(attempt)
		if err != nil {
			got = "refused: " + err.Error()
		}
		if got != sample[1] {
			t.Errorf("ReadAttempt(%q)\n got %s\nwant %s", sample[0], got, sample[1])
		}
	}
}

func TestAttemptTakesTheFallbackGoal(t *testing.T) {
	snail, _ := ReadGoal("snail")
	got, err := Read("283164705: uuldr", Hints{Goal: snail, Moves: true})
	if err != nil || got.Attempt == nil || !solves(*got.Attempt) {
		t.Errorf("got %v, %v; want a solution", got.Attempt, err)
	}
}

func TestMovesOn(t *testing.T) {
	for text, want := range map[string]string{
		"ULU":               "solved [2 5 6]",
		"2 5 6":             "solved [2 5 6]",
		"```\nblank drd```": "solved [2 5 6]",
		"2 7":               "[2] of 2; 7 is not next to the blank",
		"3 moves":           "claim 3",
		"":                  ErrNoMoves.Error(),
	} {
		contents, err := Read(text, Hints{Moves: true})
		if err != nil || contents.Readings != nil {
			t.Fatalf("Read(%q) = %v, %v; want no board", text, contents, err)
		}
		attempt, err := contents.MovesOn(puzzleOf(t, threeAway))
		got := summary(attempt)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func TestSpellFollowsTheAuthor(t *testing.T) {
	for written, want := range map[string]string{
		"2 5 6": "3", "2↑ 5←": "3←", "2 up 5 left": "3 left", "ULU": "L", "drd": "r", "Down Right Down": "Right",
		"하우하": "우", "SES": "E",
	} {
		attempt, err := readMoves(threeAway + ": " + written)
		if got := attempt.Spell(attempt.Puzzle.Board, 3); err != nil || got != want {
			t.Errorf("after %q, the move of 3 is %q, %v; want %q", written, got, err, want)
		}
	}
}

func TestSpellLaysOutMovesAsTheAuthorDoes(t *testing.T) {
	for written, want := range map[string]string{
		"2 5 6": "2 4 7 8 6", "[2, 5, 6]": "2, 4, 7, 8, 6", "2↑ 5←": "2↑ 4→ 7↑ 8← 6←", "2U5L6U": "2U 4R 7U 8L 6L",
		"2 up 5 left": "2 up, 4 right, 7 up, 8 left, 6 left", "ULU": "URULL", "U L U": "U R U L L",
		"URL2U": "URUL2", "U R L2 U": "U R U L2", "UR2LU": "URU2L", "drd": "dldrr", "하우하": "하좌하우우",
		"Down, Right, Down": "Down, Left, Down, Right, Right", "down left right x2 down": "down left down right x2",
	} {
		attempt, err := readMoves(threeAway + ": " + written)
		if got := attempt.Spell(attempt.Puzzle.Board, 2, 4, 7, 8, 6); err != nil || got != want {
			t.Errorf("after %q, the moves are %q, %v; want %q", written, got, err, want)
		}
	}
}

func TestMovesWithoutTheVerb(t *testing.T) {
	for after, want := range map[string]string{
		"\nULU":                             "solved [2 5 6]",
		"\nSolution: 2 5 6\nTPS: 4.5":       "solved [2 5 6]",
		"\nULDRUL":                          "[2 5 3 2 5 3] of 6",
		"\n123405786\n123450786\n123456780": "solved [2 5 6]",
		"":                                  "",
		" right?":                           "",
		" is this right or did I mess up":   "",
		"\nup, down, left, right":           "",
		"\nI can go up or down, then left or right, so is up right?": "",
		"\nSolution: 2 7 5 2 7 5":                                    "",
		"\n867254301\n413726058\nULU":                                "",
		"\n3 moves":                                                  "",
	} {
		contents, err := Read(threeAway+after, Hints{})
		got := ""
		if contents.Attempt != nil {
			got = summary(*contents.Attempt)
		}
		if err != nil || !strings.HasPrefix(got, want) || (got == "") != (want == "") {
			t.Errorf("after the board, %q gives %q, %v; want %q", after, got, err, want)
		}
	}
}

func TestNamesInCodeAreNoMoves(t *testing.T) {
	const start, goal = "[4,1,3,7,2,6,0,5,8]", "[1,2,3,4,5,6,7,8,0]"
	for _, text := range []string{
		"let start: u64 = 0x2065_1473_89ab_cdef;\nlet goal: u64 = 0x0123_4567_89ab_cdef;",
		"let start: [u8; 9] = " + start + ";\nlet goal: [u8; 9] = " + goal + ";",
		"let start = " + start + ";\nlet mut moves: u32;",
		"let start = " + start + ";\nlet blank: (u8, u8);",
		"d7 = " + start + "\nd8 = " + goal,
		start + "\nr12",
	} {
		contents, err := Read(text, Hints{})
		if err != nil || len(contents.Readings) != 1 || contents.Attempt != nil {
			t.Errorf("Read(%q) = %+v, %v; want one puzzle and no moves", text, contents, err)
		}
	}
}

func TestDocumentedMoves(t *testing.T) {
	page, err := os.ReadFile("../../docs/students.md")
	if err != nil {
		t.Fatal(err)
	}
	_, tables, _ := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), "\n### Moves\n")
	rows := regexp.MustCompile("(?m)^\\| (?:[^`|]+ \\| `(.+)`|`(.+)` \\| (.+)) \\|$").FindAllStringSubmatch(tables, -1)
	if rows == nil {
		t.Fatal("no examples")
	}
	for _, row := range rows {
		got, err := readMoves("1 2 3/4 5 6/0 7 8: " + row[1] + row[2])
		asDocumented := err == nil && solves(got)
		if reason := row[3]; reason != "" {
			asDocumented = strings.HasPrefix(fmt.Sprint(err), reason)
		}
		if !asDocumented {
			t.Errorf("%s gives %s, %v", row[0], summary(got), err)
		}
	}
}

func TestLeavesOut(t *testing.T) {
	for between, want := range map[string]bool{
		" ... ": true, ", …, ": true, " (snip) ": true, " 중략 ": true, ", then ": false, ". ": false, " well... ": false,
	} {
		if got := LeavesOut(between); got != want {
			t.Errorf("LeavesOut(%q) = %t", between, got)
		}
	}
}
