package judge

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// A sheet is the output for some consecutive boards.
type sheet struct {
	answers, remarks []byte
	verdict          Verdict
	// ready, if not nil, is closed when the search for the given line has filled the sheet in.
	ready chan struct{}
	line  int
}

func (s *sheet) addCount(q *question, moves int, err error) {
	for _, note := range q.Notes {
		s.remark(q.line, "note: "+note)
	}
	if err == nil {
		s.answers = append(strconv.AppendInt(s.answers, int64(moves), 10), '\n')
		return
	}
	_, atLeast := s.fail(q.line, err)
	switch {
	case q.line == 0: // there are no other answers to keep in step with
	case atLeast != nil:
		s.answers = append(s.answers, "timeout\n"...)
	default:
		s.answers = append(s.answers, "error\n"...)
	}
}

// An object is what --json prints. Only an answer has Moves and Tiles.
type object struct {
	Line    int      `json:"line,omitzero"`
	Error   string   `json:"error,omitzero"`
	AtLeast *int     `json:"at_least,omitzero"`
	Rows    int      `json:"rows,omitzero"`
	Cols    int      `json:"cols,omitzero"`
	Board   []int    `json:"board,omitzero"`
	Goal    []int    `json:"goal,omitzero"`
	Moves   *int     `json:"moves,omitzero"`
	Tiles   []int    `json:"tiles,omitzero"`
	Notes   []string `json:"notes,omitzero"`
}

func (s *sheet) addObject(q *question, solution solver.Solution, err error) {
	var o object
	if q.err == nil {
		size := q.Puzzle.Board.Size()
		o.Rows, o.Cols = size.Rows, size.Cols
		o.Board, o.Goal = numbers(q.Puzzle.Board.Tiles()), numbers(q.Puzzle.Goal.Tiles())
		o.Notes = append([]string{}, q.Notes...)
	}
	if err == nil {
		o.Moves, o.Tiles = &solution.Moves, numbers(solution.Tiles)
	} else {
		o.Line = q.line
		o.Error, o.AtLeast = s.fail(q.line, err)
	}
	s.encode(o)
}

// addBlank keeps the answers level with the lines, and is no failure.
func (s *sheet) addBlank(line int, asJSON bool) {
	if asJSON {
		s.encode(object{Line: line, Error: "the line is blank"})
	} else {
		s.answers = append(s.answers, '\n')
	}
}

func (s *sheet) encode(o object) {
	encoded, _ := json.Marshal(o) // numbers and strings always encode
	s.answers = append(append(s.answers, encoded...), '\n')
}

// fail records that a board has no answer. It returns the cause, and the bound
// that was proved if a search was stopped.
func (s *sheet) fail(line int, err error) (cause string, atLeast *int) {
	verdict := Unreadable
	cause = err.Error()
	if stopped, ok := errors.AsType[*solver.UnfinishedError](err); ok {
		verdict, atLeast = Unfinished, &stopped.AtLeast
		cause = fmt.Sprintf("the time limit ended the search: solvable, at least %d moves", stopped.AtLeast)
	} else if errors.Is(err, notation.ErrNoBoard) {
		cause += "; write one like 1 0 3/4 2 5/7 8 6"
	}
	s.verdict = max(s.verdict, verdict)
	s.remark(line, cause)
	return cause, atLeast
}

func (s *sheet) remark(line int, text string) {
	s.remarks = append(s.remarks, "puzzlebot: "...)
	if line > 0 {
		s.remarks = fmt.Appendf(s.remarks, "line %d: ", line)
	}
	s.remarks = append(append(s.remarks, text...), '\n')
}

// numbers is never nil, and unlike a slice of bytes it encodes as an array.
func numbers(tiles []solver.Tile) []int {
	all := make([]int, len(tiles))
	for i, tile := range tiles {
		all[i] = int(tile)
	}
	return all
}
