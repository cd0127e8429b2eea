// Package notation reads boards, goals and moves as people write them, and
// writes them back.
//
// Reading has four stages. The text is cleaned of markup, then cut into
// tokens. Each run of numbers is tried as a grid in a few ways, the most
// literal first; holding every tile exactly once is a strong check, so a wrong
// way almost never passes. Last, the words around the grids say which is the
// goal. Whatever had to be assumed becomes a note, and real doubt an error.
package notation

import (
	"errors"
	"fmt"
	"slices"

	"puzzlebot/solver"
)

// MaxText is the most bytes that are read as one puzzle.
const MaxText = 64 << 10

// ErrNoBoard means that nothing in a text looks like an attempt at a board.
var ErrNoBoard = errors.New("no board found")

var (
	errTooLong  = fmt.Errorf("the text is longer than the limit of %d KiB", MaxText>>10)
	errOnlyGoal = errors.New("there is a goal but no board to start from")
)

// A Reading is the puzzle in a text.
type Reading struct {
	Puzzle solver.Puzzle
	// Notes are sentences that say what was assumed.
	Notes []string
}

// Read finds the puzzle in text. A goal in the text wins over fallback. Errors
// are worded for whoever wrote the text.
func Read(text string, fallback Goal) (reading Reading, err error) {
	if len(text) > MaxText {
		return reading, errTooLong
	}
	if !readPlain(text, &reading.Puzzle.Board) || fallback.board.Size().Rows != fallback.board.Size().Cols {
		return readCleaned(clean(text), fallback)
	}
	if reading.Puzzle.Goal, err = fallback.For(reading.Puzzle.Board.Size()); err != nil {
		return Reading{}, err
	}
	return reading, nil
}

func readCleaned(text string, fallback Goal) (Reading, error) {
	tokens := tokenise(text)
	grids, notes, err := findBoards(tokens)
	if err != nil {
		return Reading{}, err
	}
	other := fallback.board.Size()
	if len(grids) == 2 {
		other = solver.Size{}
	}
	boards, err := validate(grids, statedSizes(tokens), other)
	if err != nil {
		return Reading{}, err
	}
	for _, g := range grids {
		notes = append(notes, g.notes...)
	}
	goal, note, err := goalInText(tokens, grids[0], boards)
	if err != nil {
		return Reading{}, err
	}
	notes = append(notes, note)
	if goal == (Goal{}) {
		goal = fallback
	}
	size := boards[0].Size()
	target, err := goal.For(size)
	if err != nil {
		return Reading{}, err
	}
	if overridden, _ := fallback.For(size); fallback != (Goal{}) && overridden != target {
		notes = append(notes, "The text has a goal of its own, which I used instead of the one that was set.")
	}
	return Reading{solver.Puzzle{Board: boards[0], Goal: target}, tidy(notes)}, nil
}

// findBoards returns the start and then the goal, if the text draws one.
func findBoards(tokens []token) (grids []grid, notes []string, err error) {
	grids, notes = attempts(tokens, findGrids(tokens))
	switch {
	case len(grids) == 0:
		return nil, nil, ErrNoBoard
	case len(grids) > 2:
		if faulty := slices.IndexFunc(grids, func(g grid) bool { return g.err != nil }); faulty >= 0 {
			return nil, nil, grids[faulty].err
		}
		return nil, nil, fmt.Errorf("there are %d boards: send one, or one and its goal", len(grids))
	case len(grids) == 1:
		return grids, notes, nil
	}
	swapped, note, err := tokensAround(tokens, grids[0], grids[1]).goalIsFirst()
	if swapped {
		slices.Reverse(grids)
	}
	return grids, append(notes, note), err
}

// attempts keeps the grids that were meant as boards, sound or not. The notes
// are for numbers on lines of their own that it leaves out.
func attempts(tokens []token, grids []grid) (kept []grid, notes []string) {
	largest := 0
	for _, g := range grids {
		if g.err == nil || g.likeness == evident {
			largest = max(largest, len(g.numbers))
		}
	}
	for i, g := range grids {
		meant := g.err == nil && (!g.slight || len(g.numbers) == largest) || g.likeness == evident || g.likeness == plausible && largest == 0
		if !meant && (g.err == nil || g.likeness >= faint) && largest > 0 {
			meant = isLabelled(tokens, grids, i)
		}
		if meant {
			kept = append(kept, g)
		} else if len(notes) == 0 {
			notes = g.notes
		}
	}
	if largest == 0 {
		return kept[:min(len(kept), 1)], nil
	}
	return kept, notes
}

// isLabelled reports whether a doubtful grid stands where a board is expected:
// after a label, before an arrow, or right beside a board.
func isLabelled(tokens []token, grids []grid, i int) bool {
	g := grids[i]
	from, to := 0, len(tokens)
	if i > 0 {
		from = min(grids[i-1].last+1, g.first)
	}
	if i+1 < len(grids) {
		to = max(grids[i+1].first, g.last+1)
	}
	isWord := func(t token) bool { return t.kind == word && !isTowards(t) }
	follows := i > 0 && grids[i-1].err == nil
	precedes := i+1 < len(grids) && grids[i+1].err == nil && !slices.ContainsFunc(tokens[g.last+1:to], isWord)
	pull, sense := pullOf(tokens[from:g.first])
	switch {
	case sense == towards:
		return follows && !slices.ContainsFunc(tokens[from:g.first], isWord)
	case pull == direct || pull == -direct:
		return len(g.numbers) >= 6 || sense == goalLabel
	case precedes && slices.ContainsFunc(tokens[g.last+1:to], isTowards):
		return true
	}
	return g.likeness != faint && (precedes || follows && !slices.ContainsFunc(tokens[from:g.first], isWord))
}

// validate is the last stage of reading: it turns grids into boards.
func validate(grids []grid, stated []statedSize, other solver.Size) ([]solver.Board, error) {
	boards := make([]solver.Board, len(grids))
	for i := range grids {
		g := &grids[i]
		if len(grids) == 2 {
			other = grids[1-i].size
		}
		err := g.err
		if err == nil {
			err = g.settleSize(stated, other)
		}
		if err == nil {
			boards[i], err = solver.NewBoard(g.size, g.numbers)
		}
		if err != nil && i == 1 {
			err = fmt.Errorf("in the goal, %w", err)
		}
		if err != nil {
			return nil, err
		}
	}
	return boards, nil
}

// goalInText returns the goal that the text draws or names, or the zero Goal.
func goalInText(tokens []token, start grid, boards []solver.Board) (goal Goal, note string, err error) {
	name, note, err := namedGoal(tokens)
	switch {
	case len(boards) == 2 && name != "" && name != GoalName(boards[1]):
		return Goal{board: boards[1]}, fmt.Sprintf("The text also mentions %s, but I used the goal that it shows.", name), nil
	case len(boards) == 2:
		return Goal{board: boards[1]}, "", nil
	case name == "" && err == nil:
		note, err = checkNoGoal(tokens, start)
	}
	return Goal{name: name}, note, err
}

// tidy drops empty and repeated notes.
func tidy(notes []string) (kept []string) {
	for _, note := range notes {
		if note != "" && !slices.Contains(kept, note) {
			kept = append(kept, note)
		}
	}
	return kept
}
