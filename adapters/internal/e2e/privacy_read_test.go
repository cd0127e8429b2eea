package e2e

import (
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"puzzlebot/adapters/internal/fakechat"
	"puzzlebot/solver"
)

// This file reads square boards and their moves out of a message. It uses none of
// the bot's readers, so that it does not share their blind spots.

// A disclosure is all that a message tells someone who looks hard.
type disclosure struct {
	positions []solver.Board
	lists     []moveList
}

// A moveList is a solution, a part of one, or the moves of a game.
type moveList struct {
	notation string
	// from has the position in which each move is made.
	from []solver.Board
	goal solver.Board
}

// The notations of a moveList.
const (
	inArrows       = "arrows"
	inWords        = "words"
	inLetters      = "letters"
	inNumbers      = "numbers"
	inBlankLetters = "the blank's letters"
	inBlankWords   = "the blank's words"
	inBoards       = "boards"
	inGrade        = "a grade"
	inPayload      = "a payload"
	inGame         = "a game"
)

func disclosedBy(m fakechat.Message) (d disclosure, err error) {
	text := strings.Join([]string{m.Text, m.Alt, m.File}, "\n")
	written := boardsIn(text)
	d.positions = written
	if len(written) > 0 {
		d.lists = moveListsIn(text, written)
	}
	if keypad, ok := keypadOf(m); ok {
		d.positions = append(d.positions, keypad)
	}
	for _, button := range slices.Concat(m.Buttons...) {
		packed, err := disclosedByPayload(button.Payload)
		if err != nil {
			return d, err
		}
		d.positions = append(d.positions, packed.positions...)
		d.lists = append(d.lists, packed.lists...)
	}
	return d, nil
}

var (
	numberPattern  = regexp.MustCompile(`\d+`)
	gridRowPattern = regexp.MustCompile(`^[\d\s\[\]>-]+$`)
	slashedPattern = regexp.MustCompile(`\d+( \d+)+( ?/ ?\d+( \d+)+)+`)
	compactPattern = regexp.MustCompile(`\b[0-8]{9}\b`)
	slidesPattern  = regexp.MustCompile(`Slide:\s(.*)`)
	advicePattern  = regexp.MustCompile(`(?i)slide \d+ (up|down|left|right)`)
	lettersPattern = regexp.MustCompile(`(?m)(?:^|: )((?:[UDLR]\d*)+)$`)
	letterPattern  = regexp.MustCompile(`([UDLR])(\d*)`)
	gradePattern   = regexp.MustCompile(`, better |was a best one|is a best move|extra moves|To save all \d+`)

	numbersPattern      = regexp.MustCompile(`Tiles to slide:\s(.*)`)
	blankLettersPattern = regexp.MustCompile(`(?m)(?:^|: )([udlr]+)$`)
	blankWordsPattern   = regexp.MustCompile(`(?m)(?:^|: )((?:(?:up|down|left|right)(?:, )?)+)$`)
	// A list of all the successors favours none of them.
	successorPattern = regexp.MustCompile(`(?m)^.*\(g=1, .*$`)
)

// boardsIn finds the boards that are drawn, alone or side by side, and then those on one line.
func boardsIn(text string) (boards []solver.Board) {
	var rows [][]int
	for line := range strings.SplitSeq(text+"\n", "\n") {
		if gridRowPattern.MatchString(line) {
			rows = append(rows, numbersIn(line))
			continue
		}
		boards = append(boards, sideBySide(rows)...)
		rows = nil
	}
	for _, slashed := range slashedPattern.FindAllString(text, -1) {
		// The number of a list's entry may come just before.
		side := strings.Count(slashed, "/") + 1
		numbers := numbersIn(slashed)
		boards = appendSquare(boards, side, numbers[max(len(numbers)-side*side, 0):])
	}
	for _, digits := range compactPattern.FindAllString(text, -1) {
		boards = appendSquare(boards, 3, numbersIn(strings.Join(strings.Split(digits, ""), " ")))
	}
	return boards
}

func sideBySide(rows [][]int) (boards []solver.Board) {
	side := len(rows)
	for left := 0; side > 0 && left+side <= len(rows[0]); left += side {
		var numbers []int
		for _, row := range rows {
			numbers = append(numbers, row[min(left, len(row)):min(left+side, len(row))]...)
		}
		boards = appendSquare(boards, side, numbers)
	}
	return boards
}

func keypadOf(m fakechat.Message) (solver.Board, bool) {
	var labels []string
	side := 0
	for _, row := range m.Buttons {
		if len(row) > 0 && (row[0].Label == "·" || gridRowPattern.MatchString(row[0].Label)) {
			side++
			for _, key := range row {
				labels = append(labels, strings.Replace(key.Label, "·", "0", 1))
			}
		}
	}
	board, err := solver.NewBoard(solver.Size{Rows: side, Cols: side}, numbersIn(strings.Join(labels, " ")))
	return board, err == nil
}

// appendSquare leaves out numbers that are no board.
func appendSquare(boards []solver.Board, side int, numbers []int) []solver.Board {
	if board, err := solver.NewBoard(solver.Size{Rows: side, Cols: side}, numbers); err == nil {
		return append(boards, board)
	}
	return boards
}

func numbersIn(text string) (numbers []int) {
	for _, digits := range numberPattern.FindAllString(text, -1) {
		n, _ := strconv.Atoi(digits) // too many digits are no tile either
		numbers = append(numbers, n)
	}
	return numbers
}

// moveListsIn takes moves to start from a text's first board, or to end there if it
// says so. Its second is the goal, unless the text names the standard one.
func moveListsIn(text string, boards []solver.Board) (lists []moveList) {
	start := boards[0]
	first := anchor{start, strings.Contains(text, "The board after")}
	goal := solver.Standard(start.Size())
	if len(boards) > 1 && !strings.Contains(text, "goal: standard") {
		goal = boards[1]
	}
	add := func(notation string, from ...solver.Board) {
		if len(from) > 0 {
			lists = append(lists, moveList{notation, from, goal})
		}
	}
	for _, match := range slidesPattern.FindAllStringSubmatch(text, -1) {
		add(inArrows, first.alongTiles(numbersIn(match[1]))...)
	}
	for _, match := range lettersPattern.FindAllStringSubmatch(text, -1) {
		add(inLetters, first.alongDirections(directionsIn(match[1]))...)
	}
	for _, match := range numbersPattern.FindAllStringSubmatch(text, -1) {
		add(inNumbers, first.alongTiles(numbersIn(match[1]))...)
	}
	for _, match := range blankLettersPattern.FindAllStringSubmatch(text, -1) {
		add(inBlankLetters, first.alongBlank(strings.Split(match[1], ""))...)
	}
	for _, match := range blankWordsPattern.FindAllStringSubmatch(text, -1) {
		add(inBlankWords, first.alongBlank(strings.Split(match[1], ", "))...)
	}
	add(inBoards, alongBoards(boardsIn(successorPattern.ReplaceAllString(text, "")))...)
	if advicePattern.MatchString(text) {
		add(inWords, start)
	}
	if gradePattern.MatchString(text) {
		add(inGrade, start)
	}
	return lists
}

func directionsIn(letters string) (directions []solver.Direction) {
	named := map[string]solver.Direction{"U": solver.Up, "D": solver.Down, "L": solver.Left, "R": solver.Right}
	for _, match := range letterPattern.FindAllStringSubmatch(letters, -1) {
		times, _ := strconv.Atoi(match[2]) // none is once
		directions = append(directions, slices.Repeat([]solver.Direction{named[match[1]]}, max(times, 1))...)
	}
	return directions
}

// An anchor is the board before a list of moves, or the one after it.
type anchor struct {
	board solver.Board
	isEnd bool
}

func (a anchor) alongTiles(tiles []int) (from []solver.Board) {
	board := a.board
	if a.isEnd {
		for _, tile := range slices.Backward(tiles) {
			board, _ = board.Slide(solver.Tile(tile))
		}
	}
	for _, tile := range tiles {
		from = append(from, board)
		board, _ = board.Slide(solver.Tile(tile))
	}
	return from
}

func (a anchor) alongDirections(directions []solver.Direction) (from []solver.Board) {
	board := a.board
	if a.isEnd {
		for _, direction := range slices.Backward(directions) {
			tile, _ := board.Mover(direction.Opposite())
			board, _ = board.Slide(tile)
		}
	}
	for _, direction := range directions {
		from = append(from, board)
		tile, _ := board.Mover(direction)
		board, _ = board.Slide(tile)
	}
	return from
}

// alongBlank follows the blank, whose moves are English words or their first letters.
func (a anchor) alongBlank(moves []string) []solver.Board {
	var directions []solver.Direction
	for _, move := range moves {
		directions = append(directions, directionsIn(strings.ToUpper(move[:1]))[0].Opposite())
	}
	return a.alongDirections(directions)
}

// alongBoards returns each board that the next one is a move from.
func alongBoards(boards []solver.Board) (from []solver.Board) {
	for i := 1; i < len(boards); i++ {
		if slices.Contains(neighbours(boards[i-1]), boards[i]) {
			from = append(from, boards[i-1])
		}
	}
	return from
}

func TestPrivacyOracleReadsEveryFormOfBoard(t *testing.T) {
	const start, goal = "1 0 3/4 2 5/7 8 6", "0 1 2/3 4 5/6 7 8"
	for text, want := range map[string][]string{
		"3 moves\n1 0 3\n4 2 5\n7 8 6\ngoal: standard":                      {start},
		" 1  0 [3]\n 4 [2][5]\n 7  8  6":                                    {start},
		"board      goal\n1 0 3      0 1 2\n4 2 5  ->  3 4 5\n7 8 6  6 7 8": {start, goal},
		"#1 1 0 3/4 2 5/7 8 6: 3 moves\n#2  0 1 2 / 3 4 5 / 6 7 8: 22":      {start, goal},
		"hint 103425786 to 012345678":                                       {start, goal},
		"1 2 3\n4 5 6\n7 7 0\nAnswers: 0, 1, 4":                             nil,
	} {
		var got []string
		for _, board := range boardsIn(text) {
			got = append(got, board.String())
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q has %q, want %q", text, got, want)
		}
	}
}

func TestPrivacyOracleReadsEveryNotation(t *testing.T) {
	const board = "1 0 3\n4 2 5\n7 8 6\ngoal: standard\n"
	for _, moves := range []string{
		"Slide: 2↑ 5← 6↑", "Slide: 2 up, 5 left, 6 up", "Tiles to slide: 2 5 6", "Move the blank: down, right, down",
		"Tile letters (U = the tile moves up): ULU", "Blank letters (u = the blank moves up):\ndrd",
	} {
		lists := moveListsIn(board+moves, boardsIn(board))
		if len(lists) != 1 || len(lists[0].from) != 3 || lists[0].from[2].String() != "1 2 3/4 5 0/7 8 6" {
			t.Errorf("%q has %v", moves, lists)
		}
		const end = "The board after move 3 of 3\n1 2 3\n4 5 6\n7 8 0\ngoal: standard\n"
		if made := moveListsIn(end+moves, boardsIn(end)); !reflect.DeepEqual(made, lists) {
			t.Errorf("%q, once made, has %v", moves, made)
		}
	}
}
